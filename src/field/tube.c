#include "field/tube.h"

/* Opens the cubes so near to the path and no others, and counts their boost stars. */
static float open_around(struct jc_grid *tube, const struct jc_path *path, float radius_ly)
{
    float boosts = 0;

    memset(tube->crossing, 0, tube->count * sizeof *tube->crossing);
    for (size_t i = 0; i < path->count; i++) {
        const struct jc_vector at = jc_vector_of(path->items[i].node.at);
        const struct jc_cubes span =
            jc_cubes_overlap(jc_grid_interior(tube), jc_grid_around(tube, at, radius_ly));

        JC_FOR_EACH_CUBE (span, x, y, z) {
            const size_t cube = jc_grid_index(tube, x, y, z);

            if (tube->crossing[cube] == 0 &&
                jc_vector_distance(jc_grid_centre(tube, x, y, z), at) <= radius_ly) {
                tube->crossing[cube] = 1;
                boosts += jc_grid_boosts(tube, cube);
            }
        }
    }
    return boosts;
}

/* As wide as its boost stars allow. It needs the finest cubes, and so a short enough range. */
static bool open_tube(struct jc_task *task, struct jc_grid *tube, const struct jc_path *path,
                      const struct jc_speed_model *speed, struct jc_extent *extent)
{
    const float boosted_ly = speed->ranges[speed->star_boost];
    float radius_ly = JC_WIDEST_TUBE_LY + 2 * boosted_ly;

    for (size_t i = 0; i < path->count; i++)
        jc_extent_include(extent, jc_vector_of(path->items[i].node.at), radius_ly, radius_ly);
    jc_grid_lay_out(tube, 0, *extent);
    if (tube->count > JC_TUBE_CUBES_MAX || speed->ranges[JC_BOOST_NONE] > tube->edge_ly / 2 ||
        !jc_grid_init(task, tube, 0, *extent))
        return false;
    open_around(tube, path, radius_ly);
    if (!jc_grid_price(task, tube, speed, NULL))
        return false;
    while (radius_ly >= JC_NARROWEST_TUBE_LY + boosted_ly / 2) {
        if (open_around(tube, path, radius_ly) <= JC_TUBE_BOOSTS)
            return true;
        radius_ly *= JC_TUBE_NARROWING;
    }
    return false;
}

bool jc_field_build_tube(struct jc_task *task, struct jc_cost_field *field,
                         const struct jc_path *path, struct jc_field_config config)
{
    const struct jc_node *goal = &path->items[path->count - 1].node;
    const struct jc_vector from = jc_vector_of(path->items[0].node.at);
    const size_t mark = task->allocations.count;
    struct jc_extent extent = {from, from};
    struct jc_grid tube;

    *field = (struct jc_cost_field){jc_speed_model_of(task->rules), .goal = jc_vector_of(goal->at)};
    if (field->speed.star_boost == JC_BOOST_NONE ||
        !open_tube(task, &tube, path, &field->speed, &extent)) {
        jc_task_free_since(task, mark);
        return false;
    }
    tube.few_boosts = JC_FAR;
    return jc_field_build_within(task, field, &tube, extent, from, goal, config);
}
