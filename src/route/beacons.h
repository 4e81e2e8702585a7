/* Where boost stars are rare, a route lives on a few lucky chains of them, which no density can
 * show. There the field takes the real stars into account, and calls them beacons. */
#ifndef JC_ROUTE_BEACONS_H
#define JC_ROUTE_BEACONS_H

#include "route/grid.h"

struct jc_beacon {
    struct jc_vector at;
    float value;       /* The cost from there, once the march has found it. */
    float cost_per_ly; /* Of walking nearby. */
    uint32_t boost;
    uint64_t id64;
};

/* A zeroed one has none. */
struct jc_beacons {
    struct jc_grid bins; /* Only its layout. */
    uint32_t *firsts;    /* Of each bin's beacons, and one more for the end. */
    JC_ARRAY(struct jc_beacon) all;
};

/* Collects them from the open cubes of the coarse grid that are sparse. */
bool jc_beacons_gather(struct jc_beacons *beacons, struct jc_task *task, const struct jc_rules *rules,
                       const struct jc_grid *coarse);

/* NULL if there is none at that point. */
const struct jc_beacon *jc_beacons_at(const struct jc_beacons *beacons, struct jc_vector at);

void jc_beacons_release(struct jc_beacons *beacons);

#endif
