/* Turning "so many plain jumps should get there" into jumps between real stars, the fillers. */
#ifndef JC_BEAM_BRIDGE_H
#define JC_BEAM_BRIDGE_H

#include "beam/tuning.h"

struct jc_bridge {
    struct jc_node from, to;
    enum jc_boost boost;   /* Of the first jump. */
    unsigned filler_count; /* Stars between the two. */
    bool refuel;           /* At the last filler or, if there is none, at the far end. */
    bool even;             /* Keep the jumps alike, which burns least. */

    /* The result. */
    struct jc_node fillers[JC_FILLERS_MAX];
    unsigned refuels; /* A bit for each filler, and then for the far end. */
};

/* Finds the fillers and flies them, refuelling wherever that cannot wait. On failure the state is
 * spoilt. */
bool jc_bridge_build(struct jc_task *task, struct jc_bridge *bridge,
                     const struct jc_cost_field *field, struct jc_state *state);

#endif
