/* A way for a real ship along a guide: a route at a fixed range, which is far easier to find, since
 * that search goes from both ends. A search from the start alone spends its work where it comes
 * nearest to the goal, and the way in may be elsewhere. */
#ifndef JC_PLAN_GUIDED_H
#define JC_PLAN_GUIDED_H

#include "graph/task.h"

/* Fills an empty path with a route that need not be short. Fails with JC_E_GAVE_UP, or as a view
 * does. */
JC_MUST_USE enum jc_status jc_guided_find(const struct jc_query *query, uint64_t most_work,
                                          struct jc_path *path);

#endif
