/* Several beams search one leg, each with a field of its own, on as many threads as there are. Once
 * one has arrived, the rest get a grace that is counted in layers, and whatever comes later is
 * dropped even if there was time to find it. So the result does not depend on who ran when. */
#ifndef JC_BEAM_PARALLEL_H
#define JC_BEAM_PARALLEL_H

#include "beam/tuning.h"

struct jc_race {
    const struct jc_view *view;
    struct jc_watch *watch;
    size_t memory_bytes;
    struct jc_leg leg; /* But for its field. */
    struct jc_portfolio portfolio;

    /* Besides the arrivals, it finds these. */
    float expected; /* The jumps that the first field gives for the leg. */
    bool cut_short; /* A limit stopped some beam. */
};

/* Stores the best arrival with each load of fuel, if any. The caller releases them, on failure
 * too. Fails only as a view does, or for want of the machine's memory. */
JC_MUST_USE enum jc_status jc_race_run(struct jc_race *race, struct jc_arrivals *arrivals,
                                       struct jc_error *err);

/* Leaves them empty. */
void jc_arrivals_release(struct jc_arrivals *arrivals);

#endif
