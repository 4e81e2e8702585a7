/* The field: the cost that this ship can expect from any point to a goal, as a smooth function of
 * place. It finds the sheets of neutron stars off the plane, and bends around gaps. It is a guess,
 * not a bound. */
#ifndef JC_FIELD_COST_TO_GO_H
#define JC_FIELD_COST_TO_GO_H

#include "field/fast_marching.h"

struct jc_cost_field {
    struct jc_speed_model speed;
    struct jc_vector goal;
    struct jc_grid grid;
    struct jc_real_stars stars;
    float few_boosts; /* Those of a coarse cube with fewer are among the real stars. */

    float *costs;
    jc_four *aims;     /* Downhill from each cube, as x, y and z. */
    float cost_per_ly; /* At the goal. */
    float steepest;    /* The most that the cost may rise within a cube. */
};

/* Works out the last four members from the others. False if the task has failed. */
bool jc_field_march(struct jc_task *task, struct jc_cost_field *field, struct jc_vector start);

float jc_field_cost(const struct jc_cost_field *field, struct jc_vector at);

/* The direction in which the cost falls fastest. */
struct jc_vector jc_field_aim(const struct jc_cost_field *field, struct jc_vector at);

/* The cost from a star that is left that way. */
float jc_field_value(const struct jc_cost_field *field, struct jc_vector at, enum jc_boost boost);

/* The same, but for a real boost star, which the march may have valued itself. */
float jc_field_boost_value(const struct jc_cost_field *field, struct jc_vector at,
                           enum jc_boost boost);

/* About what a plain star's value exceeds the cost by: it is slower than the highway. */
float jc_field_plain_penalty(const struct jc_cost_field *field, struct jc_vector at);

/* The cost from a plain star, given the penalty nearby. */
float jc_field_plain_value(const struct jc_cost_field *field, const struct jc_node *node,
                           float penalty);

/* A real boost star, beyond one jump, that is worth heading for by plain ones; or NULL. Cubes are
 * too coarse to lead a ship of short range to it. */
const struct jc_sparse_boost *jc_field_next_boost(const struct jc_cost_field *field,
                                                  struct jc_vector at);

/* The cost by way of that star. Jumps come whole, so getting there takes half of one more. */
static inline float jc_field_value_via(const struct jc_cost_field *field, struct jc_vector at,
                                       const struct jc_sparse_boost *star)
{
    return jc_sparse_boost_via(star, at) + field->speed.jump_costs[JC_BOOST_NONE] / 2;
}

/* By what share the way there costs more than the fastest highway. Under a pilot's own times
 * a highway may be the slower way, and then there is none. */
static inline float jc_field_delay(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const float cost_per_ly = grid->crossing[jc_grid_cube(grid, at)] * grid->per_ly;

    return fmaxf(0, cost_per_ly / jc_speed_least_cost(&field->speed) - 1);
}

/* In a cubic ly. */
static inline float jc_field_systems(const struct jc_cost_field *field, struct jc_vector at)
{
    return field->grid.density[jc_grid_cube(&field->grid, at)].systems;
}

/* That a bridge between boost stars should have there. */
static inline unsigned jc_field_fillers(const struct jc_cost_field *field, struct jc_vector at)
{
    return field->grid.fillers[jc_grid_cube(&field->grid, at)];
}

#endif
