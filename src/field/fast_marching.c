#include "field/fast_marching.h"

#include "graph/bucket_queue.h"

static const float HALF_DIAGONAL = 0.87f; /* Of a cube. */

/* Four of the sparse boost stars, by column, for link_boosts_to(). */
struct quartet {
    jc_four x, y, z, value;
};

/* A quartet that holds stars to link, with a bit for each. */
struct linked {
    uint32_t quartet, places;
};

/* An item is a cube, or the number of cubes plus a sparse boost star. */
struct march {
    const struct jc_grid *grid;
    struct jc_sparse_boosts *sparse;
    const struct jc_speed_model *speed;
    struct jc_task *task;
    float *costs;
    struct quartet *quartets; /* An unused place has a value of 0, and so is never linked. */
    struct linked *linked;    /* Room for as many. */
    struct jc_bucket_queue front;
};

static void lower_cube(struct march *march, size_t cube, float cost)
{
    if (cost < march->costs[cube]) {
        march->costs[cube] = cost;
        jc_bucket_queue_push(&march->front, cost, (uint32_t)cube);
    }
}

static void lower_boost(struct march *march, uint32_t number, float value)
{
    struct jc_sparse_boost *star = &march->sparse->items[number];

    if (value < star->value) {
        star->value = march->quartets[number / 4].value[number % 4] = value;
        jc_bucket_queue_push(&march->front, value, (uint32_t)march->grid->count + number);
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

/* Lets the cubes near a point go straight to it. */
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

/* Lets a boost star go straight to a point, by a boosted jump and then plain ones. */
static void link_boost(struct march *march, uint32_t number, const struct jc_sparse_boost *to)
{
    const struct jc_speed_model *speed = march->speed;
    const struct jc_sparse_boost *star = &march->sparse->items[number];
    const float jump_cost = speed->jump_costs[JC_BOOST_NONE];
    const float gap_ly = jc_vector_distance(to->at, star->at) - speed->ranges[star->boost];

    /* Jumps come whole, so on average a gap takes half a jump more than its length. */
    const float plain = gap_ly * (to->cost_per_ly + star->cost_per_ly) / 2 + jump_cost / 2;

    lower_boost(march, number,
                to->value + speed->jump_costs[star->boost] +
                    (float)(gap_ly > 0) * JC_MAX(plain, jump_cost));
}

/* A bit for each of the stars that is near enough to the point, and dearer than `least`. */
static uint32_t places_to_link(const struct quartet *stars, const struct jc_sparse_boost *to,
                               float least)
{
    const jc_four x = stars->x - to->at.x, y = stars->y - to->at.y, z = stars->z - to->at.z;
    const jc_four_ints bits = (x * x + y * y + z * z <= to->link_ly * to->link_ly) &
                              (stars->value > least) & (jc_four_ints){1, 2, 4, 8};
    const jc_four_ints pairs = bits | (jc_four_ints){bits[2], bits[3], bits[0], bits[1]};

    return (uint32_t)(pairs[0] | pairs[1]);
}

/* Most stars of the bins are too far, or as cheap already. Which ones cannot be foreseen, so they
 * are picked out without a branch. */
static void link_boosts_to(struct march *march, struct jc_sparse_boost to)
{
    const struct jc_sparse_boosts *sparse = march->sparse;
    const struct jc_speed_model *speed = march->speed;
    const struct jc_cubes span = jc_grid_around(&sparse->bins, to.at, to.link_ly);
    const float least = to.value + speed->jump_costs[speed->star_boost];
    uint32_t count = 0, next = 0;

    for (int32_t x = span.low[0]; x < span.high[0]; x++) {
        for (int32_t z = span.low[2]; z < span.high[2]; z++) {
            const uint32_t *column = &sparse->firsts[jc_grid_index(&sparse->bins, x, 0, z)];
            const uint32_t end = column[span.high[1]];

            for (next = JC_MAX(next, column[span.low[1]] / 4); next * 4 < end; next++) {
                const uint32_t places = places_to_link(&march->quartets[next], &to, least);

                march->linked[count] = (struct linked){next, places};
                count += places != 0;
            }
        }
    }
    for (const struct linked *linked = march->linked; linked < march->linked + count; linked++)
        for (uint32_t left = linked->places; left != 0; left &= left - 1)
            link_boost(march, 4 * linked->quartet + (uint32_t)__builtin_ctz(left), &to);
}

/* A boost star beyond the sight of any other jumps to wherever the cubes are best. */
static void jump_to_cubes(struct march *march, uint32_t number)
{
    const struct jc_grid *grid = march->grid;
    const struct jc_sparse_boost *star = &march->sparse->items[number];
    const float reach_ly = march->speed->ranges[star->boost];
    const struct jc_cubes span = jc_grid_around(grid, star->at, reach_ly);
    float least = JC_FAR;

    JC_FOR_EACH_CUBE (span, x, y, z) {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const float gap_ly = jc_vector_distance(jc_grid_centre(grid, x, y, z), star->at) - reach_ly;
        const float cost = march->costs[cube] + JC_MAX(gap_ly, 0) * star->cost_per_ly;

        least = JC_MIN(least, cost);
    }
    lower_boost(march, number, least + march->speed->jump_costs[star->boost]);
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

/* Boost stars wait in a list for each cube, and look around when the march comes to it. */
static uint32_t *list_boosts(struct march *march)
{
    const struct jc_grid *grid = march->grid;
    uint32_t *nexts = jc_task_alloc(march->task, grid->count + march->sparse->count, sizeof *nexts);

    for (uint32_t i = 0; nexts != NULL && i < march->sparse->count; i++) {
        struct jc_sparse_boost *star = &march->sparse->items[i];
        struct quartet *quartet = &march->quartets[i / 4];
        const size_t cube = jc_grid_cube(grid, star->at);

        quartet->x[i % 4] = star->at.x;
        quartet->y[i % 4] = star->at.y;
        quartet->z[i % 4] = star->at.z;
        quartet->value[i % 4] = star->value;
        star->cost_per_ly = jc_speed_plain_cost(march->speed, jc_grid_smoothed(grid, cube).systems);
        nexts[grid->count + i] = nexts[cube];
        nexts[cube] = (uint32_t)grid->count + i;
    }
    return nexts;
}

static void settle(struct march *march, uint32_t item, float cost, uint32_t *nexts)
{
    const uint32_t cubes = (uint32_t)march->grid->count;

    if (item >= cubes) {
        const struct jc_sparse_boost *star = &march->sparse->items[item - cubes];

        if (cost > star->value)
            return;
        lower_around(march, star->at, cost, 1);
        link_boosts_to(march, *star);
    } else if (cost <= march->costs[item]) {
        settle_cube(march, item);
        for (; nexts != NULL && nexts[item] != 0; nexts[item] = nexts[nexts[item]])
            jump_to_cubes(march, nexts[item] - cubes);
    }
}

static void start_from(struct march *march, const struct jc_goal_search *near_goal)
{
    const struct jc_grid *grid = march->grid;

    for (size_t i = 0; i < near_goal->stars.count; i++) {
        const struct jc_vector at = jc_vector_of(near_goal->stars.items[i].at);
        const float cost =
            (float)near_goal->stars.items[i].jumps * march->speed->jump_costs[JC_BOOST_NONE];
        const float systems = grid->density[jc_grid_cube(grid, at)].systems;

        lower_around(march, at, cost, HALF_DIAGONAL);
        if (march->sparse->count > 0)
            link_boosts_to(march, (struct jc_sparse_boost){
                                      at, cost, jc_speed_plain_cost(march->speed, systems),
                                      .link_ly = jc_link_ly(march->speed, 0)});
    }
}

float *jc_fast_march(struct jc_task *task, const struct jc_grid *grid, struct jc_real_stars *stars,
                     const struct jc_speed_model *speed, struct jc_vector start,
                     struct jc_vector goal)
{
    const enum jc_boost boost = speed->star_boost;
    struct march march = {
        grid,
        &stars->sparse,
        speed,
        task,
        .costs = jc_task_alloc(task, grid->count, sizeof(float)),
        .front = {task, .buckets_per_cost = JC_BUCKETS_PER_CUBE * speed->ranges[boost] /
                                            (speed->jump_costs[boost] * grid->edge_ly)}};
    const size_t last = jc_grid_cube(grid, start), mark = task->allocations.count;
    const size_t quartets = (stars->sparse.count + 3) / 4;

    march.quartets = jc_task_alloc(task, quartets, sizeof *march.quartets);
    march.linked = jc_task_alloc(task, quartets, sizeof *march.linked);
    if (!jc_task_goes_on(task))
        return NULL;
    for (size_t cube = 0; cube < grid->count; cube++)
        march.costs[cube] = JC_FAR;
    lower_around(&march, goal, 0, JC_SOURCE_CUBES);

    uint32_t *nexts = stars->sparse.count > 0 ? list_boosts(&march) : NULL;
    unsigned turn = 0;

    if (!jc_task_goes_on(task))
        return NULL;
    start_from(&march, &stars->near_goal);
    for (struct jc_bucket_entry next;
         jc_bucket_queue_pop(&march.front, &next) &&
         next.cost < march.costs[last] * JC_OVERRUN_SHARE + JC_OVERRUN_JUMPS;) {
        settle(&march, next.item, next.cost, nexts);
        if (++turn % JC_TURNS_PER_GIVING_WAY == 0)
            jc_task_give_way(task);
    }
    jc_task_free_since(task, mark);
    return march.costs;
}
