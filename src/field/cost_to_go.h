/* The jumps that this ship can expect to need from any point to a goal. The field is what finds
 * the sheets of neutron stars off the plane, and bends around gaps. It is a guess, not a bound. */
#ifndef JC_FIELD_COST_TO_GO_H
#define JC_FIELD_COST_TO_GO_H

#include "field/slope.h"

struct jc_cost_field {
    struct jc_pace pace;
    struct jc_slope slope;
    struct jc_landmarks landmarks;
};

/* How much trouble to take. */
struct jc_survey {
    unsigned level;        /* Of the finest cubes, if they fit. */
    float breadth;         /* Of the corridor that they cover; 1 is usual. */
    size_t approach_stars; /* See jc_approach_find(). */
};

/* The field must be released even on failure. */
bool jc_field_build(struct jc_cost_field *field, struct jc_task *task, const struct jc_rules *rules,
                    struct jc_point start, const struct jc_site *goal, struct jc_survey survey);

void jc_field_release(struct jc_cost_field *field);

/* The cost from a star that is left that way. */
float jc_field_value(const struct jc_cost_field *field, struct jc_vector at, enum jc_boost boost);

/* The same, but for a real boost star, which may be an outpost. */
float jc_field_star_value(const struct jc_cost_field *field, struct jc_vector at,
                          enum jc_boost boost);

/* The cost from an ordinary star, given the toll nearby. */
float jc_field_walk_value(const struct jc_cost_field *field, const struct jc_site *site,
                          float toll);

/* About what the value of an ordinary star exceeds the cost by: it is slower than the highway. */
float jc_field_toll(const struct jc_cost_field *field, struct jc_vector at);

struct jc_terrain {
    float systems;   /* In a cubic ly. */
    unsigned stones; /* That a bridge between boost stars should have. */
};

static inline struct jc_terrain jc_field_terrain(const struct jc_cost_field *field,
                                                 struct jc_vector at)
{
    const struct jc_grid *grid = &field->slope.grid;
    const size_t cube = jc_grid_cube(grid, at);

    return (struct jc_terrain){grid->density[cube].systems, grid->stones[cube]};
}

#endif
