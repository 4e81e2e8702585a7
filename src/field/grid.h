/* A box of agg250's cubes at one level, with the cost of crossing each. */
#ifndef JC_FIELD_GRID_H
#define JC_FIELD_GRID_H

#include "field/speed_model.h"
#include "graph/task.h"

#define JC_FAR 1e6f /* The cost from where the march never came. */

enum { JC_BLOCK_EDGE = 4 }; /* Cubes along a block of cards. */

struct jc_grid {
    unsigned level;
    float edge_ly, per_ly;
    struct jc_vector corner;
    int32_t low[3], size[3]; /* In cubes from JC_GRID_ORIGIN. */
    size_t step[3], count;
    struct jc_star_density *density;
    uint8_t *fillers; /* See jc_speed_ly_per_cost(). */
    float *crossing;  /* 0 for a closed cube, which no march enters. */
    float few_boosts; /* In a coarse cube. Fewer are taken one by one. */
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

static inline int32_t jc_grid_place(const struct jc_grid *grid, unsigned axis, float from_corner_ly)
{
    const float cube = from_corner_ly * grid->per_ly, last = (float)(grid->size[axis] - 1);

    return (int32_t)JC_MAX(0, JC_MIN(cube, last));
}

/* The cube that holds the point, or the nearest one. */
static inline size_t jc_grid_cube(const struct jc_grid *grid, struct jc_vector at)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);

    return jc_grid_index(grid, jc_grid_place(grid, 0, offset.x), jc_grid_place(grid, 1, offset.y),
                         jc_grid_place(grid, 2, offset.z));
}

struct jc_box jc_grid_box(const struct jc_grid *grid, int32_t x, int32_t y, int32_t z);

/* Cubes of a grid, from low up to but not including high. */
struct jc_cubes {
    int32_t low[3], high[3];
};

/* In the order of their indices. The span is evaluated at every step. */
#define JC_FOR_EACH_CUBE(span, x, y, z)                              \
    for (int32_t x = (span).low[0]; (x) < (span).high[0]; (x)++)     \
        for (int32_t z = (span).low[2]; (z) < (span).high[2]; (z)++) \
            for (int32_t y = (span).low[1]; (y) < (span).high[1]; (y)++)

static inline struct jc_cubes jc_grid_all(const struct jc_grid *grid)
{
    return (struct jc_cubes){{0}, {grid->size[0], grid->size[1], grid->size[2]}};
}

struct jc_cubes jc_grid_around(const struct jc_grid *grid, struct jc_vector at, float radius_ly);

/* All but the skin. That stays closed, so that every open cube has all its neighbours. */
static inline struct jc_cubes jc_grid_interior(const struct jc_grid *grid)
{
    return (struct jc_cubes){{1, 1, 1}, {grid->size[0] - 1, grid->size[1] - 1, grid->size[2] - 1}};
}

static inline struct jc_cubes jc_cubes_overlap(struct jc_cubes a, struct jc_cubes b)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        a.low[axis] = JC_MAX(a.low[axis], b.low[axis]);
        a.high[axis] = JC_MIN(a.high[axis], b.high[axis]);
    }
    return a;
}

struct jc_extent {
    struct jc_vector low, high;
};

/* Widens it to hold all that is so near to the point. */
void jc_extent_include(struct jc_extent *extent, struct jc_vector at, float across_ly, float up_ly);

/* Only the shape of such a grid, at just that level. */
void jc_grid_lay_out(struct jc_grid *grid, unsigned level, struct jc_extent extent);

/* Makes a closed grid whose interior covers the extent: of that level or, if too many cubes would
 * be needed, a higher one. */
bool jc_grid_init(struct jc_task *task, struct jc_grid *grid, unsigned level,
                  struct jc_extent extent);

/* Reads and prices the open cubes. If there is a coarser grid, those that lie `within` its open
 * ones are opened first. */
bool jc_grid_price(struct jc_task *task, struct jc_grid *grid, const struct jc_speed_model *speed,
                   const struct jc_grid *within);

/* A fine cube's few stars say little about the next jump, which spans its neighbours too. */
struct jc_star_density jc_grid_smoothed(const struct jc_grid *grid, size_t cube);

static inline float jc_grid_boosts(const struct jc_grid *grid, size_t cube)
{
    return grid->density[cube].boosts * grid->edge_ly * grid->edge_ly * grid->edge_ly;
}

/* For a cube at that place of its block, where its card is. */
static inline unsigned jc_block_place(uint32_t x, uint32_t y, uint32_t z)
{
    return (x & 1) | (y & 1) << 1 | (z & 1) << 2 | (x & 2) << 2 | (y & 2) << 3 | (z & 2) << 4;
}

/* Blank cards on failure. */
void jc_block_read(struct jc_task *task, unsigned level, uint64_t block,
                   struct jc_card cards[JC_BLOCK_CARDS]);

#endif
