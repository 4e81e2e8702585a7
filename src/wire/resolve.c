/* Works out which system a user means. */
#include <inttypes.h>

#include "base/text.h"
#include "view/names.h"
#include "view/near.h"
#include "wire/suggestions.h"
#include "wire/system.h"

enum { CANDIDATES_MAX = 20, SAME_PLACE_LY = 1 };

static enum jc_status unknown_name(const struct jc_view *view, const char *field, const char *name,
                                   json_t **details, struct jc_error *err)
{
    json_t *names;

    JC_TRY(jc_view_check_seeded(view, field, err));
    JC_TRY(jc_wire_suggestions(view, name, &names, err));
    *details = json_pack("{so}", "suggestions", names);
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no system is known as \"%.300s\"", field, name);
}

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

/* The text is first taken as it stands, since a name may hold any character. */
static enum jc_status by_text(const struct jc_view *view, const char *field, const char *text,
                              struct jc_system *system, json_t **details, struct jc_error *err)
{
    char typed[JC_NAME_BUFFER];
    bool found = false;

    JC_TRY(by_id64_or_name(view, field, text, system, &found, details, err));
    if (!found && jc_text_unquote(text, typed, sizeof typed) && typed[0] != '\0' &&
        strcmp(typed, text) != 0) {
        text = typed;
        JC_TRY(by_id64_or_name(view, field, text, system, &found, details, err));
    }
    return found ? JC_OK : unknown_name(view, field, text, details, err);
}

static enum jc_status by_position(const struct jc_view *view, const char *field,
                                  const json_t *position, struct jc_system *system,
                                  json_t **details, struct jc_error *err)
{
    struct jc_near_query query = {.radius_ly = JC_ANYWHERE_LY, .classes = JC_ANY_CLASS, .limit = 1};
    double x, y, z;
    size_t count;

    if (json_unpack((json_t *)position, "{sF sF sF !}", "x", &x, "y", &y, "z", &z) != 0 ||
        !jc_point_from_ly(x, y, z, &query.centre))
        return jc_fail(err, JC_E_REQUEST,
                       "%s: a position has just x, y and z, each a number within %d ly", field,
                       JC_COORDINATE_MAX_LY);
    JC_TRY(jc_view_near(view, &query, system, &count, err));
    if (count == 0 || jc_distance_ly(query.centre, system->star.at) > SAME_PLACE_LY)
        JC_TRY(jc_view_check_seeded(view, field, err));
    if (count > 0)
        return JC_OK;
    *details = json_pack("{s[]}", "suggestions");
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no systems are known yet", field);
}

enum jc_status jc_wire_resolve(const struct jc_view *view, const char *field,
                               const json_t *reference, struct jc_system *system, json_t **details,
                               struct jc_error *err)
{
    const char *text = json_string_value(reference);
    const uint64_t id64 = (uint64_t)json_integer_value(reference);
    bool found = false;

    if (json_is_object(reference))
        return by_position(view, field, reference, system, details, err);
    if (text != NULL ? text[0] == '\0' : !json_is_integer(reference) || id64 > INT64_MAX)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: give a system's name, its id64, or {\"x\", \"y\", \"z\"}", field);

    if (text != NULL)
        return by_text(view, field, text, system, details, err);
    JC_TRY(jc_view_get(view, id64, system, &found, err));
    if (found)
        return JC_OK;
    JC_TRY(jc_view_check_seeded(view, field, err));
    *details = json_pack("{s[]}", "suggestions");
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "%s: no system has the id64 %" PRIu64, field, id64);
}
