/* A path may hold systems that it can do without: the fallback takes any way, and a beam may turn
 * aside for fuel that it had at hand. */
#ifndef JC_PLAN_SHORTCUTS_H
#define JC_PLAN_SHORTCUTS_H

#include "graph/task.h"

/* Leaves them out wherever that costs less, unless the aim is to save fuel or the path is left to
 * search/one_tank. It must be flyable, and stays so. Fails only when memory is short. */
JC_MUST_USE enum jc_status jc_take_shortcuts(const struct jc_query *query, struct jc_path *path);

#endif
