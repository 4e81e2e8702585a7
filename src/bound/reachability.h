/* Whether there is any route at all. Each leg is searched from both ends in turn, since the side
 * that is cut off is usually tiny, and each side heads for the other.
 *
 * Argument: a system keeps the most usable fuel with which the relaxed ship can arrive, and the
 * least that it needs to go on. If one side runs out of systems before those meet, no real ship
 * gets through. With a ship that rules a route out, but promises none.
 * Assumes: what bound/relaxed_fuel does. */
#ifndef JC_BOUND_REACHABILITY_H
#define JC_BOUND_REACHABILITY_H

#include "graph/task.h"

/* JC_OK if the relaxation has a route, JC_E_NO_ROUTE, JC_E_GAVE_UP, or a view's failure. At a fixed
 * range JC_OK also fills the empty path, unless that is NULL or the injections run out, with a
 * route that need not be short. The work is for each leg. */
JC_MUST_USE enum jc_status jc_reachability(const struct jc_query *query, uint64_t most_work,
                                           struct jc_path *path);

/* The same proof, given up as soon as both ends of each leg have a good choice of ways. So it
 * takes some microseconds, or milliseconds among sparse stars, and finds a stop that lies on an
 * island. */
bool jc_has_island_stop(const struct jc_query *query);

#endif
