/* A box of agg250's cubes at one level, with the jumps that it takes to cross each, and the jumps
 * from each to one point, found by fast marching. */
#ifndef JC_ROUTE_GRID_H
#define JC_ROUTE_GRID_H

#include "flight/task.h"
#include "route/pace.h"

#define JC_FAR 1e6f /* The jumps from where the march never came. */

struct jc_grid {
    unsigned level;
    float edge_ly;
    struct jc_vector corner;
    int32_t low[3], size[3]; /* In cubes from JC_GRID_ORIGIN, and in whole blocks of cards. */
    size_t step[3], count;
    struct jc_density *density;
    uint8_t *stones; /* See jc_pace_stride(). */
    float *crossing; /* 0 for a closed cube, which no march enters. */
};

static inline size_t jc_grid_index(const struct jc_grid *grid, int32_t x, int32_t y, int32_t z)
{
    return (size_t)x * grid->step[0] + (size_t)y + (size_t)z * grid->step[2];
}

static inline struct jc_vector jc_grid_centre(const struct jc_grid *grid, int32_t x, int32_t y,
                                              int32_t z)
{
    return jc_vector_along(grid->corner,
                           (struct jc_vector){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f},
                           grid->edge_ly);
}

/* The cube that holds the point, or the nearest one. */
size_t jc_grid_cube(const struct jc_grid *grid, struct jc_vector at);

/* Lays out a grid that covers the box with a cube to spare, and allocates nothing. */
void jc_grid_init(struct jc_grid *grid, unsigned level, struct jc_vector low,
                  struct jc_vector high);

/* Reads and prices the cubes that lie in an open cube of `within`, which is coarser, or else all.
 */
bool jc_grid_survey(struct jc_grid *grid, struct jc_task *task, const struct jc_rules *rules,
                    const struct jc_pace *pace, const struct jc_grid *within);

enum { JC_SOURCE_CUBES = 2 }; /* This near to a march's source, jumps go by straight distance. */

/* The jumps from each cube's centre to the source, for the caller to free. NULL on failure. */
float *jc_grid_march(const struct jc_grid *grid, struct jc_task *task, struct jc_vector source);

void jc_grid_release(struct jc_grid *grid);

#endif
