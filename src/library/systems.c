/* Look-ups and scans. */
#include <inttypes.h>
#include <stdlib.h>

#include "arrow/stream.h"
#include "galaxy/correction.h"
#include "galaxy/permit.h"
#include "index/key.h"
#include "library/library.h"
#include "view/near.h"
#include "view/stack.h"
#include "view/tour.h"
#include "wire/lookup.h"
#include "wire/params.h"
#include "wire/place.h"
#include "wire/system.h"

_Static_assert(sizeof(struct jetcone_system) == 352, "programs are built with this layout");
_Static_assert(sizeof((struct jetcone_system *)NULL)->name >= JC_NAME_BUFFER, "any name fits");
_Static_assert(sizeof(struct jetcone_location) == 336, "programs are built with this layout");
_Static_assert(sizeof((struct jetcone_location *)NULL)->name >= JC_NAME_BUFFER, "any name fits");
_Static_assert(JETCONE_FACT_PERMIT == 1 << (JC_FACT_COUNT - 1), "the bits follow JC_FACTS");

static void publish(const struct jc_system *system, struct jetcone_system *out)
{
    const struct jc_star *star = &system->star;

    out->id64 = star->id64;
    out->x = jc_ly(star->at.x);
    out->y = jc_ly(star->at.y);
    out->z = jc_ly(star->at.z);
    out->star_class = jc_class_code(star->star_class);
    out->companion_ls = star->companion_ls[JC_COMPANION_SCOOP];
    out->neutron_ls = star->companion_ls[JC_COMPANION_NEUTRON];
    out->dwarf_ls = star->companion_ls[JC_COMPANION_DWARF];
    out->updated_day = star->day;
    out->unconfirmed = jc_id64_is_stand_in(star->id64) ? JETCONE_FACT_ID64 : 0;
    out->pinned = 0;
    out->disputed = (uint8_t)jc_low_bits(star->doubts >> JC_DISPUTED, JC_FACT_PERMIT);
    out->one_source = (uint8_t)jc_low_bits(star->doubts >> JC_ONE_SOURCE, JC_FACT_PERMIT);
    for (unsigned i = 0; i < JC_FACT_COUNT; i++) {
        out->unconfirmed |= (uint16_t)(star->flags & JC_FACTS[i].weak ? 1 << i : 0);
        out->pinned |= (uint16_t)(star->flags & JC_FACTS[i].pin ? 1 << i : 0);
    }
    out->scoopable = jc_class_is_scoopable(star->star_class);
    out->permit = jc_permit_needed(star);
    jc_name_spell(&system->name, star->id64, out->name);
}

enum jetcone_status jetcone_get(const struct jetcone_view *view, uint64_t id64,
                                struct jetcone_system *system, struct jetcone_error *err)
{
    struct jc_system record;
    struct jc_error cause;
    bool found;

    enum jc_status status = jc_view_get(view->stars, id64, &record, &found, &cause);
    if (status == JC_OK && !found)
        status = jc_view_check_seeded(view->stars, "id64", &cause);
    if (status == JC_OK && !found)
        status = jc_fail(&cause, JC_E_UNKNOWN_SYSTEM, "no system has the id64 %" PRIu64, id64);
    if (status == JC_OK)
        publish(&record, system);
    return jc_library_outcome(status, &cause, err);
}

enum jetcone_status jetcone_find(const struct jetcone_view *view, const char *name,
                                 struct jetcone_system *system, struct jetcone_error *err)
{
    json_t *reference = json_string(name), *details = NULL;
    struct jc_system record;
    struct jc_error cause;

    const enum jc_status status =
        reference != NULL
            ? jc_wire_resolve(view->stars, "name", reference, &record, &details, &cause)
            : jc_fail(&cause, JC_E_REQUEST, "name: give text in UTF-8");
    if (status == JC_OK)
        publish(&record, system);
    json_decref(reference);
    json_decref(details);
    return jc_library_outcome(status, &cause, err);
}

static enum jc_status locate(const struct jc_view *view, const char *name,
                             struct jetcone_location *location, struct jc_error *err)
{
    json_t *reference = json_string(name), *details = NULL;
    struct jc_located_system place;

    if (reference == NULL)
        return jc_fail(err, JC_E_REQUEST, "name: give text in UTF-8");

    const enum jc_status status = jc_wire_place(view, "name", reference, &place, &details, err);
    json_decref(reference);
    json_decref(details);
    JC_TRY(status);

    const struct jc_star *star = &place.system.star;
    *location = (struct jetcone_location){.id64 = star->id64,
                                          .x = jc_ly(star->at.x),
                                          .y = jc_ly(star->at.y),
                                          .z = jc_ly(star->at.z),
                                          .radius_ly = place.radius_ly,
                                          .known = place.known};
    jc_name_spell(&place.system.name, star->id64, location->name);
    return JC_OK;
}

enum jetcone_status jetcone_locate(const struct jetcone_view *view, const char *name,
                                   struct jetcone_location *location, struct jetcone_error *err)
{
    struct jc_view *empty = NULL;
    struct jc_error cause;

    enum jc_status status = view != NULL ? JC_OK : jc_view_empty(&empty, &cause);
    if (status == JC_OK)
        status = locate(view != NULL ? view->stars : empty, name, location, &cause);
    jc_view_unpin(empty);
    return jc_library_outcome(status, &cause, err);
}

static enum jc_status find_near(const struct jc_view *view, const double centre[3],
                                const char *classes, struct jc_near_query query,
                                struct jetcone_system *systems, size_t *count, struct jc_error *err)
{
    size_t found = 0;

    if (!jc_point_from_ly(centre[0], centre[1], centre[2], &query.centre))
        return jc_fail(err, JC_E_REQUEST, "centre: give three numbers within %d ly",
                       JC_COORDINATE_MAX_LY);
    if (!(query.radius_ly >= 0 && query.radius_ly <= JC_NEAR_RADIUS_MAX_LY))
        return jc_fail(err, JC_E_REQUEST, "radius_ly: give 0 to %d", JC_NEAR_RADIUS_MAX_LY);
    if (query.limit < 1 || query.limit > JC_NEAR_LIMIT_MAX)
        return jc_fail(err, JC_E_REQUEST, "limit: give 1 to %d", JC_NEAR_LIMIT_MAX);
    JC_TRY(jc_classes_read("classes", classes, &query.classes, err));

    struct jc_system *records = reallocarray(NULL, query.limit, sizeof *records);
    if (records == NULL)
        return jc_fail_nomem(err);
    const enum jc_status status = jc_view_near(view, &query, records, &found, err);
    for (; status == JC_OK && *count < found; ++*count)
        publish(&records[*count], &systems[*count]);
    free(records);
    return status;
}

enum jetcone_status jetcone_near(const struct jetcone_view *view, const double centre[3],
                                 double radius_ly, const char *classes,
                                 struct jetcone_system *systems, size_t limit, size_t *count,
                                 struct jetcone_error *err)
{
    const struct jc_near_query query = {
        .radius_ly = radius_ly, .classes = JC_ANY_CLASS, .limit = limit};
    struct jc_error cause;

    *count = 0;
    return jc_library_outcome(
        find_near(view->stars, centre, classes, query, systems, count, &cause), &cause, err);
}

static enum jc_status read_selection(const double *ends, const char *classes, struct jc_box *box,
                                     uint64_t *wanted, struct jc_error *err)
{
    *box = JC_GALAXY;
    *wanted = JC_ANY_CLASS;
    if (ends != NULL && !jc_box_from_ly(ends, box))
        return jc_fail(err, JC_E_REQUEST, "box: give each pair with its lower end first");
    return jc_classes_read("classes", classes, wanted, err);
}

static enum jc_status visit_all(const struct jc_view *view, const double *ends, const char *classes,
                                jetcone_visitor *visit, void *context, struct jc_error *err)
{
    struct jetcone_system system;
    struct jc_system record;
    struct jc_tour tour;
    struct jc_box box;
    uint64_t wanted;

    JC_TRY(read_selection(ends, classes, &box, &wanted, err));
    jc_tour_start(&tour, view, box, wanted, err);
    while (jc_tour_next(&tour, &record)) {
        publish(&record, &system);
        if (!visit(&system, context))
            break;
    }
    return jc_tour_end(&tour);
}

enum jetcone_status jetcone_scan(const struct jetcone_view *view, const double *box,
                                 const char *classes, jetcone_visitor *visit, void *context,
                                 struct jetcone_error *err)
{
    struct jc_error cause;

    return jc_library_outcome(visit_all(view->stars, box, classes, visit, context, &cause), &cause,
                              err);
}

static enum jc_status open_stream(struct jc_view *view, const double *ends, const char *classes,
                                  const char *names, struct ArrowArrayStream *stream,
                                  struct jc_error *err)
{
    struct jc_columns columns;
    struct jc_box box;
    uint64_t wanted;

    JC_TRY(read_selection(ends, classes, &box, &wanted, err));
    JC_TRY(jc_columns_read(names, &columns, err));
    return jc_arrow_stream_open(view, box, wanted, &columns, stream, err);
}

enum jetcone_status jetcone_arrow(const struct jetcone_view *view, const double *box,
                                  const char *classes, const char *columns,
                                  struct ArrowArrayStream *stream, struct jetcone_error *err)
{
    struct jc_view *empty = NULL;
    struct jc_error cause;

    *stream = (struct ArrowArrayStream){0};
    enum jc_status status = view != NULL ? JC_OK : jc_view_empty(&empty, &cause);
    if (status == JC_OK)
        status =
            open_stream(view != NULL ? view->stars : empty, box, classes, columns, stream, &cause);
    jc_view_unpin(empty);
    return jc_library_outcome(status, &cause, err);
}
