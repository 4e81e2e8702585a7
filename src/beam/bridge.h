/* Refinement: turning "so many ordinary jumps should get there" into jumps between real stars. */
#ifndef JC_BEAM_BRIDGE_H
#define JC_BEAM_BRIDGE_H

#include "field/cost_to_go.h"
#include "model/state.h"

/* A lens is given up at this many stars, which only a wrong density can bring. */
enum { JC_CROWD = 4096 };

struct jc_bridge {
    struct jc_site from, to;
    enum jc_boost boost;  /* Of the first jump. */
    unsigned stone_count; /* Stars between the two. */
    bool refuel;          /* At the last stone or, if there is none, at the far end. */
    bool even;            /* Keep the jumps alike, which burns least. */

    /* The result. */
    struct jc_site stones[JC_STONES_MAX];
    unsigned refuels; /* A bit for each stone, and then for the far end. */
};

/* Finds the stones and flies them, refuelling wherever that cannot wait. On failure the flight is
 * spoilt. */
bool jc_bridge_build(struct jc_bridge *bridge, struct jc_task *task, const struct jc_rules *rules,
                     const struct jc_cost_field *field, struct jc_flight *flight);

#endif
