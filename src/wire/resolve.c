/* Works out which system a user means. */
#include <inttypes.h>

#include "base/phrase.h"
#include "base/text.h"
#include "view/names.h"
#include "view/near.h"
#include "wire/suggestions.h"
#include "wire/system.h"

enum { CANDIDATES_MAX = 20 };

static enum jc_status by_name(const struct jc_view *view, const char *field, const char *name,
                              struct jc_system *system, bool *found, json_t **details,
                              struct jc_error *err)
{
    struct jc_system systems[CANDIDATES_MAX];
    struct jc_matches matches = {systems, 0, JC_COUNT(systems)};

    JC_TRY(jc_view_named(view, name, &matches, err));
    *found = matches.count > 0;
    if (!*found)
        return JC_OK;
    while (jc_star_name_rank(&systems[matches.count - 1].star) >
           jc_star_name_rank(&systems[0].star))
        matches.count--;
    if (matches.count > 1 &&
        (!jc_system_has_name(&systems[0], name) || jc_system_has_name(&systems[1], name))) {
        *details = json_pack("{so}", "candidates", jc_wire_systems(systems, matches.count));
        return jc_fail(err, JC_E_AMBIGUOUS_SYSTEM,
                       "%s: several systems are named \"%s\"; give the id64 of one", field, name);
    }
    *system = systems[0];
    return JC_OK;
}

static enum jc_status by_id64_or_name(const struct jc_view *view, const char *field,
                                      const char *text, struct jc_system *system, bool *found,
                                      json_t **details, struct jc_error *err)
{
    uint64_t id64;

    if (jc_text_to_u64(text, &id64))
        JC_TRY(jc_view_get(view, id64, system, found, err));
    return *found ? JC_OK : by_name(view, field, text, system, found, details, err);
}

/* The text as it would have been typed, if it was pasted. */
static const char *as_typed(const char *text, char typed[JC_NAME_BUFFER])
{
    return jc_text_unquote(text, typed, JC_NAME_BUFFER) && typed[0] != '\0' ? typed : text;
}

/* The text is first taken as it stands, since a name may hold any character. */
static enum jc_status by_text(const struct jc_view *view, const char *field, const char *text,
                              struct jc_system *system, bool *found, json_t **details,
                              struct jc_error *err)
{
    char buffer[JC_NAME_BUFFER];

    JC_TRY(by_id64_or_name(view, field, text, system, found, details, err));
    if (*found)
        return JC_OK;

    const char *typed = as_typed(text, buffer);
    return strcmp(typed, text) == 0
               ? JC_OK
               : by_id64_or_name(view, field, typed, system, found, details, err);
}

enum jc_status jc_wire_position(const char *field, const json_t *position, struct jc_point *at,
                                struct jc_error *err)
{
    double x, y, z;

    if (json_unpack((json_t *)position, "{sF sF sF !}", "x", &x, "y", &y, "z", &z) != 0 ||
        !jc_point_from_ly(x, y, z, at))
        return jc_fail(err, JC_E_REQUEST,
                       "%s: a position has just x, y and z, each a number within %d ly", field,
                       JC_COORDINATE_MAX_LY);
    return JC_OK;
}

enum jc_status jc_wire_nearest(const struct jc_view *view, const char *field, struct jc_point at,
                               const char *what, struct jc_system *system, json_t **details,
                               struct jc_error *err)
{
    const struct jc_near_query query = {at, JC_ANYWHERE_LY, JC_ANY_CLASS, 1};
    char name[JC_NAME_BUFFER];
    size_t count;

    JC_TRY(jc_view_near(view, &query, system, &count, err));

    const double distance_ly = count > 0 ? jc_distance_ly(at, system->star.at) : INFINITY;
    if (distance_ly > JC_SAME_PLACE_LY)
        JC_TRY(jc_view_check_seeded(view, field, err));
    if (distance_ly <= JC_SHORT_BY_MAX_LY)
        return JC_OK;
    if (count == 0) {
        *details = json_pack("{s[]}", "suggestions");
        return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no systems are known yet", field);
    }
    jc_name_spell(&system->name, system->star.id64, name);
    *details = json_pack("{s[s] so}", "suggestions", name, "nearest", jc_wire_system(system));
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM,
                   "%s: no system is known within %s ly of %s; the nearest is %s, %s ly away",
                   field, jc_grouped(JC_SHORT_BY_MAX_LY).text, what, name,
                   jc_grouped((uint64_t)ceil(distance_ly)).text);
}

enum jc_status jc_wire_find(const struct jc_view *view, const char *field, const json_t *reference,
                            struct jc_system *system, bool *found, json_t **details,
                            struct jc_error *err)
{
    const char *text = json_string_value(reference);
    const uint64_t id64 = (uint64_t)json_integer_value(reference);
    struct jc_point at;

    *found = json_is_object(reference);
    if (*found) {
        JC_TRY(jc_wire_position(field, reference, &at, err));
        return jc_wire_nearest(view, field, at, "that position", system, details, err);
    }
    if (text != NULL ? text[0] == '\0' : !json_is_integer(reference) || id64 > INT64_MAX)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: give a system's name, its id64, or {\"x\", \"y\", \"z\"}", field);
    return text != NULL ? by_text(view, field, text, system, found, details, err)
                        : jc_view_get(view, id64, system, found, err);
}

enum jc_status jc_wire_refuse_unknown(const struct jc_view *view, const char *field,
                                      const json_t *reference, json_t **details,
                                      struct jc_error *err)
{
    char buffer[JC_NAME_BUFFER];
    json_t *names;

    JC_TRY(jc_view_check_seeded(view, field, err));
    if (!json_is_string(reference)) {
        *details = json_pack("{s[]}", "suggestions");
        return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no system has the id64 %" PRIu64, field,
                       (uint64_t)json_integer_value(reference));
    }

    const char *name = as_typed(json_string_value(reference), buffer);
    JC_TRY(jc_wire_suggestions(view, name, &names, err));
    *details = json_pack("{so}", "suggestions", names);
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no system is known as \"%.300s\"", field, name);
}

enum jc_status jc_wire_resolve(const struct jc_view *view, const char *field,
                               const json_t *reference, struct jc_system *system, json_t **details,
                               struct jc_error *err)
{
    bool found;

    JC_TRY(jc_wire_find(view, field, reference, system, &found, details, err));
    return found ? JC_OK : jc_wire_refuse_unknown(view, field, reference, details, err);
}
