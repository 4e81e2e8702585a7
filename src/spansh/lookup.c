#include "spansh/lookup.h"

#include "base/text.h"
#include "galaxy/permit.h"
#include "view/names.h"
#include "view/near.h"
#include "wire/form.h"

json_t *jc_spansh_record(const struct jc_system *system, const struct jc_point *from)
{
    const struct jc_star *star = &system->star;
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, star->id64, name);
    /* clang-format off */
    return json_pack("{ss sI sf sf sf sb so*}",
                     "name", name,
                     "id64", (json_int_t)star->id64,
                     "x", jc_ly(star->at.x), "y", jc_ly(star->at.y), "z", jc_ly(star->at.z),
                     "needs_permit", jc_permit_needed(star),
                     "distance", from != NULL ? json_real(jc_distance_ly(*from, star->at)) : NULL);
    /* clang-format on */
}

static enum jc_status give(json_t *json, json_t **reply, struct jc_error *err)
{
    *reply = json;
    return json != NULL ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status not_found(const struct jc_view *view, struct jc_error *err)
{
    JC_TRY(jc_view_check_seeded(view, "system", err));
    return jc_fail(err, JC_E_NOT_FOUND, "Could not find system");
}

/* Sets *reply to {"values": names, "min_max": records}. An exact match comes first. */
enum jc_status jc_spansh_name_values(const struct jc_view *view, const json_t *question,
                                     json_t **reply, struct jc_error *err)
{
    const char *start = jc_form_text(question, "q", NULL);
    struct jc_system systems[JC_SPANSH_COMPLETIONS];
    struct jc_matches matches = {systems, 0, JC_COUNT(systems)};

    if (start != NULL)
        JC_TRY(jc_view_search_pasted(view, jc_view_complete, start, &matches, err));

    json_t *names = json_array(), *records = json_array();
    for (size_t i = 0; i < matches.count; i++) {
        json_t *record = jc_spansh_record(&systems[i], NULL);
        json_t *name = json_object_get(record, "name");

        if (!json_equal(name, json_array_get(names, json_array_size(names) - 1)))
            json_array_append(names, name);
        json_array_append_new(records, record);
    }
    return give(json_pack("{so so}", "values", names, "min_max", records), reply, err);
}

enum jc_status jc_spansh_names(const struct jc_view *view, const json_t *question, json_t **reply,
                               struct jc_error *err)
{
    json_t *both;

    JC_TRY(jc_spansh_name_values(view, question, &both, err));
    *reply = json_incref(json_object_get(both, "values"));
    json_decref(both);
    return JC_OK;
}

enum jc_status jc_spansh_name_search(const struct jc_view *view, const json_t *question,
                                     json_t **reply, struct jc_error *err)
{
    json_t *both;

    JC_TRY(jc_spansh_name_values(view, question, &both, err));

    json_t *records = json_incref(json_object_get(both, "min_max"));
    json_decref(both);
    return give(
        json_pack("{sI so}", "count", (json_int_t)json_array_size(records), "results", records),
        reply, err);
}

enum jc_status jc_spansh_system(const struct jc_view *view, const json_t *question, json_t **reply,
                                struct jc_error *err)
{
    struct jc_system system;
    bool found = false;
    uint64_t id64;

    if (jc_text_to_u64(jc_form_text(question, "id64", ""), &id64))
        JC_TRY(jc_view_get(view, id64, &system, &found, err));
    if (!found)
        return not_found(view, err);
    return give(json_pack("{so}", "record", jc_spansh_record(&system, NULL)), reply, err);
}

enum jc_status jc_spansh_nearest(const struct jc_view *view, const json_t *question, json_t **reply,
                                 struct jc_error *err)
{
    enum { MOST = JC_COORDINATE_MAX_LY };
    static const struct jc_form_field AXES[] = {
        {"x", 0 * sizeof(double), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {"y", 1 * sizeof(double), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {"z", 2 * sizeof(double), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {0},
    };
    struct jc_near_query query = {.radius_ly = 2 * MOST, .classes = JC_ANY_CLASS, .limit = 1};
    struct jc_system system;
    double at[3] = {0};
    size_t count;

    JC_TRY(jc_form_read(question, AXES, at, err));
    jc_point_from_ly(at[0], at[1], at[2], &query.centre);
    JC_TRY(jc_view_near(view, &query, &system, &count, err));
    if (count == 0)
        return not_found(view, err);
    return give(json_pack("{so}", "system", jc_spansh_record(&system, &query.centre)), reply, err);
}
