/* A ship with no scoop has a budget of fuel to share among its jumps, which a beam can only guess
 * at. Among a few stars it can be worked out: for each number of jumps, every star keeps the most
 * fuel with which it can be reached. So this searches a sample of the stars along a path, and then
 * finer ones along the path that comes of that. */
#ifndef JC_SEARCH_ONE_TANK_H
#define JC_SEARCH_ONE_TANK_H

#include "graph/task.h"

/* False for any other ship, and for a path with a gate, an injection or over a thousand jumps. */
bool jc_one_tank_applies(const struct jc_rules *rules, const struct jc_path *path);

/* Where it applies, replaces a flyable path only by a cheaper one. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_one_tank_improve(const struct jc_query *query, struct jc_path *path);

#endif
