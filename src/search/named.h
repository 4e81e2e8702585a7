/* The searches that a request can ask for by name. They count jumps. Each sets the route's
 * lower_bound if it proves one, and its cut_short if a limit ends its work. */
#ifndef JC_SEARCH_NAMED_H
#define JC_SEARCH_NAMED_H

#include "graph/trial.h"
#include "model/route.h"

/* For bfs, astar, greedy and bidirectional, in place of the beam and its fallback. Fills an empty
 * path, or fails as jc_search_fallback() does. */
JC_MUST_USE enum jc_status jc_search_named(const struct jc_search *search, struct jc_path *path,
                                           struct jc_route *route);

/* For exact, and a large astar: replaces any path at a fixed range by the shortest. Fails only
 * as a view does. */
JC_MUST_USE enum jc_status jc_search_exact(const struct jc_search *search, struct jc_path *path,
                                           struct jc_route *route);

#endif
