#include "model/cost.h"

/* Ties are broken by powers of two, whose sums are exact: equal routes then compare as equal. */
struct jc_costs jc_costs_of(const struct jc_request *request, enum jc_objective objective,
                            enum jc_boost usual)
{
    const struct jc_times *times = &request->times;
    const double second = 1 / fmax(1, jc_jump_s(times, usual, 0));

    switch (objective) {
    case JC_LEAST_TIME:
        return (struct jc_costs){
            .jump = times->jump * second,
            .boosted_jump = times->boosted * second,
            .refuel = times->refuel * second,
            .cruise_second = second,
            .scooped_tonne = request->ship.scoop_rate > 0 ? second / request->ship.scoop_rate : 0,
        };
    case JC_LEAST_FUEL:
        return (struct jc_costs){0x1p-20, 0x1p-20, 0x1p-24, .burnt_tonne = 1, .free_jumps = true};
    default:
        return (struct jc_costs){1, 1 + 0x1p-30, 0x1p-14, 0x1p-34, .counts_jumps = true};
    }
}

/* What a route is judged by, weightiest first. */
struct merit {
    double figures[5];
};

static struct merit merit_of(const struct jc_route *route, const struct jc_request *request)
{
    double injections = 0, tonnes = 0;

    for (size_t i = 0; i < route->jumps; i++) {
        injections += route->hops[i].boost >= JC_BOOST_BASIC;
        tonnes += route->hops[i + 1].fuel_used;
    }

    const double measures[] = {
        [JC_FEWEST_JUMPS] = route->jumps,
        [JC_LEAST_TIME] = route->seconds,
        [JC_LEAST_FUEL] = jc_ship_burns(&request->ship) ? tonnes : route->distance_ly,
    };

    return (struct merit){{injections, route->uses_reserve, measures[request->objective],
                           route->refuels, route->distance_ly}};
}

bool jc_route_is_better(const struct jc_route *a, const struct jc_route *b,
                        const struct jc_request *request)
{
    const struct merit first = merit_of(a, request), second = merit_of(b, request);

    for (size_t i = 0; i < JC_COUNT(first.figures); i++)
        if (first.figures[i] != second.figures[i])
            return first.figures[i] < second.figures[i];
    return false;
}
