/* The proof that no route is shorter than a known one: a breadth-first search through just those
 * real stars from which the boost graph still allows a shorter leg. */
#ifndef JC_SEARCH_EXACT_H
#define JC_SEARCH_EXACT_H

#include "graph/task.h"

/* Under stateless rules, replaces a path by the shortest, and gives the jumps that it has proved.
 * They are fewer than the path's only if a limit ended it. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_exact(const struct jc_query *query, struct jc_path *path,
                                    uint32_t *proved);

/* Under any rules, the best lower bound that it can prove by keeping so many stars. It searches as
 * if the ship were always at its lightest and never had to refuel. A failure only weakens it. */
uint32_t jc_exact_bound(const struct jc_query *query, const struct jc_path *path,
                        size_t most_stars);

#endif
