/* Two searches lose their jumps in different places, and among sparse stars their paths often meet.
 * So the better path takes over each stretch in which the other is cheaper. */
#ifndef JC_PLAN_CROSSOVER_H
#define JC_PLAN_CROSSOVER_H

#include "graph/task.h"

/* Leaves a path in `best` that costs no more than either, and releases the rival. Either may be
 * empty. Fails only for want of the machine's memory. */
JC_MUST_USE enum jc_status jc_cross_over(const struct jc_query *query, struct jc_path *best,
                                         struct jc_path *rival);

#endif
