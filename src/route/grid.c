#include "route/grid.h"

#include <stdlib.h>

enum { BLOCK_EDGE = 4 };

static const float ORIGIN_LY = (float)JC_GRID_ORIGIN / JC_UNITS_PER_LY;

/* Below so many boost stars in a coarse cube, they are taken one by one. */
static const float SPARSE_STARS = 40;

/* The stars of a coarse cube are taken to lie in this share of it, for the galaxy is in layers. */
static const float COARSE_FILL = 0.5f;

/* How much of a cube's density comes from each neighbour across, and above and below. */
static const float BLUR_FINEST = 0.25f;
static const float BLUR = 0.1f;
static const float LIFT_FINEST = 0.1f;

struct jc_span jc_grid_span_around(const struct jc_grid *grid, struct jc_vector at, float radius_ly)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const float offsets[3] = {offset.x, offset.y, offset.z};
    struct jc_span span;

    for (unsigned axis = 0; axis < 3; axis++) {
        span.low[axis] = jc_grid_place(grid, axis, offsets[axis] - radius_ly);
        span.high[axis] = jc_grid_place(grid, axis, offsets[axis] + radius_ly) + 1;
    }
    return span;
}

struct jc_box jc_grid_box(const struct jc_grid *grid, int32_t x, int32_t y, int32_t z)
{
    const int32_t edge = JC_CUBE_UNITS << grid->level;

    return jc_box_cube((struct jc_point){JC_GRID_ORIGIN + (grid->low[0] + x) * edge, JC_GRID_ORIGIN + (grid->low[1] + y) * edge, JC_GRID_ORIGIN + (grid->low[2] + z) * edge}, edge);
}

float jc_grid_crowding(const struct jc_grid *grid, size_t cube)
{
    return grid->density[cube].boosts * grid->edge_ly * grid->edge_ly * grid->edge_ly / SPARSE_STARS;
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
                       const struct jc_span *block)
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
    JC_FOR_EACH_CUBE(*block, x, y, z)
    {
        const struct jc_card *card = &cards[jc_block_place((uint32_t)x, (uint32_t)y, (uint32_t)z)];

        if (card->counts[JC_TALLY_SYSTEMS] != 0)
            grid->density[jc_grid_index(grid, x, y, z)] =
                jc_pace_density(pace, card, grid->edge_ly);
    }
}

static size_t coarse_cube(const struct jc_grid *coarse, const struct jc_grid *fine, int32_t x, int32_t y, int32_t z)
{
    return jc_grid_cube(coarse, jc_grid_centre(fine, x, y, z));
}

/* Marks the block's open cubes, for now with the share of their boost stars that the density is to
 * count, and says whether it has any. The grid's skin stays closed, so that every open cube has all
 * its neighbours. */
static bool open_block(struct jc_grid *grid, const struct jc_grid *within, struct jc_span block)
{
    bool any = false;

    for (unsigned axis = 0; axis < 3; axis++) {
        block.low[axis] = JC_MAX(block.low[axis], 1);
        block.high[axis] = JC_MIN(block.high[axis], grid->size[axis] - 1);
    }
    JC_FOR_EACH_CUBE (block, x, y, z) {
        const size_t outer = within == NULL ? 0 : coarse_cube(within, grid, x, y, z);

        if (within == NULL || within->crossing[outer] != 0) {
            const float crowding = within == NULL ? 1 : jc_grid_crowding(within, outer);

            grid->crossing[jc_grid_index(grid, x, y, z)] = JC_MAX(0.001f, JC_MIN(crowding * crowding, 1));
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
        const struct jc_span span = jc_grid_span_around(grid, centre, radius_ly);

        JC_FOR_EACH_CUBE(span, x, y, z)
        if (jc_vector_distance(jc_grid_centre(grid, x, y, z), centre) < radius_ly)
            grid->density[jc_grid_index(grid, x, y, z)] = (struct jc_density){0};
    }
}

struct jc_density jc_grid_smoothed(const struct jc_grid *grid, size_t cube)
{
    const struct jc_density *here = &grid->density[cube];
    const float blur = grid->level == 0 ? BLUR_FINEST : grid->level == 1 ? BLUR : 0;
    const float lift = grid->level == 0 ? LIFT_FINEST : 0;
    const float weights[3] = {blur, 1 - 2 * blur, blur};
    struct jc_density sum = {0};

    if (blur == 0 || grid->crossing[cube] == 0)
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
    const struct jc_span blocks = {
        {0}, {grid->size[0] / BLOCK_EDGE, grid->size[1] / BLOCK_EDGE, grid->size[2] / BLOCK_EDGE}};
    unsigned stones;

    grid->density = jc_task_alloc(task, grid->count, sizeof *grid->density);
    grid->crossing = jc_task_alloc(task, grid->count, sizeof *grid->crossing);
    grid->stones = jc_task_alloc(task, grid->count, sizeof *grid->stones);
    if (task->status != JC_OK)
        return false;
    JC_FOR_EACH_CUBE(blocks, x, y, z)
    {
        const struct jc_span block = {
            {BLOCK_EDGE * x, BLOCK_EDGE * y, BLOCK_EDGE * z},
            {BLOCK_EDGE * (x + 1), BLOCK_EDGE * (y + 1), BLOCK_EDGE * (z + 1)}};

        if (open_block(grid, within, block))
            read_block(grid, task, pace, &block);
    }
    empty_spheres(grid, rules->regions, rules->region_count);
    empty_spheres(grid, rules->request->avoided_spheres, rules->request->avoided_sphere_count);
    for (size_t cube = 0; cube < grid->count; cube++) {
        if (grid->crossing[cube] == 0)
            continue;

        struct jc_density density = jc_grid_smoothed(grid, cube);

        density.systems /= within == NULL ? COARSE_FILL : 1;
        density.boosts *= within == NULL ? 1 / COARSE_FILL : grid->crossing[cube];
        grid->crossing[cube] = grid->edge_ly / jc_pace_stride(pace, density, &stones);
        grid->stones[cube] = (uint8_t)stones;
    }
    return task->status == JC_OK;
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
