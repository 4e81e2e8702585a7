#include "route/slope.h"

#include <stdlib.h>

/* The slowest pace, as a share of the range, that interpolation believes in. A cube that is closed
 * or empty would otherwise spoil the good stars next to it. */
static const float SLOWEST_SHARE = 0.25f;

/* In cubes, to either side. */
static const float AIM_STEP = 0.4f;

bool jc_slope_march(struct jc_slope *slope, struct jc_task *task, const struct jc_pace *pace,
                    struct jc_landmarks *landmarks, struct jc_vector start, struct jc_vector goal)
{
    const struct jc_grid *grid = &slope->grid;
    const float slowest =
        pace->fares[JC_BOOST_NONE] * grid->edge_ly / (SLOWEST_SHARE * pace->ranges[JC_BOOST_NONE]);

    slope->goal = goal;
    slope->steepest = slowest;
    slope->cost_per_ly = JC_MIN(grid->crossing[jc_grid_cube(grid, goal)], slowest) / grid->edge_ly;
    slope->costs = jc_march(grid, landmarks, pace, task, goal, start);
    return task->status == JC_OK;
}

void jc_slope_release(struct jc_slope *slope)
{
    jc_grid_release(&slope->grid);
    free(slope->costs);
    slope->costs = NULL;
}

static float mix(float a, float b, float share)
{
    return a + (b - a) * share;
}

/* GCC's and Clang's own vectors, which give the same results on any processor. */
typedef float four __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t four_ints __attribute__((vector_size(sizeof(four))));

static inline four lesser(four a, four b)
{
    four least;

    for (unsigned i = 0; i < 4; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

/* Between the centres of the eight cubes around the point. */
static inline float interpolate(const struct jc_slope *slope, struct jc_vector at)
{
    const struct jc_grid *grid = &slope->grid;
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const four last =
        __builtin_convertvector((four_ints){grid->size[0], grid->size[1], grid->size[2], 2}, four) -
        1.001f;
    const four cubes = lesser(
        -lesser(0.5f - (four){offset.x, offset.y, offset.z} * grid->per_ly, (four){0}), last);
    const four_ints low = __builtin_convertvector(cubes, four_ints);
    const four share = cubes - __builtin_convertvector(low, four);
    const float *a = &slope->costs[jc_grid_index(grid, low[0], low[1], low[2])];
    const float *b = a + grid->step[2], *c = a + grid->step[0], *d = c + grid->step[2];
    const four west = {a[0], a[1], b[0], b[1]}, east = {c[0], c[1], d[0], d[1]};
    four least = lesser(west, east);

    least = lesser(least, (four){least[2], least[3], least[0], least[1]});
    least = lesser(least, (four){least[1], least[0], least[3], least[2]});

    const four from = lesser(west, least + slope->steepest);
    const four face = from + (lesser(east, least + slope->steepest) - from) * share[0];

    return mix(mix(face[0], face[2], share[2]), mix(face[1], face[3], share[2]), share[1]);
}

float jc_slope_cost(const struct jc_slope *slope, struct jc_vector at)
{
    const float near_ly = JC_SOURCE_CUBES * slope->grid.edge_ly, cost = interpolate(slope, at);
    const float square = jc_vector_square(jc_vector_between(at, slope->goal));

    if (square >= near_ly * near_ly)
        return cost;

    /* Interpolation would blunt the point of the cone. */
    const float distance_ly = sqrtf(square);

    return mix(distance_ly * slope->cost_per_ly, cost,
               JC_MAX(0, 1.5f * distance_ly / near_ly - 0.5f));
}

static float fall(const struct jc_slope *slope, struct jc_vector at, struct jc_vector axis)
{
    const float step_ly = slope->grid.edge_ly * AIM_STEP;

    return jc_slope_cost(slope, jc_vector_along(at, axis, -step_ly)) -
           jc_slope_cost(slope, jc_vector_along(at, axis, step_ly));
}

struct jc_vector jc_slope_aim(const struct jc_slope *slope, struct jc_vector at)
{
    const struct jc_vector straight = jc_vector_between(at, slope->goal);

    if (jc_vector_square(straight) < slope->grid.edge_ly * slope->grid.edge_ly)
        return jc_vector_unit(straight);
    return jc_vector_unit((struct jc_vector){fall(slope, at, (struct jc_vector){1, 0, 0}),
                                             fall(slope, at, (struct jc_vector){0, 1, 0}),
                                             fall(slope, at, (struct jc_vector){0, 0, 1})});
}
