/* Building a field. A march over coarse cubes shows roughly where a good route lies, and only the
 * corridor around that is worth a march at full resolution. */
#ifndef JC_FIELD_CORRIDOR_H
#define JC_FIELD_CORRIDOR_H

#include "field/cost_to_go.h"

struct jc_field_config {
    unsigned level;        /* Of the finest cubes, if they fit: 0 for 250 ly, 1 for 500. */
    float breadth;         /* Of the corridor; 1 is usual. */
    size_t goal_stars;     /* For the search from the goal. */
    float boosts_per_jump; /* To take one by one, for each jump lost to their scarcity. */
};

/* False if the task has failed. */
bool jc_field_build(struct jc_task *task, struct jc_cost_field *field, struct jc_point start,
                    const struct jc_node *goal, struct jc_field_config config);

/* The second half of that, for a field that has its speed and goal: the march through the open
 * cubes of a corridor, which all lie in the extent. */
bool jc_field_build_within(struct jc_task *task, struct jc_cost_field *field,
                           const struct jc_grid *corridor, struct jc_extent extent,
                           struct jc_vector start, const struct jc_node *goal,
                           struct jc_field_config config);

#endif
