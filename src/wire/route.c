#include "wire/route.h"

#include <stdlib.h>

#include "base/clock.h"
#include "wire/itinerary.h"
#include "wire/json.h"

static const char *const OBSTACLE_NAMES[] = {
    [JC_OBSTACLE_RANGE] = "range",     [JC_OBSTACLE_FUEL] = "fuel",
    [JC_OBSTACLE_PERMITS] = "permits", [JC_OBSTACLE_AVOID] = "avoid",
    [JC_OBSTACLE_ELLIPSE] = "ellipse",
};

static json_t *describe_refusal(const struct jc_route *route)
{
    return json_pack("{ss so*}", "reason", OBSTACLE_NAMES[route->obstacle], "min_range_ly",
                     route->min_range_ly > 0 ? json_real(route->min_range_ly) : NULL);
}

static const char *name_of(const json_t *hop)
{
    return jc_string_at(hop, "name");
}

/* A pilot's safety rests on these, so a failure to add one fails the reply. */
JC_PRINTF(2) static void warn(json_t **warnings, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (json_array_append_new(*warnings, json_vsprintf(format, arguments)) != 0) {
        json_decref(*warnings);
        *warnings = NULL;
    }
    va_end(arguments);
}

static void warn_of_idle_fields(json_t **warnings, const struct jc_trip *trip, const json_t *json)
{
    static const char *const SHIP_ONLY[] = {"fuel", "cargo", "reserve"};
    const char *injections = json_string_value(json_object_get(json, "injections"));

    for (size_t i = 0; trip->vessel != JC_VESSEL_SHIP && i < JC_COUNT(SHIP_ONLY); i++)
        if (jc_number_at(json, SHIP_ONLY[i]) != 0)
            warn(warnings, "%s has no effect without a ship.", SHIP_ONLY[i]);
    if (injections == NULL && jc_fields_get(json, "injection_stock") != NULL)
        warn(warnings, "injection_stock has no effect unless injections is when-needed.");
}

static void warn_of_hops(json_t **warnings, const struct jc_trip *trip, const json_t *hops)
{
    const struct jc_request *request = &trip->request;

    for (size_t i = 1; i < json_array_size(hops); i++) {
        const json_t *hop = json_array_get(hops, i);
        const uint64_t id64 = (uint64_t)json_integer_value(json_object_get(hop, "id64"));
        const json_int_t restock = json_integer_value(json_object_get(hop, "restock"));
        bool is_stop = false, is_open = request->all_permits, is_depot = false;

        for (size_t j = 1; j < request->stop_count; j++)
            is_stop |= request->stops[j].id64 == id64;
        for (size_t j = 0; j < request->permitted.count; j++)
            is_open |= request->permitted.ids[j] == id64;
        for (size_t j = 0; j < trip->depots.count; j++)
            is_depot |= trip->depots.ids[j] == id64;
        if (is_stop && !is_open && jc_true_at(hop, "permit"))
            warn(warnings, "%s needs a permit.", name_of(hop));
        if (restock > 0 && !is_depot)
            warn(warnings, "The tritium runs out at %s, where none is known to be for sale.",
                 name_of(hop));
    }
}

static json_t *list_warnings(const struct jc_trip *trip, const json_t *json,
                             const struct jc_route *route, const json_t *hops)
{
    const struct jc_ship *ship = &trip->request.ship;
    json_t *warnings = json_array();

    if (route->uses_reserve)
        warn(&warnings, "The ship starts too low to keep its reserve of %.2f t until it refuels.",
             trip->request.reserve);
    if (route->strands)
        warn(&warnings,
             "The ship reaches %s with %.2f t, and no known scoopable star is within one jump.",
             name_of(json_array_get(hops, route->jumps)), route->hops[route->jumps].fuel);
    if (jc_ship_burns(ship) && ship->scoop_rate == 0)
        warn(&warnings, "The ship has no fuel scoop, so the route uses only the fuel aboard.");
    if (route->cut_short)
        warn(&warnings, "The search was cut short, so there may be a better route.");
    warn_of_hops(&warnings, trip, hops);
    warn_of_idle_fields(&warnings, trip, json);
    return warnings;
}

static json_t *describe_vessel(const struct jc_trip *trip)
{
    const struct jc_ship *ship = &trip->request.ship;
    const struct jc_carrier *carrier = &trip->carrier;

    /* clang-format off */
    switch (trip->vessel) {
    case JC_VESSEL_SHIP:
        return jc_wire_ship(&trip->ship);
    case JC_VESSEL_RANGE:
        return json_pack("{sf sf sf}",
                         "range", ship->max_range,
                         "neutron_boost", ship->neutron_boost,
                         "dwarf_boost", ship->dwarf_boost);
    default:
        return json_pack("{sf si sI sI sI}",
                         "range", ship->max_range,
                         "tank", JC_CARRIER_TANK,
                         "mass", (json_int_t)carrier->mass,
                         "capacity", (json_int_t)carrier->capacity,
                         "capacity_used", (json_int_t)carrier->capacity_used);
    }
    /* clang-format on */
}

/* It takes over the hops. */
static json_t *describe(const struct jc_view *view, const struct jc_trip *trip, const json_t *json,
                        const struct jc_route *route, double plan_s, json_t *hops)
{
    char cursor[JC_CURSOR_BUFFER];
    json_int_t refuels = 0;
    double fuel_used = 0;

    jc_cursor_spell(jc_view_cursor(view), cursor);
    for (size_t i = 0; i <= route->jumps; i++) {
        refuels += jc_true_at(json_array_get(hops, i), "refuel");
        fuel_used += jc_number_at(json_array_get(hops, i), "fuel_used");
    }
    /* clang-format off */
    return json_pack("{sI sI so so sI sI sb sb ss so so so so}",
                     "jumps", (json_int_t)route->jumps,
                     "refuels", refuels,
                     "distance_ly", jc_wire_rounded(route->distance_ly, 3),
                     "fuel_used", jc_wire_rounded(fuel_used, 3),
                     "seconds", (json_int_t)llround(route->seconds),
                     "lower_bound", (json_int_t)route->lower_bound,
                     "optimal", route->jumps == route->lower_bound,
                     "cut_short", route->cut_short,
                     "cursor", cursor,
                     "plan_ms", jc_wire_rounded(plan_s * 1000, 3),
                     "ship", describe_vessel(trip),
                     "warnings", list_warnings(trip, json, route, hops),
                     "hops", hops);
    /* clang-format on */
}

enum jc_status jc_wire_route(const struct jc_view *view, const json_t *request,
                             const struct jc_plot_limits *limits, json_t **reply,
                             struct jc_error *err)
{
    return jc_wire_route_in(view, NULL, request, limits, reply, err);
}

enum jc_status jc_wire_route_in(const struct jc_view *view, const struct jc_tree *tree,
                                const json_t *request, const struct jc_plot_limits *limits,
                                json_t **reply, struct jc_error *err)
{
    struct jc_plot_limits own_limits = *limits;
    struct jc_route route = {0};
    struct jc_trip trip;
    json_t *hops = NULL;

    *reply = NULL;
    enum jc_status status = jc_trip_read(&trip, view, request, reply, err);
    if (status != JC_OK)
        goto done;

    const double start_s = jc_monotonic_s();
    own_limits.time_s = fmin(limits->time_s, trip.time_limit_ms / 1000);
    status = tree != NULL ? jc_plot_in_tree(view, tree, &trip.request, &own_limits, &route, err)
                          : jc_plot(view, &trip.request, &own_limits, &route, err);
    if (status == JC_E_NO_ROUTE)
        *reply = describe_refusal(&route);
    if (status != JC_OK)
        goto done;

    const double plan_s = jc_monotonic_s() - start_s;
    status = jc_wire_hops(view, &trip, &route, &hops, err);
    if (status != JC_OK)
        goto done;
    *reply = describe(view, &trip, request, &route, plan_s, json_incref(hops));
    if (*reply == NULL)
        status = jc_fail_nomem(err);
done:
    json_decref(hops);
    free(route.hops);
    jc_trip_release(&trip);
    return status;
}
