#include "field/corridor.h"

enum { FINE_LEVEL_MAX = 6 };

static float distance_to_segment(struct jc_vector at, struct jc_vector from, struct jc_vector to)
{
    const struct jc_vector aim = jc_vector_unit(jc_vector_between(from, to)),
                           offset = jc_vector_between(from, at);
    const float along = offset.x * aim.x + offset.y * aim.y + offset.z * aim.z,
                length = jc_vector_distance(from, to);

    return jc_vector_distance(at, jc_vector_along(from, aim, JC_MAX(0, JC_MIN(along, length))));
}

/* Opens all the space that a detour might take. */
static bool open_domain(struct jc_task *task, struct jc_grid *grid, struct jc_vector start,
                        struct jc_vector goal, unsigned level, float breadth)
{
    const float distance_ly = jc_vector_distance(start, goal);
    const float stray_ly =
        breadth * JC_MIN(distance_ly + JC_NEAR_ENDS_LY, JC_STRAY_SHARE * distance_ly + JC_STRAY_LY);
    struct jc_extent extent = {start, start};

    jc_extent_include(&extent, start, stray_ly, JC_NEAR_ENDS_LY);
    jc_extent_include(&extent, goal, stray_ly, JC_NEAR_ENDS_LY);
    extent.low.y = JC_MIN(extent.low.y, JC_MAX(-JC_DISC_LY * breadth, extent.low.y - stray_ly));
    extent.high.y = JC_MAX(extent.high.y, JC_MIN(JC_DISC_LY * breadth, extent.high.y + stray_ly));
    if (!jc_grid_init(task, grid, level, extent))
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
static struct jc_vector descend(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const struct jc_cubes span = jc_grid_around(grid, at, grid->edge_ly);
    struct jc_vector next = jc_vector_along(at, jc_field_aim(field, at), grid->edge_ly / 2);
    float least = INFINITY;

    if (jc_field_cost(field, next) <
        jc_field_cost(field, at) - grid->crossing[jc_grid_cube(grid, at)] / 8)
        return next;
    JC_FOR_EACH_CUBE (span, x, y, z) {
        if (field->costs[jc_grid_index(grid, x, y, z)] < least) {
            least = field->costs[jc_grid_index(grid, x, y, z)];
            next = jc_grid_centre(grid, x, y, z);
        }
    }
    return next;
}

/* The slower the way, the likelier that a better one lies far to the side. */
static void widen(const struct jc_cost_field *field, struct jc_vector at, float most_breadth,
                  float widest_ly, float *is_open, struct jc_extent *extent)
{
    const struct jc_grid *grid = &field->grid;
    const bool is_sparse = jc_grid_boosts(grid, jc_grid_cube(grid, at)) < 2 * JC_SPARSE_BOOSTS;
    const float breadth =
        JC_MIN(most_breadth, JC_HIGHWAY_BREADTH + JC_BREADTH_PER_DELAY * jc_field_delay(field, at));
    const float cubes = breadth * (is_sparse ? JC_SPARSE_CORRIDOR_CUBES : JC_CORRIDOR_CUBES);
    const float radius_ly = JC_MIN(cubes * grid->edge_ly, widest_ly);
    const struct jc_cubes span = jc_grid_around(grid, at, radius_ly);

    JC_FOR_EACH_CUBE (span, x, y, z) {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const struct jc_vector centre = jc_grid_centre(grid, x, y, z);

        if (is_open[cube] == 0 && grid->crossing[cube] != 0 &&
            jc_vector_distance(centre, at) <= radius_ly &&
            fabsf(centre.y - at.y) <= breadth * JC_CORRIDOR_CUBES * grid->edge_ly) {
            is_open[cube] = 1;
            jc_extent_include(extent, centre, 0.49f * grid->edge_ly, 0.49f * grid->edge_ly);
        }
    }
}

/* Closes all cubes but those near the best way, and widens the extent to the rest. */
static void narrow(struct jc_task *task, struct jc_cost_field *field, struct jc_vector at,
                   float breadth, struct jc_extent *extent)
{
    struct jc_grid *grid = &field->grid;
    const float widest_ly = JC_SHORT_CORRIDOR_CUBES * grid->edge_ly +
                            JC_CORRIDOR_SHARE * jc_vector_distance(at, field->goal);
    float *is_open = jc_task_alloc(task, grid->count, sizeof *is_open);

    if (is_open == NULL)
        return;
    for (int32_t steps = 8 * (grid->size[0] + grid->size[1] + grid->size[2]); steps > 0; steps--) {
        widen(field, at, breadth, widest_ly, is_open, extent);
        if (jc_vector_distance(at, field->goal) < grid->edge_ly)
            break;
        at = descend(field, at);
    }
    widen(field, field->goal, breadth, widest_ly, is_open, extent);
    grid->crossing = is_open;
}

bool jc_field_build_within(struct jc_task *task, struct jc_cost_field *field,
                           const struct jc_grid *corridor, struct jc_extent extent,
                           struct jc_vector start, const struct jc_node *goal,
                           struct jc_field_config config)
{
    field->few_boosts = corridor->few_boosts;
    if (!jc_grid_init(task, &field->grid, config.level, extent) ||
        !jc_grid_price(task, &field->grid, &field->speed, corridor))
        return false;
    jc_sparse_boosts_gather(task, &field->stars.sparse, corridor, &field->speed, extent);
    jc_goal_search_run(task, &field->stars.near_goal, goal, config.goal_stars);
    return jc_field_march(task, field, start);
}

bool jc_field_build(struct jc_task *task, struct jc_cost_field *field, struct jc_point start,
                    const struct jc_node *goal, struct jc_field_config config)
{
    const struct jc_vector from = jc_vector_of(start);
    struct jc_cost_field coarse = {jc_speed_model_of(task->rules), .goal = jc_vector_of(goal->at)};
    struct jc_extent extent = {from, from};

    *field = coarse;

    /* A cube that one jump clears is finer than the field can mean anything. */
    while (config.level < FINE_LEVEL_MAX &&
           jc_ly(JC_CUBE_UNITS / 2 << config.level) < field->speed.ranges[JC_BOOST_NONE])
        config.level++;
    if (!open_domain(task, &coarse.grid, from, field->goal,
                     JC_MAX(JC_COARSE_LEVEL, config.level + 1), config.breadth) ||
        !jc_grid_price(task, &coarse.grid, &field->speed, NULL) ||
        !jc_field_march(task, &coarse, from))
        return false;

    const float fastest =
        jc_vector_distance(from, field->goal) * jc_speed_least_cost(&field->speed);
    const float lost_jumps = JC_MIN(jc_field_cost(&coarse, from) - fastest, JC_MOST_LOST_JUMPS);

    narrow(task, &coarse, from, config.breadth, &extent);
    coarse.grid.few_boosts =
        jc_sparse_boosts_limit(&coarse.grid, &field->speed, config.boosts_per_jump * lost_jumps);
    return jc_field_build_within(task, field, &coarse.grid, extent, from, goal, config);
}
