/* Fast marching: the cost from every cube of a grid, and from every outpost, to one point. */
#ifndef JC_FIELD_FAST_MARCHING_H
#define JC_FIELD_FAST_MARCHING_H

#include "field/goal_search.h"
#include "field/sparse_boosts.h"

/* The real stars that a march takes into account. A zeroed one has none. */
struct jc_landmarks {
    struct jc_outposts outposts;
    struct jc_approach approach;
};

enum { JC_SOURCE_CUBES = 2 }; /* This near to the source, costs go by straight distance. */

/* Returns the costs from the cubes' centres, for the caller to free, or NULL on failure. It stops
 * some way past `far_end`. */
float *jc_march(const struct jc_grid *grid, struct jc_landmarks *landmarks,
                const struct jc_pace *pace, struct jc_task *task, struct jc_vector source,
                struct jc_vector far_end);

#endif
