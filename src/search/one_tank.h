/* A ship with no scoop has a budget of fuel to share among its jumps, which a beam can only guess
 * at. Among a few stars it can be worked out: for each number of jumps, every star keeps the most
 * fuel with which it can be reached. So this searches a sample of the stars along a path, and then
 * finer ones along the path that comes of that. */
#ifndef JC_SEARCH_ONE_TANK_H
#define JC_SEARCH_ONE_TANK_H

#include "graph/task.h"

/* Replaces a flyable path only by a cheaper one, and fails only as a view does. It does nothing for
 * any other ship, or for a path that takes a gate, an injection or over a thousand jumps. */
JC_MUST_USE enum jc_status jc_one_tank_improve(const struct jc_query *query, struct jc_path *path);

#endif
