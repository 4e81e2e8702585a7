/* Whether there is any route at all. Each leg is searched from both ends in turn, since the side
 * that is cut off is usually tiny, and each side heads for the other.
 *
 * With a ship this is a relaxation: it keeps only the most fuel at each system, lets the ship shed
 * whatever makes it too heavy for a jump, and never runs out of injections. So it can rule a route
 * out, but cannot promise one. */
#ifndef JC_BOUND_REACHABILITY_H
#define JC_BOUND_REACHABILITY_H

#include "graph/trial.h"

/* JC_OK if the relaxation has a route, JC_E_NO_ROUTE, JC_E_GAVE_UP, or a view's failure. At a fixed
 * range JC_OK also fills the empty path, unless that is NULL or the injections run out, with a
 * route that need not be short. The work is for each leg. */
JC_MUST_USE enum jc_status jc_reach(const struct jc_search *search, uint64_t most_work,
                                    struct jc_path *path);

/* Whether a glance of some microseconds proves that a stop lies on an island. It is the same proof,
 * given up as soon as both ends of each leg have a few systems in reach. */
bool jc_search_is_cut_off(const struct jc_search *search);

#endif
