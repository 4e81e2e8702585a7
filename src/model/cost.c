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
