#include "wire/route.h"

#include <stdlib.h>

#include "base/clock.h"
#include "plan/partial.h"
#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/legs.h"
#include "wire/remedies.h"
#include "wire/route_warnings.h"
#include "wire/status.h"
#include "wire/stops.h"
#include "wire/system.h"
#include "wire/targets.h"

enum { OTHER_ENDS_MAX = 5 };

static const char *const OBSTACLE_NAMES[] = {
    [JC_OBSTACLE_RANGE] = "range",
    [JC_OBSTACLE_FUEL] = "fuel",
    [JC_OBSTACLE_PERMITS] = "permits",
    [JC_OBSTACLE_AVOID] = "avoid",
    [JC_OBSTACLE_ELLIPSE] = "ellipse",
    [JC_OBSTACLE_UNKNOWN] = "unknown",
    [JC_OBSTACLE_SCOOPABLE_ONLY] = "scoopable_only",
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
                                       struct jc_trip *trip, const struct jc_plot_limits *limits,
                                       struct jc_route *route, struct jc_error *err)
{
    struct jc_point unreached[OTHER_ENDS_MAX];
    struct jc_trials trials;

    jc_trials_start(&trials, limits, jc_monotonic_s());
    JC_TRY(jc_targets_choose(view, trip, err));

    enum jc_status status = plot(view, tree, trip, limits, route, err);
    const size_t last = trip->request.stop_count - 1, end_as_given = trip->as_given[last];
    const struct jc_star best_end = trip->request.stops[last];

    for (size_t count = 1; status == JC_E_NO_ROUTE && count <= OTHER_ENDS_MAX; count++) {
        struct jc_route other = {0};
        struct jc_error cause;
        bool moved;

        unreached[count - 1] = trip->request.stops[last].at;
        JC_TRY(jc_targets_move_end(view, trip, unreached, count, &moved, err));
        if (!moved || jc_trials_are_over(&trials))
            break;
        status = plot(view, tree, trip, &trials.limits, &other, &cause);
        if (status == JC_E_GAVE_UP)
            status = JC_E_NO_ROUTE;
        else if (status == JC_OK)
            *route = other;
        else if (status != JC_E_NO_ROUTE)
            *err = cause;
    }
    for (size_t stop = 1; status != JC_OK && stop <= last; stop++)
        if (trip->as_given[stop] == end_as_given)
            trip->request.stops[stop] = best_end;
    return status;
}

static enum jc_status plot_trial(const struct jc_view *view, struct jc_trip *trip,
                                 const struct jc_plot_limits *limits, struct jc_route *route,
                                 struct jc_error *err)
{
    return plot_to_best_end(view, NULL, trip, limits, route, err);
}

static enum jc_status add_gap(const struct jc_view *view, const struct jc_request *request,
                              struct jc_gap gap, json_t *refusal, struct jc_error *err)
{
    const uint64_t ids[] = {gap.from_id64, gap.to_id64, request->stops[gap.stop].id64};
    struct jc_system systems[JC_COUNT(ids)];

    for (size_t i = 0; i < JC_COUNT(ids); i++) {
        bool found;

        JC_TRY(jc_view_get(view, ids[i], &systems[i], &found, err));
        if (!found)
            return jc_fail(err, JC_E_CORRUPT,
                           "the index places a system that it has no record of; run verify");
    }
    /* clang-format off */
    json_t *described = json_pack(
        "{so so so so}",
        "from", jc_wire_system(&systems[0]),
        "to", jc_wire_system(&systems[1]),
        "distance_ly", jc_wire_rounded(jc_distance_ly(systems[0].star.at, systems[1].star.at), 3),
        "before", jc_wire_system(&systems[2]));
    /* clang-format on */
    return json_object_set_new(refusal, "gap", described) == 0 ? JC_OK : jc_fail_nomem(err);
}

/* It has no time of its own, so that a refusal reads the same each time. */
static enum jc_status add_partial(const struct jc_view *view, const struct jc_trip *trip,
                                  const json_t *json, const struct jc_partial *partial,
                                  json_t *refusal, struct jc_error *err)
{
    const struct jc_route *route = &partial->route;
    const double short_by_ly = jc_distance_ly(route->hops[route->jumps].at, jc_targets_end(trip));
    struct jc_trip part = *trip;
    json_t *hops;
    const size_t last = partial->request.stop_count - 1;

    part.request = partial->request;
    part.has_free_end = last + 1 < trip->request.stop_count && route->jumps > 0 &&
                        part.request.stops[last].id64 == trip->request.stops[last].id64;
    while (part.targets.count > 0 && part.targets.items[part.targets.count - 1].stop >= last)
        part.targets.count--;

    enum jc_status status = jc_wire_hops(view, &part, route, &hops, err);
    json_t *described = NULL;

    if (status == JC_OK)
        described = jc_wire_join(
            describe(view, &part, json, route, 0, json_incref(hops)),
            json_pack("{sb so}", "partial", true, "short_by_ly", jc_wire_rounded(short_by_ly, 3)));
    if (status == JC_OK &&
        (json_object_set_new(refusal, "partial", described) != 0 ||
         json_array_insert_new(json_object_get(described, "warnings"), 0,
                               json_sprintf("This is only part of the way. It ends %.0f ly short, "
                                            "where the ship can still turn back.",
                                            short_by_ly)) != 0))
        status = jc_fail_nomem(err);
    json_decref(hops);
    return status;
}

/* Adds to the refusal. `err` holds its reason, which only a failure replaces. */
static enum jc_status advise(const struct jc_refused *refused, json_t *refusal,
                             struct jc_error *err)
{
    const struct jc_trip *trip = refused->trip;
    const struct jc_view *view = jc_trip_view(trip, refused->view);
    struct jc_partial partial;
    struct jc_error cause;
    json_t *remedies = NULL;
    enum jc_status status =
        jc_partial_find(view, &trip->request, refused->trials, &partial, &cause);

    if (status == JC_OK && partial.gap.stop > 0)
        status = add_gap(view, &trip->request, partial.gap, refusal, &cause);
    if (status == JC_OK && partial.route.hops != NULL)
        status = add_partial(view, trip, refused->request, &partial, refusal, &cause);
    free(partial.route.hops);
    if (status == JC_OK)
        status = jc_wire_remedies(refused, &remedies, &cause);
    if (status == JC_OK &&
        json_object_update_new(refusal, json_pack("{sO sb}", "remedies", remedies, "cut_short",
                                                  refused->trials->cut_short)) != 0)
        status = jc_fail_nomem(&cause);
    json_decref(remedies);
    if (status == JC_OK)
        return JC_E_NO_ROUTE;
    json_object_clear(refusal);
    *err = cause;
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
    const struct jc_view *const stored = view;
    struct jc_plot_limits own_limits = *limits;
    struct jc_route route = {0};
    struct jc_trip trip;
    json_t *hops = NULL;

    *reply = NULL;
    enum jc_status status = jc_trip_read(&trip, view, request, reply, err);
    if (status != JC_OK)
        goto done;

    const double start_s = jc_monotonic_s();
    view = jc_trip_view(&trip, stored);
    own_limits.time_s = fmin(limits->time_s, trip.time_limit_ms / 1000);
    status = plot_to_best_end(view, tree, &trip, &own_limits, &route, err);
    if ((status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP) && jc_view_is_seeding(view))
        status = jc_view_check_seeded(view, "no route was found", err);
    if (status == JC_E_NO_ROUTE)
        *reply = describe_refusal(&route);
    if (status == JC_E_NO_ROUTE && route.min_range_ly > 0 && trip.vessel == JC_VESSEL_SHIP)
        mention_reach(&trip.request, err);
    if (status == JC_E_NO_ROUTE && trip.wants_advice && tree == NULL) {
        struct jc_trials trials;

        jc_trials_start(&trials, &own_limits, start_s);
        status =
            advise(&(struct jc_refused){stored, request, &trip, plot_trial, &trials}, *reply, err);
    }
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
