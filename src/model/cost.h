/* The objective, as what each act adds to a route's cost. Searches see only this. */
#ifndef JC_MODEL_COST_H
#define JC_MODEL_COST_H

#include "model/route.h"

/* A typical jump costs about 1, unless jumps are free. */
struct jc_costs {
    double jump, boosted_jump, refuel;
    double cruise_second, burnt_tonne, scooped_tonne;

    bool counts_jumps; /* Of two routes, the one with fewer jumps costs less. */
    bool free_jumps;   /* A jump only breaks ties, so nothing but a limit keeps them few. */
};

/* Injections are a last resort, so between whole routes one outweighs all else. A search that
 * steered by that would try every way without one first, so each steers by less, in jumps. */
#define JC_INJECTION_COST 0x1p15
#define JC_ASTAR_INJECTION_COST 16.0
#define JC_BEAM_INJECTION_COST 3.0f /* For a basic one. Each better kind costs as much again. */

/* A jump into the reserve costs so many refuels, so that the first refuel is not put off. */
enum { JC_REFUELS_PER_DIP = 2 };

/* `usual` is the boost that most jumps are hoped to have. */
struct jc_costs jc_costs_of(const struct jc_request *request, enum jc_objective objective,
                            enum jc_boost usual);

/* For finished routes, which may visit the request's stops in different orders. */
bool jc_route_is_better(const struct jc_route *a, const struct jc_route *b,
                        const struct jc_request *request);

/* Whole seconds keep the sums exact. */
static inline double jc_cost_of_cruise(const struct jc_costs *costs, uint32_t ls)
{
    return ls == 0 ? 0 : costs->cruise_second * rint(jc_cruise_s(ls));
}

/* Apart from the fuel that it burns. */
static inline double jc_cost_of_jump(const struct jc_costs *costs, enum jc_boost boost,
                                     uint32_t boost_ls)
{
    return jc_boost_is_supercharge(boost) ? costs->boosted_jump + jc_cost_of_cruise(costs, boost_ls)
                                          : costs->jump;
}

static inline double jc_cost_of_refuel(const struct jc_costs *costs, double tonnes,
                                       uint32_t scoop_ls)
{
    return costs->refuel + jc_cost_of_cruise(costs, scoop_ls) + costs->scooped_tonne * tonnes;
}

#endif
