/* Whether there is any route at all.
 *
 * Argument: each leg is one of bound/leg_reach, begun with the most that the one before can leave.
 * With a ship that rules a route out, but promises none. */
#ifndef JC_BOUND_REACHABILITY_H
#define JC_BOUND_REACHABILITY_H

#include "graph/task.h"

/* JC_OK if the relaxation has a route, JC_E_NO_ROUTE, JC_E_GAVE_UP, or a view's failure. For a ship
 * that does not scoop, JC_OK also fills the empty path with a route that need not be short, unless
 * that is NULL or the real ship cannot fly it. The work is for each leg. */
JC_MUST_USE enum jc_status jc_reachability(const struct jc_query *query, uint64_t most_work,
                                           struct jc_path *path);

#endif
