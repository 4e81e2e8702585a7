/* A sphere of stars, taken a slice at a time from the side that faces a target. One supercharged
 * jump can reach 400,000 systems, and a search that knows its way needs a dozen of them. */
#ifndef JC_GRAPH_SLICES_H
#define JC_GRAPH_SLICES_H

#include "graph/neighbours.h"
#include "graph/trial.h"
#include "graph/visited.h"

/* Holds the part of the sphere that is within that distance of the target. */
struct jc_lens jc_lens_towards(struct jc_sphere sphere, struct jc_point target, double within_ly);

struct jc_slicing {
    enum jc_table_id table;
    struct jc_sphere sphere;
    struct jc_point target;
    float depth_ly; /* Of the slices so far: 0 at first, and infinite after the last. */
};

/* No star that is still to come is nearer to the target. */
double jc_slicing_front_ly(const struct jc_slicing *slicing);

/* Leaves out the stars that a search will never want again. */
struct jc_skipper {
    bool (*is_done)(const void *context, uint64_t id64);
    const void *context;
    struct jc_checklist done;
};

/* Replaces the sites by those that the rules admit in the next slice, in order of id64. The skipper
 * may be NULL. */
void jc_slicing_next(struct jc_slicing *slicing, struct jc_trial *trial, struct jc_skipper *skipper,
                     struct jc_sites *sites);

#endif
