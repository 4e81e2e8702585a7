/* What sparse boost stars near one end of a leg cost. If ordinary stars were everywhere, only boost
 * stars would matter; and if a route had very few jumps, only those near its line. A flood through
 * them soon dies out where they are sparse, and so proves that it takes more. */
#ifndef JC_BOUND_BOOST_GAPS_H
#define JC_BOUND_BOOST_GAPS_H

#include "bound/fuel_range.h"
#include "graph/trial.h"

struct jc_fringe {
    const struct jc_site *from, *to;
    bool backward;         /* The flood begins at `to`. */
    double far_steps;      /* So many jumps at the other end have no boost star's help. */
    struct jc_stride mean; /* Of boosted jumps. */
};

/* Given that the leg takes at least so many jumps, returns the most that the trial's work can
 * prove. The request must have no gates. */
uint32_t jc_fringe_least_jumps(struct jc_trial *trial, const struct jc_fringe *fringe,
                               uint32_t jumps);

#endif
