#include "field/corridor.h"

#include <stdlib.h>

#include "field/slope.h"

/* Nearly all stars lie within this of the galactic plane. */
static const float DISC_LY = 1400;

/* How far a detour may stray from the straight line: a share of its length, and some ly. */
static const float STRAY_SHARE = 0.15f;
static const float STRAY_LY = 2500;

/* The corridor's radius in cubes. Where boost stars are sparse, the coarse march knows less. */
static const float RADIUS = 1.6f;
static const float SPARSE_RADIUS = 3.5f;
static const float HEIGHT = 1.6f;

static void include(struct jc_extent *extent, struct jc_vector at, float across_ly, float up_ly)
{
    extent->low = (struct jc_vector){JC_MIN(extent->low.x, at.x - across_ly),
                                     JC_MIN(extent->low.y, at.y - up_ly),
                                     JC_MIN(extent->low.z, at.z - across_ly)};
    extent->high = (struct jc_vector){JC_MAX(extent->high.x, at.x + across_ly),
                                      JC_MAX(extent->high.y, at.y + up_ly),
                                      JC_MAX(extent->high.z, at.z + across_ly)};
}

static float distance_to_segment(struct jc_vector at, struct jc_vector from, struct jc_vector to)
{
    const struct jc_vector aim = jc_vector_unit(jc_vector_between(from, to)),
                           offset = jc_vector_between(from, at);
    const float along = offset.x * aim.x + offset.y * aim.y + offset.z * aim.z,
                length = jc_vector_distance(from, to);

    return jc_vector_distance(at, jc_vector_along(from, aim, JC_MAX(0, JC_MIN(along, length))));
}

/* Opens all the space that a detour might take. */
static bool open_domain(struct jc_grid *grid, struct jc_task *task, struct jc_vector start,
                        struct jc_vector goal, unsigned level, float breadth)
{
    const float distance_ly = jc_vector_distance(start, goal);
    const float stray_ly =
        breadth * JC_MIN(distance_ly + 500, STRAY_SHARE * distance_ly + STRAY_LY);
    struct jc_extent extent = {start, start};

    include(&extent, start, stray_ly, 500);
    include(&extent, goal, stray_ly, 500);
    extent.low.y = JC_MIN(extent.low.y, JC_MAX(-DISC_LY * breadth, extent.low.y - stray_ly));
    extent.high.y = JC_MAX(extent.high.y, JC_MIN(DISC_LY * breadth, extent.high.y + stray_ly));
    if (!jc_grid_init(grid, task, level, extent))
        return false;

    const struct jc_cubes inner = jc_grid_interior(grid);

    for (int32_t x = inner.low[0]; x < inner.high[0]; x++) {
        for (int32_t z = inner.low[2]; z < inner.high[2]; z++) {
            struct jc_vector at = jc_grid_centre(grid, x, 0, z);

            at.y = start.y = goal.y = 0;
            if (distance_to_segment(at, start, goal) <= stray_ly + grid->edge_ly)
                for (int32_t y = inner.low[1]; y < inner.high[1]; y++)
                    grid->crossing[jc_grid_index(grid, x, y, z)] = 1;
        }
    }
    return true;
}

/* Half a cube down the slope or, if that does not lead down, the centre of the best cube nearby. */
static struct jc_vector descend(const struct jc_slope *slope, struct jc_vector at)
{
    const struct jc_grid *grid = &slope->grid;
    const struct jc_cubes span = jc_grid_around(grid, at, grid->edge_ly);
    struct jc_vector next = jc_vector_along(at, jc_slope_aim(slope, at), grid->edge_ly / 2);
    float least = INFINITY;

    if (jc_slope_cost(slope, next) <
        jc_slope_cost(slope, at) - grid->crossing[jc_grid_cube(grid, at)] / 8)
        return next;
    JC_FOR_EACH_CUBE (span, x, y, z) {
        if (slope->costs[jc_grid_index(grid, x, y, z)] < least) {
            least = slope->costs[jc_grid_index(grid, x, y, z)];
            next = jc_grid_centre(grid, x, y, z);
        }
    }
    return next;
}

static void widen(const struct jc_grid *grid, struct jc_vector at, float breadth, float *marks,
                  struct jc_extent *extent)
{
    const bool is_sparse = jc_grid_crowding(grid, jc_grid_cube(grid, at)) < 2;
    const float radius_ly = breadth * grid->edge_ly * (is_sparse ? SPARSE_RADIUS : RADIUS);
    const struct jc_cubes span = jc_grid_around(grid, at, radius_ly);

    JC_FOR_EACH_CUBE (span, x, y, z) {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const struct jc_vector centre = jc_grid_centre(grid, x, y, z);

        if (marks[cube] == 0 && grid->crossing[cube] != 0 &&
            jc_vector_distance(centre, at) <= radius_ly &&
            fabsf(centre.y - at.y) <= breadth * HEIGHT * grid->edge_ly) {
            marks[cube] = 1;
            include(extent, centre, 0.49f * grid->edge_ly, 0.49f * grid->edge_ly);
        }
    }
}

static void narrow(struct jc_slope *slope, struct jc_task *task, struct jc_vector at, float breadth,
                   struct jc_extent *extent)
{
    struct jc_grid *grid = &slope->grid;
    float *marks = jc_task_alloc(task, grid->count, sizeof *marks);

    if (marks == NULL)
        return;
    *extent = (struct jc_extent){at, at};
    for (int32_t steps = 8 * (grid->size[0] + grid->size[1] + grid->size[2]); steps > 0; steps--) {
        widen(grid, at, breadth, marks, extent);
        if (jc_vector_distance(at, slope->goal) < grid->edge_ly)
            break;
        at = descend(slope, at);
    }
    widen(grid, slope->goal, breadth, marks, extent);
    free(grid->crossing);
    grid->crossing = marks;
}

bool jc_corridor_find(struct jc_grid *coarse, struct jc_extent *extent, struct jc_task *task,
                      const struct jc_rules *rules, const struct jc_pace *pace,
                      struct jc_vector start, struct jc_vector goal, unsigned level, float breadth)
{
    struct jc_slope slope = {0};

    if (open_domain(&slope.grid, task, start, goal, level, breadth) &&
        jc_grid_survey(&slope.grid, task, rules, pace, NULL) &&
        jc_slope_march(&slope, task, pace, &(struct jc_landmarks){0}, start, goal))
        narrow(&slope, task, start, breadth, extent);
    *coarse = slope.grid;
    slope.grid = (struct jc_grid){0};
    jc_slope_release(&slope);
    return task->status == JC_OK;
}
