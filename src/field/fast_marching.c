#include "field/fast_marching.h"

#include <stdlib.h>

#include "graph/bucket_queue.h"

/* The march goes on until costs are this many times that of the far end, and so much more. */
static const float OVERRUN_SHARE = 1.1f;
static const float OVERRUN = 10;

/* Stones come whole, so on average a gap takes this much more than its length. */
static const float ROUNDING = 0.5f;

/* The most stones between two outposts. */
static const float LINK_STONES = 12;

/* For the time that the fastest cube takes to cross. */
static const float BUCKETS = 4;

/* An item is a cube, or the number of cubes plus an outpost. */
struct march {
    const struct jc_grid *grid;
    struct jc_outposts *outposts;
    const struct jc_pace *pace;
    struct jc_task *task;
    float *costs;
    struct jc_ring front;
};

static void lower_cube(struct march *march, size_t cube, float cost)
{
    if (cost < march->costs[cube]) {
        march->costs[cube] = cost;
        jc_ring_push(&march->front, cost, (uint32_t)cube);
    }
}

static void lower_outpost(struct march *march, uint32_t number, float value)
{
    struct jc_outpost *outpost = &march->outposts->all.items[number];

    if (value < outpost->value) {
        outpost->value = value;
        jc_ring_push(&march->front, value, (uint32_t)march->grid->count + number);
    }
}

/* The eikonal equation, from the nearer neighbour on each axis. */
static float arrival(const struct jc_grid *grid, const float *costs, size_t cube)
{
    const float x = JC_MIN(costs[cube - grid->step[0]], costs[cube + grid->step[0]]);
    const float y = JC_MIN(costs[cube - 1], costs[cube + 1]);
    const float z = JC_MIN(costs[cube - grid->step[2]], costs[cube + grid->step[2]]);
    const float lesser = JC_MIN(x, y), greater = JC_MAX(x, y), least = JC_MIN(lesser, z);
    const float b = JC_MAX(lesser, JC_MIN(greater, z)) - least, c = JC_MAX(greater, z) - least;
    const float cost = grid->crossing[cube];

    if (cost <= b)
        return least + cost;

    const float by_two = (b + sqrtf(2 * cost * cost - b * b)) / 2;

    if (by_two <= c)
        return least + by_two;
    return least +
           (b + c + sqrtf(JC_MAX(0, (b + c) * (b + c) - 3 * (b * b + c * c - cost * cost)))) / 3;
}

/* Lets the cubes near a point walk straight to it. */
static void lower_around(struct march *march, struct jc_vector at, float cost, float radius_cubes)
{
    const struct jc_grid *grid = march->grid;
    const float radius_ly = radius_cubes * grid->edge_ly,
                crossing = grid->crossing[jc_grid_cube(grid, at)];
    const struct jc_cubes span = jc_grid_around(grid, at, radius_ly);

    JC_FOR_EACH_CUBE (span, x, y, z) {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const float distance_ly = jc_vector_distance(jc_grid_centre(grid, x, y, z), at);

        if (distance_ly <= radius_ly && grid->crossing[cube] != 0)
            lower_cube(march, cube,
                       cost + distance_ly / grid->edge_ly * JC_MAX(crossing, grid->crossing[cube]));
    }
}

/* Lets the outposts near a point jump, and then walk, straight to it. */
static void lower_outposts_around(struct march *march, struct jc_vector at, float cost,
                                  float cost_per_ly)
{
    const struct jc_outposts *outposts = march->outposts;
    const struct jc_pace *pace = march->pace;
    const float fare = pace->fares[JC_BOOST_NONE];
    const float radius_ly =
        pace->ranges[pace->star_boost] + LINK_STONES * pace->ranges[JC_BOOST_NONE] * 0.8f;
    const struct jc_cubes span = jc_grid_around(&outposts->bins, at, radius_ly);

    for (int32_t x = span.low[0]; x < span.high[0]; x++) {
        for (int32_t z = span.low[2]; z < span.high[2]; z++) {
            const uint32_t *column = &outposts->firsts[jc_grid_index(&outposts->bins, x, 0, z)];

            for (uint32_t i = column[span.low[1]]; i < column[span.high[1]]; i++) {
                const struct jc_outpost *outpost = &outposts->all.items[i];
                const float square = jc_vector_square(jc_vector_between(at, outpost->at));

                if (outpost->value <= cost || square > radius_ly * radius_ly)
                    continue;

                const float gap_ly = sqrtf(square) - pace->ranges[outpost->boost];
                const float walk =
                    gap_ly * (cost_per_ly + outpost->cost_per_ly) / 2 + ROUNDING * fare;

                lower_outpost(march, i,
                              cost + pace->fares[outpost->boost] +
                                  (gap_ly > 0 ? JC_MAX(walk, fare) : 0));
            }
        }
    }
}

/* An outpost beyond the sight of any other jumps to wherever the cubes are best. */
static void jump_to_cubes(struct march *march, uint32_t number)
{
    const struct jc_grid *grid = march->grid;
    const struct jc_outpost *outpost = &march->outposts->all.items[number];
    const float reach_ly = march->pace->ranges[outpost->boost];
    const struct jc_cubes span = jc_grid_around(grid, outpost->at, reach_ly);
    float least = JC_FAR;

    JC_FOR_EACH_CUBE (span, x, y, z) {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const float gap_ly =
            jc_vector_distance(jc_grid_centre(grid, x, y, z), outpost->at) - reach_ly;
        const float cost = march->costs[cube] + JC_MAX(gap_ly, 0) * outpost->cost_per_ly;

        least = JC_MIN(least, cost);
    }
    lower_outpost(march, number, least + march->pace->fares[outpost->boost]);
}

static void settle_cube(struct march *march, size_t cube)
{
    const struct jc_grid *grid = march->grid;
    const float *costs = march->costs;

    for (unsigned side = 0; side < 6; side++) {
        const size_t next = side & 1 ? cube + grid->step[side / 2] : cube - grid->step[side / 2];

        if (costs[next] > costs[cube] && grid->crossing[next] != 0)
            lower_cube(march, next, arrival(grid, costs, next));
    }
}

/* Outposts wait in a list for each cube, and look around when the march comes to it. */
static uint32_t *list_outposts(struct march *march)
{
    const struct jc_grid *grid = march->grid;
    uint32_t *nexts =
        jc_task_alloc(march->task, grid->count + march->outposts->all.count, sizeof *nexts);

    for (uint32_t i = 0; nexts != NULL && i < march->outposts->all.count; i++) {
        struct jc_outpost *outpost = &march->outposts->all.items[i];
        const size_t cube = jc_grid_cube(grid, outpost->at);

        outpost->cost_per_ly = jc_pace_walk_cost(march->pace, jc_grid_smoothed(grid, cube).systems);
        nexts[grid->count + i] = nexts[cube];
        nexts[cube] = (uint32_t)grid->count + i;
    }
    return nexts;
}

static void settle(struct march *march, uint32_t item, float cost, uint32_t *nexts)
{
    const uint32_t cubes = (uint32_t)march->grid->count;

    if (item >= cubes) {
        const struct jc_outpost *outpost = &march->outposts->all.items[item - cubes];

        if (cost > outpost->value)
            return;
        lower_around(march, outpost->at, cost, 1);
        lower_outposts_around(march, outpost->at, cost, outpost->cost_per_ly);
    } else if (cost <= march->costs[item]) {
        settle_cube(march, item);
        for (; nexts != NULL && nexts[item] != 0; nexts[item] = nexts[nexts[item]])
            jump_to_cubes(march, nexts[item] - cubes);
    }
}

static void start_from(struct march *march, const struct jc_approach *approach)
{
    const struct jc_grid *grid = march->grid;

    for (size_t i = 0; i < approach->stars.count; i++) {
        const struct jc_vector at = jc_vector_of(approach->stars.items[i].at);
        const float cost =
            (float)approach->stars.items[i].jumps * march->pace->fares[JC_BOOST_NONE];
        const float systems = grid->density[jc_grid_cube(grid, at)].systems;

        lower_around(march, at, cost, 0.87f);
        if (march->outposts->all.count > 0)
            lower_outposts_around(march, at, cost, jc_pace_walk_cost(march->pace, systems));
    }
}

float *jc_march(const struct jc_grid *grid, struct jc_landmarks *landmarks,
                const struct jc_pace *pace, struct jc_task *task, struct jc_vector source,
                struct jc_vector far_end)
{
    struct march march = {
        grid,
        &landmarks->outposts,
        pace,
        task,
        .costs = jc_task_alloc(task, grid->count, sizeof(float)),
        .front = {task, .buckets_per_cost = BUCKETS * pace->ranges[pace->star_boost] /
                                            (pace->fares[pace->star_boost] * grid->edge_ly)}};
    const size_t last = jc_grid_cube(grid, far_end);
    uint32_t *nexts = NULL;

    if (march.costs == NULL)
        return NULL;
    for (size_t cube = 0; cube < grid->count; cube++)
        march.costs[cube] = JC_FAR;
    lower_around(&march, source, 0, JC_SOURCE_CUBES);
    if (landmarks->outposts.all.count > 0)
        nexts = list_outposts(&march);
    start_from(&march, &landmarks->approach);
    for (struct jc_ring_entry next; jc_ring_pop(&march.front, &next) &&
                                    next.cost < march.costs[last] * OVERRUN_SHARE + OVERRUN;)
        settle(&march, next.item, next.cost, nexts);
    free(nexts);
    free(march.front.entries.items);
    return march.costs;
}
