#include "wire/place.h"

#include <inttypes.h>

#include "base/text.h"
#include "view/locate.h"
#include "wire/params.h"
#include "wire/suggestions.h"
#include "wire/system.h"

static enum jc_status decode(const struct jc_view *view, const json_t *reference,
                             struct jc_location *location, struct jc_error *err)
{
    uint64_t id64 = (uint64_t)json_integer_value(reference);
    char typed[JC_NAME_BUFFER];

    location->found = false;
    if (json_is_string(reference)) {
        if (!jc_text_unquote(json_string_value(reference), typed, sizeof typed))
            return JC_OK;
        if (!jc_text_to_u64(typed, &id64))
            return jc_view_locate_name(view, typed, location, err);
    }
    return jc_view_locate_id64(view, id64, location, err);
}

/* Leaves *location as it is for a system that the store knows as it was asked for. */
static enum jc_status find_place(const struct jc_view *view, const char *field,
                                 const json_t *reference, struct jc_located_system *place,
                                 struct jc_location *location, json_t **details,
                                 struct jc_error *err)
{
    place->radius_ly = 0;
    JC_TRY(jc_wire_find(view, field, reference, &place->system, &place->known, details, err));
    if (place->known)
        return JC_OK;
    JC_TRY(decode(view, reference, location, err));
    if (!location->found)
        return jc_wire_refuse_unknown(view, field, reference, details, err);

    /* It may be known by another name, as Eol Prou RS-T d3-94 is as Colonia. */
    const uint64_t id64 = location->id64;
    JC_TRY(jc_view_get(view, id64, &place->system, &place->known, err));
    if (!place->known) {
        place->system = (struct jc_system){.star = {.id64 = id64, .at = jc_id64_centre(id64)},
                                           .name = location->name};
        place->radius_ly = ceil(jc_distance_ly(jc_id64_box(id64).low, place->system.star.at));
    }
    return JC_OK;
}

enum jc_status jc_wire_place(const struct jc_view *view, const char *field, const json_t *reference,
                             struct jc_located_system *place, json_t **details,
                             struct jc_error *err)
{
    struct jc_location location;

    return find_place(view, field, reference, place, &location, details, err);
}

/* A slip in a sector's name often spells another sector, thousands of ly away. The sign of one is
 * that no system is known in the sector as typed, while mending the slip gives a known system. */
static enum jc_status check_sector(const struct jc_view *view, const char *field,
                                   const json_t *reference, uint64_t id64, json_t **details,
                                   struct jc_error *err)
{
    char typed[JC_NAME_BUFFER], meant[JC_NAME_BUFFER];

    jc_text_unquote(json_string_value(reference), typed, sizeof typed);
    JC_TRY(jc_wire_mend_stem(view, typed, meant, err));
    if (meant[0] == '\0')
        return JC_OK;

    const enum jc_status status = jc_wire_refuse_unknown(view, field, reference, details, err);
    if (status == JC_E_UNKNOWN_SYSTEM)
        jc_error_set(err, "%s, which looks like a slip for \"%s\"; if it is none, give %" PRIu64,
                     err->text, meant, id64);
    return status;
}

enum jc_status jc_wire_destination(const struct jc_view *view, const char *field,
                                   const json_t *reference, struct jc_located_system *place,
                                   json_t **details, struct jc_error *err)
{
    struct jc_location location = {0};

    JC_TRY(find_place(view, field, reference, place, &location, details, err));
    if (!location.found || location.stem_is_known || !json_is_string(reference))
        return JC_OK;
    return check_sector(view, field, reference, location.id64, details, err);
}

enum jc_status jc_wire_locate(const struct jc_view *view, const json_t *params, json_t **reply,
                              struct jc_error *err)
{
    static const char *const NAMES[] = {"system"};
    char name[JC_NAME_BUFFER];
    struct jc_located_system place;

    *reply = NULL;
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));

    const char *text = jc_params_text(params, "system");
    if (text == NULL || text[0] == '\0')
        return jc_fail(err, JC_E_REQUEST, "system: give a system's name or its id64");
    JC_TRY(jc_wire_place(view, "system", json_object_get(params, "system"), &place, reply, err));

    const struct jc_star *star = &place.system.star;
    jc_name_spell(&place.system.name, star->id64, name);
    /* clang-format off */
    *reply = json_pack("{sI ss sf sf sf sf sb}",
                       "id64", (json_int_t)star->id64,
                       "name", name,
                       "x", jc_ly(star->at.x),
                       "y", jc_ly(star->at.y),
                       "z", jc_ly(star->at.z),
                       "radius_ly", place.radius_ly,
                       "known", place.known);
    /* clang-format on */
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}
