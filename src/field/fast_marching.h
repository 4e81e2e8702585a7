/* The cost from every cube of a grid, and from every sparse boost star, to one point. */
#ifndef JC_FIELD_FAST_MARCHING_H
#define JC_FIELD_FAST_MARCHING_H

#include "field/goal_search.h"
#include "field/sparse_boosts.h"

/* What a march knows besides densities. A zeroed one is nothing. */
struct jc_real_stars {
    struct jc_sparse_boosts sparse;
    struct jc_goal_search near_goal;
};

/* Returns the costs from the cubes' centres, or NULL on failure. It stops some way past the start.
 */
float *jc_fast_march(struct jc_task *task, const struct jc_grid *grid, struct jc_real_stars *stars,
                     const struct jc_speed_model *speed, struct jc_vector start,
                     struct jc_vector goal);

#endif
