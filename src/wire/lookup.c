#include "wire/lookup.h"

#include <stdlib.h>

#include "export/lines.h"
#include "view/names.h"
#include "view/near.h"
#include "wire/json.h"
#include "wire/params.h"
#include "wire/system.h"

enum jc_status jc_wire_get_system(const struct jc_view *view, const char *reference, json_t **reply,
                                  struct jc_error *err)
{
    json_t *text = json_string(reference);
    struct jc_system system;

    *reply = NULL;
    const enum jc_status status = jc_wire_resolve(view, "system", text, &system, reply, err);
    json_decref(text);
    JC_TRY(status);
    *reply = jc_wire_system(&system);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

/* NULL when memory is short. */
static char *spell_list(const struct jc_matches *matches)
{
    struct jc_speller speller = {0};
    char *text = malloc((matches->count + 1) * JC_LINES_MAX_BYTES);
    char *out = text != NULL ? stpcpy(text, "{\"systems\":[") : NULL;

    for (size_t i = 0; out != NULL && i < matches->count; i++)
        if ((out = jc_put_jsonl(out, &matches->systems[i], &speller)) != NULL)
            out[-1] = ','; /* In place of the newline. */
    if (out == NULL) {
        free(text);
        return NULL;
    }
    stpcpy(out - (matches->count > 0), "]}\n");
    return text;
}

enum jc_status jc_wire_find_systems(const struct jc_view *view, const json_t *params, char **reply,
                                    struct jc_error *err)
{
    static const char *const NAMES[] = {"name", "prefix", "limit"};
    const char *name = jc_params_text(params, "name"), *prefix = jc_params_text(params, "prefix");
    struct jc_matches matches = {.limit = name != NULL ? JC_NAMES_LIMIT_MAX : JC_LIST_DEFAULT};

    *reply = NULL;
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(jc_params_count(params, "limit", JC_NAMES_LIMIT_MAX, &matches.limit, err));
    if ((name == NULL) == (prefix == NULL))
        return jc_fail(err, JC_E_REQUEST, "give either name or prefix");
    matches.systems = reallocarray(NULL, matches.limit, sizeof *matches.systems);
    if (matches.systems == NULL)
        return jc_fail_nomem(err);

    enum jc_status status =
        name != NULL ? jc_view_search_pasted(view, jc_view_named, name, &matches, err)
                     : jc_view_search_pasted(view, jc_view_complete, prefix, &matches, err);
    if (status == JC_OK && name != NULL && matches.count == 0)
        status = jc_view_check_seeded(view, "name", err);
    if (status == JC_OK)
        *reply = spell_list(&matches);
    free(matches.systems);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

static enum jc_status read_centre(const struct jc_view *view, const json_t *params,
                                  struct jc_point *centre, json_t **details, struct jc_error *err)
{
    static const char *const AXES[] = {"x", "y", "z"};
    const json_t *reference = json_object_get(params, "system");
    struct jc_system system;
    size_t given = 0;
    double at[3] = {0};

    for (size_t i = 0; i < JC_COUNT(AXES); i++) {
        given += jc_params_text(params, AXES[i]) != NULL;
        JC_TRY(jc_params_number(params, AXES[i], -JC_COORDINATE_MAX_LY, JC_COORDINATE_MAX_LY,
                                &at[i], err));
    }
    if (given != (reference != NULL ? 0 : 3) || !jc_point_from_ly(at[0], at[1], at[2], centre))
        return jc_fail(err, JC_E_REQUEST, "give either system, or all of x, y and z");
    if (reference != NULL) {
        JC_TRY(jc_wire_resolve(view, "system", reference, &system, details, err));
        *centre = system.star.at;
    }
    return JC_OK;
}

static enum jc_status read_scoopable(const json_t *params, uint64_t *classes, struct jc_error *err)
{
    const uint64_t scoopable =
        (UINT64_C(2) << JC_CLASS_LAST_SCOOPABLE) - (UINT64_C(1) << JC_CLASS_O);
    const char *text = jc_params_text(params, "scoopable");

    if (text == NULL)
        return JC_OK;
    if (strcmp(text, "true") == 0 || strcmp(text, "1") == 0 || text[0] == '\0')
        *classes &= scoopable;
    else if (strcmp(text, "false") == 0 || strcmp(text, "0") == 0)
        *classes &= ~scoopable;
    else
        return jc_fail(err, JC_E_REQUEST, "scoopable: give true or false, not \"%.100s\"", text);
    return JC_OK;
}

static json_t *with_distances(const struct jc_system *systems, size_t count, struct jc_point centre)
{
    json_t *list = jc_wire_systems(systems, count);

    for (size_t i = 0; i < count; i++) {
        json_t *distance = jc_wire_rounded(jc_distance_ly(centre, systems[i].star.at), 6);

        if (json_object_set_new(json_array_get(list, i), "distance_ly", distance) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

enum jc_status jc_wire_near(const struct jc_view *view, const json_t *params, json_t **reply,
                            struct jc_error *err)
{
    static const char *const NAMES[] = {"x",      "y",     "z",         "system",
                                        "radius", "class", "scoopable", "limit"};
    struct jc_near_query query = {
        .radius_ly = JC_NEAR_RADIUS_MAX_LY, .classes = JC_ANY_CLASS, .limit = JC_LIST_DEFAULT};
    size_t count;

    *reply = NULL;
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(jc_params_number(params, "radius", 0, JC_NEAR_RADIUS_MAX_LY, &query.radius_ly, err));
    JC_TRY(jc_params_count(params, "limit", JC_NEAR_LIMIT_MAX, &query.limit, err));
    JC_TRY(jc_classes_read("class", jc_params_text(params, "class"), &query.classes, err));
    JC_TRY(read_scoopable(params, &query.classes, err));
    JC_TRY(read_centre(view, params, &query.centre, reply, err));

    struct jc_system *systems = reallocarray(NULL, query.limit, sizeof *systems);
    if (systems == NULL)
        return jc_fail_nomem(err);
    const enum jc_status status = jc_view_near(view, &query, systems, &count, err);
    if (status == JC_OK)
        *reply = json_pack("{so}", "systems", with_distances(systems, count, query.centre));
    free(systems);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

bool jc_wire_near_is_large(const json_t *params)
{
    size_t limit = JC_LIST_DEFAULT;
    struct jc_error ignored;

    return jc_params_count(params, "limit", JC_NEAR_LIMIT_MAX, &limit, &ignored) == JC_OK &&
           limit > JC_NEAR_SMALL_MAX;
}
