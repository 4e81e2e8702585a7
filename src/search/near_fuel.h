/* Where a ship can get fuel with what is in its tank: breadth first, by the fewest jumps, keeping
 * the most fuel with which each system is reached. No way goes on past a scoopable arrival star. */
#ifndef JC_SEARCH_NEAR_FUEL_H
#define JC_SEARCH_NEAR_FUEL_H

#include "graph/task.h"

struct jc_near_fuel {
    struct jc_path *paths; /* Room for `limit`. Each ends at fuel, and the caller releases it. */
    size_t limit;

    size_t count;
    bool cut_short; /* A limit ended the search, so there may be more. */
};

/* From the rules' start. The fewest jumps come first, and then the nearest. Fails only as a view
 * does. */
JC_MUST_USE enum jc_status jc_near_fuel_find(const struct jc_query *query,
                                             struct jc_near_fuel *found);

#endif
