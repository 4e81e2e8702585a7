#include "wire/route.h"

#include <stdlib.h>

#include "base/clock.h"
#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/legs.h"
#include "wire/route_warnings.h"
#include "wire/status.h"
#include "wire/stops.h"
#include "wire/targets.h"

enum { OTHER_ENDS_MAX = 5 };

static const char *const OBSTACLE_NAMES[] = {
    [JC_OBSTACLE_RANGE] = "range",     [JC_OBSTACLE_FUEL] = "fuel",
    [JC_OBSTACLE_PERMITS] = "permits", [JC_OBSTACLE_AVOID] = "avoid",
    [JC_OBSTACLE_ELLIPSE] = "ellipse", [JC_OBSTACLE_UNKNOWN] = "unknown",
};

static json_t *describe_refusal(const struct jc_route *route)
{
    return json_pack("{ss so*}", "reason", OBSTACLE_NAMES[route->obstacle], "min_range_ly",
                     route->min_range_ly > 0 ? json_real(route->min_range_ly) : NULL);
}

/* A pilot knows the ship by its best range, which may well be more than the one that would do. */
static void mention_reach(const struct jc_request *request, struct jc_error *err)
{
    const struct jc_ship *ship = &request->ship;
    const double full_ly = jc_ship_range(ship, request->cargo, ship->tank);

    jc_error_set(err, "%s, and this ship makes %.2f ly on a full tank, after cargo and margin_ly",
                 err->text, fmax(0, full_ly - request->margin_ly));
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
    json_int_t refuels = 0;
    double fuel_used = 0;

    for (size_t i = 0; i <= route->jumps; i++) {
        refuels += jc_true_at(json_array_get(hops, i), "refuel");
        fuel_used += jc_number_at(json_array_get(hops, i), "fuel_used");
    }
    /* clang-format off */
    return json_pack("{sI sI so so so sI sI sb sb so so so so so so}",
                     "jumps", (json_int_t)route->jumps,
                     "refuels", refuels,
                     "distance_ly", jc_wire_rounded(route->distance_ly, 3),
                     "short_by_ly", jc_wire_rounded(jc_targets_short_by_ly(trip), 3),
                     "fuel_used", jc_wire_rounded(fuel_used, 3),
                     "seconds", (json_int_t)llround(route->seconds),
                     "lower_bound", (json_int_t)route->lower_bound,
                     "optimal", route->jumps == route->lower_bound,
                     "cut_short", route->cut_short,
                     "cursor", jc_wire_cursor(jc_view_cursor(view)),
                     "plan_ms", jc_wire_rounded(plan_s * 1000, 3),
                     "ship", describe_vessel(trip),
                     "warnings", jc_wire_warnings(view, trip, json, route, hops),
                     "legs", jc_wire_legs(trip, route, hops),
                     "hops", hops);
    /* clang-format on */
}

static enum jc_status plot(const struct jc_view *view, const struct jc_tree *tree,
                           struct jc_trip *trip, const struct jc_plot_limits *limits,
                           struct jc_route *route, struct jc_error *err)
{
    if (tree != NULL)
        return jc_plot_in_tree(view, tree, &trip->request, limits, route, err);
    if (trip->order == JC_ORDER_GIVEN)
        return jc_plot(view, &trip->request, limits, route, err);

    struct jc_stop_order order;
    const enum jc_status status =
        jc_plot_in_best_order(view, &trip->request, trip->has_free_end, limits, &order, route, err);

    jc_trip_put_in_order(trip, &order);
    return status;
}

/* The best end near a target may be cut off from the start, where another is not. If no other
 * helps, the refusal is that of the best. */
static enum jc_status plot_to_best_end(const struct jc_view *view, const struct jc_tree *tree,
                                       struct jc_trip *trip, struct jc_plot_limits limits,
                                       struct jc_route *route, struct jc_error *err)
{
    const double deadline_s = jc_monotonic_s() + limits.time_s;
    struct jc_point unreached[OTHER_ENDS_MAX];

    JC_TRY(jc_targets_choose(view, trip, err));

    enum jc_status status = plot(view, tree, trip, &limits, route, err);
    for (size_t count = 1; status == JC_E_NO_ROUTE && count <= OTHER_ENDS_MAX; count++) {
        struct jc_route other = {0};
        struct jc_error cause;
        bool moved;

        unreached[count - 1] = trip->request.stops[trip->request.stop_count - 1].at;
        JC_TRY(jc_targets_move_end(view, trip, unreached, count, &moved, err));
        limits.time_s = deadline_s - jc_monotonic_s();
        if (!moved || limits.time_s <= 0)
            break;
        status = plot(view, tree, trip, &limits, &other, &cause);
        if (status == JC_E_GAVE_UP)
            status = JC_E_NO_ROUTE;
        else if (status == JC_OK)
            *route = other;
        else if (status != JC_E_NO_ROUTE)
            *err = cause;
    }
    return status;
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
    if (trip.own_view != NULL)
        view = trip.own_view;
    own_limits.time_s = fmin(limits->time_s, trip.time_limit_ms / 1000);
    status = plot_to_best_end(view, tree, &trip, own_limits, &route, err);
    if ((status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP) && jc_view_is_seeding(view))
        status = jc_view_check_seeded(view, "no route was found", err);
    if (status == JC_E_NO_ROUTE)
        *reply = describe_refusal(&route);
    if (status == JC_E_NO_ROUTE && route.min_range_ly > 0 && trip.vessel == JC_VESSEL_SHIP)
        mention_reach(&trip.request, err);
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
