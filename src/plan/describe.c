#include "plan/describe.h"

#include <stdlib.h>

#include "view/near.h"

static double max_fuel_for(const struct jc_rules *rules, double distance_ly, enum jc_boost boost)
{
    const struct jc_ship *ship = rules->ship;
    const double range_ly = (distance_ly + rules->request->margin_ly) / rules->factors[boost];

    if (!jc_ship_burns(ship) || boost == JC_BOOST_GATE)
        return ship->tank;
    return fmin(ship->tank, jc_ship_load_for(ship, range_ly) - rules->request->cargo);
}

/* `arrived_with` is the fuel before any stop here, whether planned or made by habit. */
static void note_stop(const struct jc_rules *rules, const struct jc_site *site, double arrived_with,
                      struct jc_hop *hop, struct jc_route *route)
{
    hop->refuel = true;
    hop->scoop_ls = site->scoop_ls;
    route->refuels++;
    route->seconds += rules->request->times.refuel + jc_cruise_s(site->scoop_ls) +
                      (hop->fuel - arrived_with) / rules->ship->scoop_rate;
}

static bool fly(const struct jc_rules *rules, const struct jc_path *path, struct jc_route *route)
{
    struct jc_flight flight = jc_flight_start(rules);
    double arrived_with = rules->request->fuel;

    for (size_t i = 0;; i++) {
        const struct jc_step *step = &path->items[i];
        struct jc_hop *hop = &route->hops[i];

        if (step->refuel && i < route->jumps)
            jc_flight_refuel(rules, &flight, &step->site);
        hop->id64 = step->site.id64;
        hop->at = step->site.at;
        hop->fuel = flight.fuel;
        hop->max_fuel = rules->ship->tank;
        if (flight.refuels > route->refuels)
            note_stop(rules, &step->site, arrived_with, hop, route);
        if (i == route->jumps)
            return true;

        const double burnt_before = flight.burnt, reserve = rules->request->reserve + flight.drawn;

        if (!jc_flight_jump(rules, &flight, &step->site, step->boost, &step[1].site))
            return false;
        hop[1].distance_ly = jc_distance_ly(step->site.at, step[1].site.at);
        hop[1].fuel_used = flight.burnt - burnt_before;
        hop->boost = step->boost;
        hop->boost_ls = step->boost == step->site.boost ? step->site.boost_ls : 0;
        hop->max_fuel = fmax(hop->fuel, max_fuel_for(rules, hop[1].distance_ly, hop->boost));
        arrived_with = hop->fuel - hop[1].fuel_used;
        route->uses_reserve |= hop[1].fuel_used > 0 && arrived_with < reserve - 1e-9;
        route->distance_ly += hop[1].distance_ly;
        route->seconds += jc_flight_seconds(rules, &step->site, step->boost);
    }
}

static enum jc_status check_way_out(const struct jc_search *search, const struct jc_site *end,
                                    struct jc_route *route)
{
    const struct jc_rules *rules = search->rules;
    const double fuel = route->hops[route->jumps].fuel;
    const double reach_ly =
        rules->factors[end->boost] * jc_ship_range(rules->ship, rules->request->cargo, fuel);
    bool any = true;

    if (rules->scoops && !end->has_fuel)
        JC_TRY(jc_view_any_fuel(search->view, end->at, reach_ly, rules->request->max_companion_ls,
                                &any, search->err));
    route->strands = !any;
    return JC_OK;
}

enum jc_status jc_logbook_write(const struct jc_search *search, const struct jc_path *path,
                                struct jc_route *route)
{
    route->jumps = (uint32_t)path->count - 1;
    route->hops = calloc(path->count, sizeof *route->hops);
    if (route->hops == NULL)
        return jc_fail_nomem(search->err);

    const enum jc_status status =
        fly(search->rules, path, route)
            ? check_way_out(search, &path->items[route->jumps].site, route)
            : jc_fail(search->err, JC_E_GAVE_UP, "the route that was found cannot be flown");

    if (status != JC_OK) {
        free(route->hops);
        route->hops = NULL;
    }
    return status;
}
