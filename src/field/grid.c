#include "field/grid.h"

enum { TOP_LEVEL = 8 };

static const float ORIGIN_LY = (float)JC_GRID_ORIGIN / JC_UNITS_PER_LY;

void jc_extent_include(struct jc_extent *extent, struct jc_vector at, float across_ly, float up_ly)
{
    extent->low = (struct jc_vector){JC_MIN(extent->low.x, at.x - across_ly),
                                     JC_MIN(extent->low.y, at.y - up_ly),
                                     JC_MIN(extent->low.z, at.z - across_ly)};
    extent->high = (struct jc_vector){JC_MAX(extent->high.x, at.x + across_ly),
                                      JC_MAX(extent->high.y, at.y + up_ly),
                                      JC_MAX(extent->high.z, at.z + across_ly)};
}

void jc_grid_lay_out(struct jc_grid *grid, unsigned level, struct jc_extent extent)
{
    const float edge_ly = (float)((JC_CUBE_UNITS / JC_UNITS_PER_LY) << level);
    const float lows[3] = {extent.low.x, extent.low.y, extent.low.z};
    const float highs[3] = {extent.high.x, extent.high.y, extent.high.z};

    *grid = (struct jc_grid){.level = level, .edge_ly = edge_ly, .per_ly = 1 / edge_ly};
    for (unsigned axis = 0; axis < 3; axis++) {
        grid->low[axis] = (int32_t)floorf((lows[axis] - ORIGIN_LY) / edge_ly) - 1;
        grid->size[axis] =
            (int32_t)floorf((highs[axis] - ORIGIN_LY) / edge_ly) + 2 - grid->low[axis];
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

bool jc_grid_init(struct jc_task *task, struct jc_grid *grid, unsigned level,
                  struct jc_extent extent)
{
    do
        jc_grid_lay_out(grid, level++, extent);
    while (grid->count > JC_CUBES_MAX && level <= TOP_LEVEL);
    grid->density = jc_task_alloc(task, grid->count, sizeof *grid->density);
    grid->crossing = jc_task_alloc(task, grid->count, sizeof *grid->crossing);
    grid->fillers = jc_task_alloc(task, grid->count, sizeof *grid->fillers);
    return task->status == JC_OK;
}

struct jc_cubes jc_grid_around(const struct jc_grid *grid, struct jc_vector at, float radius_ly)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const float offsets[3] = {offset.x, offset.y, offset.z};
    struct jc_cubes span;

    for (unsigned axis = 0; axis < 3; axis++) {
        span.low[axis] = jc_grid_place(grid, axis, offsets[axis] - radius_ly);
        span.high[axis] = jc_grid_place(grid, axis, offsets[axis] + radius_ly) + 1;
    }
    return span;
}

struct jc_box jc_grid_box(const struct jc_grid *grid, int32_t x, int32_t y, int32_t z)
{
    const int32_t edge = JC_CUBE_UNITS << grid->level;

    return jc_box_cube((struct jc_point){JC_GRID_ORIGIN + (grid->low[0] + x) * edge,
                                         JC_GRID_ORIGIN + (grid->low[1] + y) * edge,
                                         JC_GRID_ORIGIN + (grid->low[2] + z) * edge},
                       edge);
}

/* Opens the cubes within the coarse grid's open ones. Until they are priced, their crossing is the
 * share of their boost stars that the density is to count: the rest is taken one by one. */
static void open_within(struct jc_grid *grid, const struct jc_grid *coarse)
{
    const struct jc_cubes inner = jc_grid_interior(grid), all = jc_grid_interior(coarse);

    JC_FOR_EACH_CUBE (all, x, y, z) {
        const size_t cube = jc_grid_index(coarse, x, y, z);

        if (coarse->crossing[cube] == 0)
            continue;

        const float crowding = jc_grid_boosts(coarse, cube) / coarse->few_boosts;
        const struct jc_cubes span = jc_cubes_overlap(
            inner, jc_grid_around(grid, jc_grid_centre(coarse, x, y, z), 0.49f * coarse->edge_ly));

        JC_FOR_EACH_CUBE (span, i, j, k)
            grid->crossing[jc_grid_index(grid, i, j, k)] =
                JC_MAX(0.001f, JC_MIN(crowding * crowding, 1));
    }
}

static bool has_open_cube(const struct jc_grid *grid, struct jc_cubes span)
{
    JC_FOR_EACH_CUBE (span, x, y, z)
        if (grid->crossing[jc_grid_index(grid, x, y, z)] != 0)
            return true;
    return false;
}

void jc_block_read(struct jc_task *task, unsigned level, uint64_t block,
                   struct jc_card cards[JC_BLOCK_CARDS])
{
    if (task->status == JC_OK)
        task->status = jc_view_card_block(task->view, level, block, cards, &task->err);
    if (task->status != JC_OK)
        memset(cards, 0, JC_BLOCK_CARDS * sizeof *cards);
}

/* The block is numbered as agg250 does. */
static void read_block(struct jc_grid *grid, struct jc_task *task,
                       const struct jc_speed_model *speed, const int32_t block[3])
{
    const int32_t *low = grid->low;
    struct jc_card cards[JC_BLOCK_CARDS];
    struct jc_cubes span;

    for (unsigned axis = 0; axis < 3; axis++) {
        span.low[axis] = JC_MAX(block[axis] * JC_BLOCK_EDGE - low[axis], 0);
        span.high[axis] = JC_MIN((block[axis] + 1) * JC_BLOCK_EDGE - low[axis], grid->size[axis]);
    }
    if (!has_open_cube(grid, span))
        return;
    jc_block_read(task, grid->level,
                  jc_morton((uint32_t)block[0], (uint32_t)block[1], (uint32_t)block[2]), cards);
    JC_FOR_EACH_CUBE (span, x, y, z) {
        const struct jc_card *card = &cards[jc_block_place(
            (uint32_t)(low[0] + x), (uint32_t)(low[1] + y), (uint32_t)(low[2] + z))];

        if (card->counts[JC_TALLY_SYSTEMS] != 0)
            grid->density[jc_grid_index(grid, x, y, z)] =
                jc_speed_density(speed, card, grid->edge_ly);
    }
}

static void read_cards(struct jc_grid *grid, struct jc_task *task,
                       const struct jc_speed_model *speed)
{
    const int32_t blocks_across = (1 << (JC_CARD_LEVELS - 1 - grid->level)) / JC_BLOCK_EDGE;
    struct jc_cubes blocks;

    for (unsigned axis = 0; axis < 3; axis++) {
        blocks.low[axis] = JC_MAX(grid->low[axis], 0) / JC_BLOCK_EDGE;
        blocks.high[axis] =
            JC_MIN((grid->low[axis] + grid->size[axis] - 1) / JC_BLOCK_EDGE + 1, blocks_across);
    }
    JC_FOR_EACH_CUBE (blocks, x, y, z)
        read_block(grid, task, speed, (int32_t[]){x, y, z});
}

static void empty_spheres(struct jc_grid *grid, const struct jc_sphere *spheres, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct jc_vector centre = jc_vector_of(spheres[i].centre);
        const float radius_ly = (float)spheres[i].radius_ly - grid->edge_ly / 4;
        const struct jc_cubes span = jc_grid_around(grid, centre, radius_ly);

        JC_FOR_EACH_CUBE (span, x, y, z)
            if (jc_vector_distance(jc_grid_centre(grid, x, y, z), centre) < radius_ly)
                grid->density[jc_grid_index(grid, x, y, z)] = (struct jc_star_density){0};
    }
}

struct jc_star_density jc_grid_smoothed(const struct jc_grid *grid, size_t cube)
{
    const struct jc_star_density *here = &grid->density[cube];
    const ptrdiff_t x = (ptrdiff_t)grid->step[0], z = (ptrdiff_t)grid->step[2];

    if (grid->level > 0 || grid->crossing[cube] == 0)
        return *here;

    const float own = 1 - 4 * JC_BLUR_ACROSS - 2 * JC_BLUR_UP;

    return (struct jc_star_density){
        own * here->systems + JC_BLUR_UP * (here[-1].systems + here[1].systems) +
            JC_BLUR_ACROSS *
                (here[-x].systems + here[x].systems + here[-z].systems + here[z].systems),
        own * here->boosts + JC_BLUR_UP * (here[-1].boosts + here[1].boosts) +
            JC_BLUR_ACROSS * (here[-x].boosts + here[x].boosts + here[-z].boosts + here[z].boosts),
    };
}

bool jc_grid_price(struct jc_task *task, struct jc_grid *grid, const struct jc_speed_model *speed,
                   const struct jc_grid *within)
{
    const struct jc_rules *rules = task->rules;
    unsigned fillers;

    if (within != NULL)
        open_within(grid, within);
    read_cards(grid, task, speed);
    empty_spheres(grid, rules->regions, rules->region_count);
    empty_spheres(grid, rules->request->avoided_spheres, rules->request->avoided_sphere_count);
    for (size_t cube = 0; cube < grid->count; cube++) {
        if (cube % JC_TURNS_PER_GIVING_WAY == 0)
            jc_task_give_way(task);
        if (grid->crossing[cube] == 0)
            continue;

        struct jc_star_density density = jc_grid_smoothed(grid, cube);

        density.systems /= within == NULL ? JC_COARSE_FILL : 1;
        density.boosts *= within == NULL ? 1 / JC_COARSE_FILL : grid->crossing[cube];
        grid->crossing[cube] = grid->edge_ly / jc_speed_ly_per_cost(speed, density, &fillers);
        grid->fillers[cube] = (uint8_t)fillers;
    }
    return task->status == JC_OK;
}
