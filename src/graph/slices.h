/* A sphere of stars, taken a slice at a time from the side that faces a target. One supercharged
 * jump can reach 400,000 systems, and a search that knows its way needs a dozen of them. */
#ifndef JC_GRAPH_SLICES_H
#define JC_GRAPH_SLICES_H

#include "graph/neighbours.h"

struct jc_slices {
    enum jc_table_id table;
    struct jc_sphere sphere;
    struct jc_point target;
    float depth_ly; /* Of the slices so far: 0 at first, and infinite after the last. */
};

/* No star that is still to come is nearer to the target. */
double jc_slices_front_ly(const struct jc_slices *slices);

/* The stars that a search will never want again. */
struct jc_closed_set {
    bool (*is_closed)(const void *context, uint64_t id64);
    const void *context;
    struct jc_visited known; /* Those of which that has been said. */
};

/* Replaces the nodes by those that the rules admit in the next slice, in order of id64. `closed`
 * may be NULL. */
void jc_slices_next(struct jc_task *task, struct jc_slices *slices, struct jc_closed_set *closed,
                    struct jc_nodes *nodes);

#endif
