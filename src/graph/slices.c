#include "graph/slices.h"

#include "graph/id_sort.h"

enum {
    FIRST_DEPTH_LY = 8,
    FEWEST_STARS = 12, /* A thinner slice is not worth coming back for the next. */
    FEW_STARS = 32,    /* A sphere with no more is taken whole. */
    SCAN_WORK = 4,
};

static const float DEPTH_GROWTH = 2.5f;

double jc_slices_front_ly(const struct jc_slices *slices)
{
    const struct jc_sphere sphere = slices->sphere;

    return fmax(0, jc_distance_ly(sphere.centre, slices->target) - sphere.radius_ly) +
           slices->depth_ly;
}

/* Integers decide which slice a star is in, so it is in exactly one. */
static int64_t front_sq(const struct jc_slices *slices)
{
    if (isinf(slices->depth_ly))
        return INT64_MAX;
    return slices->depth_ly > 0 ? jc_radius_sq(jc_slices_front_ly(slices)) : -1;
}

/* Adds the stars down to that depth. False, with the depth as it was, if they are too many. */
static bool deepen(struct jc_task *task, struct jc_slices *slices, float depth_ly,
                   uint32_t most_stars, struct jc_closed_set *closed, struct jc_nodes *nodes)
{
    const struct jc_slices deeper = {slices->table, slices->sphere, slices->target, depth_ly};
    const int64_t near_sq = front_sq(slices), far_sq = front_sq(&deeper);
    const int64_t radius_sq = jc_radius_sq(slices->sphere.radius_ly) + 1;
    const uint64_t last_work = task->work + SCAN_WORK + most_stars;
    struct jc_neighbours near;
    struct jc_node node;

    (void)jc_task_spend(task, SCAN_WORK);
    jc_neighbours_in_cap(
        &near, task, slices->table,
        jc_cap_towards(slices->sphere, slices->target, jc_slices_front_ly(&deeper)));
    near.visited = closed != NULL ? &closed->known : NULL;
    while (task->work <= last_work && jc_neighbours_next(&near)) {
        const int64_t to_go_sq = jc_distance_sq(jc_neighbour_at(&near), slices->target);

        if (to_go_sq <= near_sq || to_go_sq > far_sq ||
            jc_distance_sq(jc_neighbour_at(&near), slices->sphere.centre) > radius_sq)
            continue;
        if (closed != NULL && closed->is_closed(closed->context, jc_neighbour_id64(&near)))
            jc_visit(near.page, near.slot);
        else if (jc_task_spend(task, 1) && jc_neighbour_admit(&near, &node))
            (void)JC_TASK_PUSH(task, nodes, node);
    }
    if (task->work <= last_work)
        *slices = deeper;
    return task->work <= last_work;
}

void jc_slices_next(struct jc_task *task, struct jc_slices *slices, struct jc_closed_set *closed,
                    struct jc_nodes *nodes)
{
    nodes->count = 0;
    if (slices->depth_ly == 0 && !deepen(task, slices, INFINITY, FEW_STARS, closed, nodes))
        nodes->count = 0;
    while (nodes->count < FEWEST_STARS && isfinite(slices->depth_ly) && jc_task_goes_on(task)) {
        const float depth_ly = fmaxf(FIRST_DEPTH_LY, DEPTH_GROWTH * slices->depth_ly);

        deepen(task, slices, depth_ly < slices->sphere.radius_ly ? depth_ly : INFINITY, UINT32_MAX,
               closed, nodes);
    }
    jc_sort_by_id64(task, nodes->items, nodes->count, sizeof *nodes->items);
}
