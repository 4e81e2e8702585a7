#include "plan/describe.h"

#include <stdlib.h>

#include "view/near.h"

static double max_fuel_for(const struct jc_rules *rules, double distance_ly, enum jc_boost boost)
{
    if (!jc_ship_burns(rules->ship) || boost == JC_BOOST_GATE)
        return rules->ship->tank;
    return fmin(rules->ship->tank, jc_rules_max_fuel(rules, rules->factors[boost], distance_ly));
}

static bool fly(const struct jc_rules *rules, const struct jc_path *path, struct jc_route *route)
{
    const struct jc_times *times = &rules->request->times;
    struct jc_state state = jc_state_start(rules);
    double arrived_with = rules->request->fuel;

    for (size_t i = 0;; i++) {
        const struct jc_step *step = &path->items[i];
        struct jc_hop *hop = &route->hops[i];

        if (step->refuel && i < route->jumps)
            jc_state_refuel(rules, &state, &step->node);
        hop->id64 = step->node.id64;
        hop->at = step->node.at;
        hop->seconds = route->seconds;
        hop->fuel = state.fuel;
        hop->max_fuel = rules->ship->tank;
        hop->refuel = state.refuels > route->refuels; /* Whether planned or made by habit. */
        if (hop->refuel) {
            hop->scoop_ls = step->node.scoop_ls;
            route->refuels++;
            route->seconds +=
                jc_refuel_s(times, rules->ship, hop->fuel - arrived_with, hop->scoop_ls);
        }
        if (i == route->jumps)
            return true;

        const double burnt_before = state.burnt, reserve = rules->request->reserve + state.drawn;

        if (!jc_state_jump(rules, &state, &step->node, step->boost, &step[1].node))
            return false;
        hop[1].distance_ly = jc_distance_ly(step->node.at, step[1].node.at);
        hop[1].fuel_used = state.burnt - burnt_before;
        hop->boost = step->boost;
        hop->boost_ls = step->boost == step->node.boost ? step->node.boost_ls : 0;
        hop->max_fuel = fmax(hop->fuel, max_fuel_for(rules, hop[1].distance_ly, hop->boost));
        arrived_with = hop->fuel - hop[1].fuel_used;
        route->uses_reserve |= hop[1].fuel_used > 0 && arrived_with < reserve - JC_ROUNDING;
        route->distance_ly += hop[1].distance_ly;
        route->seconds += jc_jump_s(times, step->boost, step->node.boost_ls);
    }
}

static enum jc_status check_way_out(const struct jc_query *query, const struct jc_node *end,
                                    struct jc_route *route)
{
    const struct jc_rules *rules = query->rules;
    const double fuel = route->hops[route->jumps].fuel;
    const double reach_ly =
        rules->factors[end->boost] * jc_ship_range(rules->ship, rules->request->cargo, fuel);
    bool any = true;

    if (rules->scoops && !end->has_fuel)
        JC_TRY(jc_view_any_fuel(query->view, end->at, reach_ly, rules->request->max_companion_ls,
                                &any, query->err));
    route->strands = !any;
    return JC_OK;
}

enum jc_status jc_describe_route(const struct jc_query *query, const struct jc_path *path,
                                 struct jc_route *route)
{
    route->jumps = jc_path_jumps(path);
    route->hops = calloc(path->count, sizeof *route->hops);
    if (route->hops == NULL)
        return jc_fail_nomem(query->err);

    const enum jc_status status =
        fly(query->rules, path, route)
            ? check_way_out(query, &path->items[route->jumps].node, route)
            : jc_fail(query->err, JC_E_GAVE_UP, "the route that was found cannot be flown");

    if (status != JC_OK) {
        free(route->hops);
        route->hops = NULL;
    }
    return status;
}
