/* A route's lower_bound: the greatest of the bounds that are quick to work out.
 *
 * Argument: a leg's jumps are plain until the first boost star, and again after the jump from the
 * last; the rest are at best the longest. Legs add up. The fuel and the gaps may each show more.
 * Assumes: the most relaxed rules that are ever flown, and what the other bounds do. */
#ifndef JC_BOUND_LOWER_BOUND_H
#define JC_BOUND_LOWER_BOUND_H

#include "graph/task.h"

/* It takes some microseconds, or at `thorough` some milliseconds. A failure only weakens it.
 * Each leg's own bound is stored in `legs`, unless that is NULL. */
uint32_t jc_lower_bound(const struct jc_query *query, uint32_t *legs);

/* For the stops in any order that begins with the first.
 *
 * Argument: the legs of any order make a tree that spans the stops, so they take no fewer jumps
 * than the least such tree does when every jump is the longest. */
uint32_t jc_lower_bound_in_any_order(const struct jc_request *request);

#endif
