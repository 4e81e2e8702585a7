#include "route/grid.h"

#include <stdlib.h>

#include "flight/heap.h"

enum { BLOCK_EDGE = 4 };

static const float ORIGIN_LY = (float)JC_GRID_ORIGIN / JC_UNITS_PER_LY;

/* Cubes of a grid, from low up to but not including high. */
struct span {
    int32_t low[3], high[3];
};

#define FOR_EACH_CUBE(span, x, y, z)                                 \
    for (int32_t x = (span).low[0]; (x) < (span).high[0]; (x)++)     \
        for (int32_t z = (span).low[2]; (z) < (span).high[2]; (z)++) \
            for (int32_t y = (span).low[1]; (y) < (span).high[1]; (y)++)

static int32_t cube_on_axis(const struct jc_grid *grid, unsigned axis, float from_corner_ly)
{
    const float cube = from_corner_ly / grid->edge_ly, last = (float)(grid->size[axis] - 1);

    return (int32_t)JC_MAX(0, JC_MIN(cube, last));
}

static struct span span_around(const struct jc_grid *grid, struct jc_vector at, float radius_ly)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const float offsets[3] = {offset.x, offset.y, offset.z};
    struct span span;

    for (unsigned axis = 0; axis < 3; axis++) {
        span.low[axis] = cube_on_axis(grid, axis, offsets[axis] - radius_ly);
        span.high[axis] = cube_on_axis(grid, axis, offsets[axis] + radius_ly) + 1;
    }
    return span;
}

size_t jc_grid_cube(const struct jc_grid *grid, struct jc_vector at)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);

    return jc_grid_index(grid, cube_on_axis(grid, 0, offset.x), cube_on_axis(grid, 1, offset.y),
                         cube_on_axis(grid, 2, offset.z));
}

void jc_grid_init(struct jc_grid *grid, unsigned level, struct jc_vector low, struct jc_vector high)
{
    const float edge_ly = (float)((JC_CUBE_UNITS / JC_UNITS_PER_LY) << level);
    const float lows[3] = {low.x, low.y, low.z}, highs[3] = {high.x, high.y, high.z};

    *grid = (struct jc_grid){.level = level, .edge_ly = edge_ly};
    for (unsigned axis = 0; axis < 3; axis++) {
        const float first = floorf(((lows[axis] - ORIGIN_LY) / edge_ly - 1) / BLOCK_EDGE);
        const float last = floorf(((highs[axis] - ORIGIN_LY) / edge_ly + 1) / BLOCK_EDGE);

        grid->low[axis] = BLOCK_EDGE * (int32_t)first;
        grid->size[axis] = BLOCK_EDGE * (int32_t)(last - first + 1);
    }
    grid->corner = (struct jc_vector){ORIGIN_LY + (float)grid->low[0] * edge_ly,
                                      ORIGIN_LY + (float)grid->low[1] * edge_ly,
                                      ORIGIN_LY + (float)grid->low[2] * edge_ly};

    /* The galaxy is thin, so y runs fastest and neighbours stay close in memory. */
    grid->step[1] = 1;
    grid->step[2] = (size_t)grid->size[1];
    grid->step[0] = grid->step[2] * (size_t)grid->size[2];
    grid->count = grid->step[0] * (size_t)grid->size[0];
}

static void read_block(struct jc_grid *grid, struct jc_task *task, const struct jc_pace *pace,
                       const struct span *block)
{
    const int32_t blocks_across = 1 << (JC_CARD_LEVELS - 1 - grid->level - 2);
    struct jc_card cards[JC_BLOCK_CARDS];
    uint32_t at[3];

    for (unsigned axis = 0; axis < 3; axis++) {
        const int32_t number = (grid->low[axis] + block->low[axis]) / BLOCK_EDGE;

        if (number < 0 || number >= blocks_across)
            return;
        at[axis] = (uint32_t)number;
    }
    jc_task_cards(task, grid->level, jc_morton(at[0], at[1], at[2]), cards);
    FOR_EACH_CUBE(*block, x, y, z)
    {
        const struct jc_card *card = &cards[jc_block_place((uint32_t)x, (uint32_t)y, (uint32_t)z)];

        if (card->counts[JC_TALLY_SYSTEMS] != 0)
            grid->density[jc_grid_index(grid, x, y, z)] =
                jc_pace_density(pace, card, grid->edge_ly);
    }
}

static bool is_open(const struct jc_grid *coarse, const struct jc_grid *fine, int32_t x, int32_t y,
                    int32_t z)
{
    return coarse->crossing[jc_grid_cube(coarse, jc_grid_centre(fine, x, y, z))] != 0;
}

/* Marks the block's open cubes, and says whether it has any. The grid's skin stays closed, so that
 * every open cube has all its neighbours. */
static bool open_block(struct jc_grid *grid, const struct jc_grid *within, struct span block)
{
    bool any = false;

    for (unsigned axis = 0; axis < 3; axis++) {
        block.low[axis] = JC_MAX(block.low[axis], 1);
        block.high[axis] = JC_MIN(block.high[axis], grid->size[axis] - 1);
    }
    FOR_EACH_CUBE(block, x, y, z)
    {
        if (within == NULL || is_open(within, grid, x, y, z)) {
            grid->crossing[jc_grid_index(grid, x, y, z)] = 1;
            any = true;
        }
    }
    return any;
}

static void empty_spheres(struct jc_grid *grid, const struct jc_sphere *spheres, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct jc_vector centre = jc_vector_of(spheres[i].centre);
        const float radius_ly = (float)spheres[i].radius_ly - grid->edge_ly / 4;
        const struct span span = span_around(grid, centre, radius_ly);

        FOR_EACH_CUBE(span, x, y, z)
        if (jc_vector_distance(jc_grid_centre(grid, x, y, z), centre) < radius_ly)
            grid->density[jc_grid_index(grid, x, y, z)] = (struct jc_density){0};
    }
}

/* A cube's few stars say little about the next jump, which spans its neighbours too. */
static struct jc_density smoothed(const struct jc_grid *grid, size_t cube)
{
    const struct jc_density *here = &grid->density[cube];
    const float blur = grid->level == 0 ? 0.25f : grid->level == 1 ? 0.1f : 0;
    const float lift = grid->level == 0 ? 0.1f : 0;
    const float weights[3] = {blur, 1 - 2 * blur, blur};
    struct jc_density sum = {0};

    if (blur == 0)
        return *here;
    for (ptrdiff_t x = -1; x <= 1; x++) {
        for (ptrdiff_t z = -1; z <= 1; z++) {
            const struct jc_density *other =
                here + x * (ptrdiff_t)grid->step[0] + z * (ptrdiff_t)grid->step[2];

            sum.systems += weights[x + 1] * weights[z + 1] * other->systems;
            sum.boosts += weights[x + 1] * weights[z + 1] * other->boosts;
        }
    }
    sum.systems += lift * (here[-1].systems + here[1].systems - 2 * sum.systems);
    sum.boosts += lift * (here[-1].boosts + here[1].boosts - 2 * sum.boosts);
    return sum;
}

bool jc_grid_survey(struct jc_grid *grid, struct jc_task *task, const struct jc_rules *rules,
                    const struct jc_pace *pace, const struct jc_grid *within)
{
    const struct span blocks = {
        {0}, {grid->size[0] / BLOCK_EDGE, grid->size[1] / BLOCK_EDGE, grid->size[2] / BLOCK_EDGE}};
    unsigned stones;

    grid->density = jc_task_alloc(task, grid->count, sizeof *grid->density);
    grid->crossing = jc_task_alloc(task, grid->count, sizeof *grid->crossing);
    grid->stones = jc_task_alloc(task, grid->count, sizeof *grid->stones);
    if (task->status != JC_OK)
        return false;
    FOR_EACH_CUBE(blocks, x, y, z)
    {
        const struct span block = {
            {BLOCK_EDGE * x, BLOCK_EDGE * y, BLOCK_EDGE * z},
            {BLOCK_EDGE * (x + 1), BLOCK_EDGE * (y + 1), BLOCK_EDGE * (z + 1)}};

        if (open_block(grid, within, block))
            read_block(grid, task, pace, &block);
    }
    empty_spheres(grid, rules->regions, rules->region_count);
    empty_spheres(grid, rules->request->avoided_spheres, rules->request->avoided_sphere_count);
    for (size_t cube = 0; cube < grid->count; cube++) {
        if (grid->crossing[cube] != 0) {
            grid->crossing[cube] =
                grid->edge_ly / jc_pace_stride(pace, smoothed(grid, cube), &stones);
            grid->stones[cube] = (uint8_t)stones;
        }
    }
    return task->status == JC_OK;
}

/* The eikonal equation, from the nearer neighbour on each axis. */
static float arrival(const struct jc_grid *grid, const float *jumps, size_t cube)
{
    const float x = JC_MIN(jumps[cube - grid->step[0]], jumps[cube + grid->step[0]]);
    const float y = JC_MIN(jumps[cube - 1], jumps[cube + 1]);
    const float z = JC_MIN(jumps[cube - grid->step[2]], jumps[cube + grid->step[2]]);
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

static void seed(const struct jc_grid *grid, struct jc_task *task, struct jc_vector source,
                 float *jumps, struct jc_heap *front)
{
    const float radius_ly = JC_SOURCE_CUBES * grid->edge_ly;
    const float crossing = grid->crossing[jc_grid_cube(grid, source)];
    const struct span span = span_around(grid, source, radius_ly);

    FOR_EACH_CUBE(span, x, y, z)
    {
        const size_t cube = jc_grid_index(grid, x, y, z);
        const float distance_ly = jc_vector_distance(jc_grid_centre(grid, x, y, z), source);

        if (distance_ly <= radius_ly && grid->crossing[cube] != 0) {
            jumps[cube] = distance_ly / grid->edge_ly * JC_MAX(crossing, grid->crossing[cube]);
            jc_heap_push(task, front, jc_rank(jumps[cube], (uint32_t)cube));
        }
    }
}

float *jc_grid_march(const struct jc_grid *grid, struct jc_task *task, struct jc_vector source)
{
    float *jumps = jc_task_alloc(task, grid->count, sizeof *jumps);
    struct jc_heap front = {0};

    if (jumps == NULL)
        return NULL;
    for (size_t cube = 0; cube < grid->count; cube++)
        jumps[cube] = JC_FAR;
    seed(grid, task, source, jumps, &front);
    while (front.count > 0) {
        const uint64_t rank = jc_heap_pop(&front);
        const size_t cube = (uint32_t)rank;

        if (jc_rank_score(rank) > jumps[cube])
            continue;
        for (unsigned side = 0; side < 6; side++) {
            const size_t next =
                side & 1 ? cube + grid->step[side / 2] : cube - grid->step[side / 2];

            if (jumps[next] <= jumps[cube] || grid->crossing[next] == 0)
                continue;

            const float sooner = arrival(grid, jumps, next);

            if (sooner < jumps[next]) {
                jumps[next] = sooner;
                jc_heap_push(task, &front, jc_rank(sooner, (uint32_t)next));
            }
        }
    }
    free(front.items);
    return jumps;
}

void jc_grid_release(struct jc_grid *grid)
{
    free(grid->density);
    free(grid->crossing);
    free(grid->stones);
    grid->stones = NULL;
    grid->density = NULL;
    grid->crossing = NULL;
}
