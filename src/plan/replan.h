/* Among sparse stars no one search suits a whole route. The beam steers by density, which says
 * little there, and may die or wander. The fallback finds a way through, but a greedy one that
 * makes no use of the highway. So parts of the route are planned again, each by what suits it.
 *
 * All replace the path only by a cheaper one, and fail only as a view does. */
#ifndef JC_PLAN_REPLAN_H
#define JC_PLAN_REPLAN_H

#include "graph/task.h"

/* For the fallback's path. The partial one is how far the beam came, or NULL; the caller still
 * releases it. */
JC_MUST_USE enum jc_status jc_replan_by_beams(const struct jc_query *query, struct jc_path *partial,
                                              struct jc_path *path);

/* For any path: A* where it wanders, which is quick because it has few stars to look at. */
JC_MUST_USE enum jc_status jc_replan_detours(const struct jc_query *query, struct jc_path *path);

#endif
