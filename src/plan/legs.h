/* Beams from the start, through each stop in turn, to the end. Both fail only as a view does. */
#ifndef JC_PLAN_LEGS_H
#define JC_PLAN_LEGS_H

#include "graph/task.h"

/* Leaves the path empty if the beams die, which proves nothing. The empty partial path, unless
 * that is NULL, may then get the way as far as they came. */
JC_MUST_USE enum jc_status jc_legs_find(const struct jc_query *query, struct jc_path *path,
                                        struct jc_path *partial);

/* Replaces a path of the fewest jumps by one that burns less, if it finds one within the jumps that
 * the rules allow. */
JC_MUST_USE enum jc_status jc_legs_save_fuel(const struct jc_query *query, struct jc_path *path);

#endif
