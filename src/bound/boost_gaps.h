/* What the gaps between the boost stars near one end of a leg cost.
 *
 * Argument: that of bound/boost_graph, for a ship too, and in milliseconds. A route of very few
 * jumps can use only the boost stars near its line. A breadth-first search through those soon dies
 * out where they are sparse, and so proves that it takes more.
 * Assumes: no gates, and that the stride holds. */
#ifndef JC_BOUND_BOOST_GAPS_H
#define JC_BOUND_BOOST_GAPS_H

#include "bound/fuel_range.h"
#include "graph/task.h"

struct jc_boost_gaps {
    const struct jc_node *from, *to;
    bool backward;           /* The search begins at `to`. */
    double far_plain_jumps;  /* So many at the other end have no boost star's help. */
    struct jc_stride stride; /* Of boosted jumps. */
};

/* Given that the leg takes at least so many jumps, returns the most that the task can prove. */
uint32_t jc_boost_gaps_jumps(struct jc_task *task, const struct jc_boost_gaps *leg, uint32_t jumps);

#endif
