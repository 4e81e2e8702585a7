#include "wire/near_fuel.h"

#include <stdlib.h>
#include <string.h>

#include "plan/describe.h"
#include "search/near_fuel.h"
#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/lookup.h"
#include "wire/request.h"
#include "wire/stars.h"
#include "wire/system.h"

/* The first two are its own, and the rest a route request's. */
enum { OWN_FIELDS = 2 };

static const struct jc_field FIELDS[] = {
    {"system", JC_FIELD_OTHER, .required = true},
    {"limit", JC_FIELD_WHOLE, 0, .least = 1, .most = JC_NEAR_FUEL_LIMIT_MAX},
    {"ship", JC_FIELD_OTHER, .required = true},
    {"fuel", .type = JC_FIELD_OTHER},
    {"cargo", .type = JC_FIELD_OTHER},
    {"supercharged", .type = JC_FIELD_OTHER},
    {"margin_ly", .type = JC_FIELD_OTHER},
    {"times", .type = JC_FIELD_OTHER},
    {"neutrons", .type = JC_FIELD_OTHER},
    {"white_dwarfs", .type = JC_FIELD_OTHER},
    {"secondary_boosts", .type = JC_FIELD_OTHER},
    {"max_companion_ls", .type = JC_FIELD_OTHER},
    {"avoid", .type = JC_FIELD_OTHER},
    {"permits", .type = JC_FIELD_OTHER},
    {"stars", .type = JC_FIELD_OTHER},
    {0},
};

bool jc_wire_near_fuel_takes(const char *field)
{
    for (const struct jc_field *row = FIELDS + OWN_FIELDS; row->name != NULL; row++)
        if (strcmp(field, row->name) == 0)
            return true;
    return false;
}

/* A jump that is worked out from a nearby system could be out of reach from the real place. */
static enum jc_status find_start(const struct jc_view *view, const json_t *reference,
                                 struct jc_system *system, json_t **details, struct jc_error *err)
{
    struct jc_point at;

    JC_TRY(jc_wire_resolve(view, "system", reference, system, details, err));
    if (!json_is_object(reference))
        return JC_OK;
    JC_TRY(jc_wire_position("system", reference, &at, err));
    if (jc_distance_ly(at, system->star.at) <= JC_SAME_PLACE_LY)
        return JC_OK;
    *details = json_pack("{s[] so}", "suggestions", "nearest", jc_wire_system(system));
    return jc_fail(err, JC_E_UNKNOWN_SYSTEM,
                   "system: none is known at that position; to start there, give it in stars");
}

/* A pilot who needs fuel will fly to any companion. */
static json_t *as_route_request(const json_t *question, uint64_t id64)
{
    json_t *request = json_pack("{sI sI si}", "from", (json_int_t)id64, "to", (json_int_t)id64,
                                "max_companion_ls", JC_COMPANION_MAX_LS);
    const char *name;
    json_t *value;

    json_object_foreach ((json_t *)question, name, value)
        if (jc_wire_near_fuel_takes(name) && strcmp(name, "stars") != 0 && !json_is_null(value))
            request = jc_wire_join(request, json_pack("{sO}", name, value));
    return request;
}

static enum jc_status add_system(const struct jc_query *query, const struct jc_trip *trip,
                                 const struct jc_path *path, json_t *systems)
{
    struct jc_route route = {0};
    struct jc_system system;
    json_t *hops = NULL;
    bool found;

    JC_TRY(jc_describe_route(query, path, &route));

    const struct jc_hop *end = &route.hops[route.jumps];
    enum jc_status status = jc_wire_hops(query->view, trip, &route, &hops, query->err);

    if (status == JC_OK)
        status = jc_view_get(query->view, end->id64, &system, &found, query->err);
    /* clang-format off */
    if (status == JC_OK &&
        json_array_append_new(systems, jc_wire_join(jc_wire_system(&system), json_pack(
            "{so sI so sO}",
            "distance_ly", jc_wire_rounded(jc_distance_ly(route.hops[0].at, end->at), 6),
            "jumps", (json_int_t)route.jumps,
            "fuel", jc_wire_rounded(end->fuel, 6),
            "hops", hops))) != 0)
        status = jc_fail_nomem(query->err);
    /* clang-format on */
    json_decref(hops);
    free(route.hops);
    return status;
}

static enum jc_status search(const struct jc_view *view, struct jc_trip *trip, size_t limit,
                             json_t **reply, struct jc_error *err)
{
    const struct jc_plot_limits limits = jc_default_limits();
    struct jc_budget budget = jc_budget_start(&limits);
    struct jc_rules rules;
    const struct jc_query query = {view, &rules, &budget, err};
    struct jc_path paths[JC_NEAR_FUEL_LIMIT_MAX];
    struct jc_near_fuel found = {paths, .limit = limit};

    if (trip->request.ship.scoop_rate == 0)
        return jc_fail(err, JC_E_REQUEST, "ship: it has no fuel scoop, so no star can refuel it");

    /* This is what the reserve is kept for, and the pilot stops at the first fuel. */
    trip->request.top_up_safe = false;
    jc_rules_init(&rules, &trip->request, JC_FEWEST_JUMPS, JC_USE_RESERVE);

    const struct jc_state start = jc_state_start(&rules);
    json_t *systems = json_array();
    enum jc_status status = jc_near_fuel_find(&query, &found);

    for (size_t i = 0; i < found.count; i++) {
        if (status == JC_OK)
            status = add_system(&query, trip, &paths[i], systems);
        jc_path_release(&paths[i]);
    }
    if (status == JC_OK && found.count == 0)
        status = jc_view_check_seeded(view, "no fuel was found", err);
    if (status == JC_OK)
        *reply = json_pack("{sO so sb}", "systems", systems, "reach_ly",
                           jc_wire_rounded(jc_state_reach_ly(&rules, &start, rules.start.boost), 3),
                           "cut_short", found.cut_short);
    json_decref(systems);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

static enum jc_status answer(const struct jc_view *view, const json_t *question, size_t limit,
                             json_t **reply, struct jc_error *err)
{
    struct jc_system system;
    struct jc_trip trip;

    JC_TRY(find_start(view, json_object_get(question, "system"), &system, reply, err));

    json_t *request = as_route_request(question, system.star.id64);
    if (request == NULL)
        return jc_fail_nomem(err);

    enum jc_status status = jc_trip_read(&trip, view, request, reply, err);
    if (status == JC_OK)
        status = search(view, &trip, limit, reply, err);
    jc_trip_release(&trip);
    json_decref(request);
    return status;
}

enum jc_status jc_wire_near_fuel(const struct jc_view *view, const json_t *question, json_t **reply,
                                 struct jc_error *err)
{
    const json_t *stars = jc_fields_get(question, "stars");
    struct jc_view *own_view = NULL;
    uint32_t limit = JC_LIST_DEFAULT;

    *reply = NULL;
    JC_TRY(jc_fields_read(FIELDS, "", question, &limit, err));
    if (stars != NULL)
        JC_TRY(jc_wire_overlay_stars(view, "stars", stars, &own_view, err));

    const enum jc_status status =
        answer(stars != NULL ? own_view : view, question, limit, reply, err);
    jc_view_unpin(own_view);
    return status;
}

enum jc_status jc_wire_near_fuel_by_params(const struct jc_view *view, const json_t *params,
                                           json_t **reply, struct jc_error *err)
{
    json_t *question = json_object(), *position = json_object(), *text;
    const char *name;
    int failed = 0;

    json_object_foreach ((json_t *)params, name, text) {
        const bool is_axis = strlen(name) == 1 && strchr("xyz", name[0]) != NULL;
        json_t *value = strcmp(name, "system") != 0
                            ? json_loads(json_string_value(text), JSON_DECODE_ANY, NULL)
                            : NULL;

        failed |= json_object_set_new(is_axis ? position : question, name,
                                      value != NULL ? value : json_incref(text));
    }

    enum jc_status status = JC_OK;

    *reply = NULL;
    if (json_object_size(position) > 0 && json_object_get(question, "system") != NULL)
        status = jc_fail(err, JC_E_REQUEST, "give either system, or all of x, y and z");
    else if (json_object_size(position) > 0)
        failed |= json_object_set(question, "system", position);
    if (status == JC_OK)
        status = failed ? jc_fail_nomem(err) : jc_wire_near_fuel(view, question, reply, err);
    json_decref(position);
    json_decref(question);
    return status;
}
