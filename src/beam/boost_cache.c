#include "beam/boost_cache.h"

#include "graph/neighbours.h"
#include "graph/ranks.h"
#include "index/star_page.h"

enum { EDGE = JC_BLOCK_EDGE, CUBE_LY = JC_CUBE_UNITS / JC_UNITS_PER_LY, BLOCK_LY = EDGE * CUBE_LY };

/* Octets that lie side by side. */
struct span {
    uint32_t first, count;
};

struct jc_boost_block {
    struct span patches;
    float half_edge; /* Of a patch. */
};

struct jc_patch {
    struct jc_box box;
    struct span stars;
    bool loaded;

    /* Stars in a crowd get their values from those of the corners, numbered x * 4 + y * 2 + z. That
     * is smooth and cheap, and never below the least corner. */
    bool by_corners;
    float corners[8];
};

/* A star, or a patch, on its way into an octet. */
struct jc_boost_star {
    struct jc_vector at;
    float value;
    uint32_t origin;
    bool may_have_fuel;
};

static uint64_t id64_of(const struct jc_boost_cache *cache, uint64_t rank)
{
    const uint32_t origin = cache->loading.items[(uint32_t)rank].origin;

    return jc_run_id64(&cache->runs.items[origin >> 8], origin & 0xff);
}

/* The order of loading changes with compaction, so it must not decide between equal stars. */
static void settle_ties(const struct jc_boost_cache *cache, uint64_t *ranks, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t rank = ranks[i];
        size_t at = i;

        for (; at > 0 && ranks[at - 1] >> 32 == rank >> 32 &&
               id64_of(cache, ranks[at - 1]) > id64_of(cache, rank);
             at--)
            ranks[at] = ranks[at - 1];
        ranks[at] = rank;
    }
}

/* Moves what is loading into new octets, in order of value. */
static struct span pack(struct jc_boost_cache *cache, bool are_stars)
{
    const uint32_t count = (uint32_t)cache->loading.count;
    const struct span span = {(uint32_t)cache->octets.count, (count + 7) / 8};

    cache->loading.count = 0;
    if (!JC_TASK_RESERVE(cache->task, &cache->ranks, count) ||
        !JC_TASK_RESERVE(cache->task, &cache->octets, span.count) ||
        !JC_TASK_RESERVE(cache->task, &cache->kept, count))
        return (struct span){0};
    for (uint32_t i = 0; i < count; i++)
        cache->ranks.items[i] = jc_rank(cache->loading.items[i].value, i);
    jc_ranks_sort(cache->ranks.items, count);
    if (are_stars)
        settle_ties(cache, cache->ranks.items, count);

    for (uint32_t i = 0; i < count; i++) {
        const struct jc_boost_star *star = &cache->loading.items[(uint32_t)cache->ranks.items[i]];
        struct jc_octet *octet = &cache->octets.items[span.first + i / 8];
        const uint32_t place = i % 8;

        if (place == 0)
            *octet = (struct jc_octet){.value = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY,
                                                 INFINITY, INFINITY, INFINITY}};
        octet->x[place] = star->at.x;
        octet->y[place] = star->at.y;
        octet->z[place] = star->at.z;
        octet->value[place] = star->value;
        octet->origin[place] = star->origin;
        octet->may_have_fuel |= (uint8_t)(star->may_have_fuel << place);
    }
    cache->octets.count += span.count;
    return span;
}

static float interpolate(const struct jc_patch *patch, struct jc_vector at)
{
    const struct jc_vector offset = jc_vector_between(jc_vector_of(patch->box.low), at);
    const float *corners = patch->corners;
    float along_z[4];

    for (unsigned i = 0; i < 4; i++)
        along_z[i] = corners[i] + (corners[4 + i] - corners[i]) * (offset.x * (1.0f / CUBE_LY));
    for (unsigned i = 0; i < 2; i++)
        along_z[i] += (along_z[2 + i] - along_z[i]) * (offset.y * (1.0f / CUBE_LY));
    return along_z[0] + (along_z[1] - along_z[0]) * (offset.z * (1.0f / CUBE_LY));
}

static enum jc_boost boost_of(const struct jc_boost_cache *cache, uint32_t origin, uint8_t traits,
                              bool may_be_barred)
{
    const struct jc_rules *rules = cache->task->rules;
    struct jc_node node;

    if (may_be_barred || (rules->request->secondary_boosts && traits & JC_TRAIT_BOOST_COMPANION))
        return jc_boost_cache_admit(cache, origin, &node) ? node.boost : JC_BOOST_NONE;
    return jc_rules_class_boost(rules, traits & JC_TRAIT_CLASS);
}

/* Values the patch's stars in the latest run. */
static void load_run(struct jc_boost_cache *cache, const struct jc_patch *patch,
                     const uint8_t *slots, uint32_t count, bool may_be_barred)
{
    const uint32_t number = (uint32_t)cache->runs.count - 1;
    const struct jc_run *run = &cache->runs.items[number];

    if (!JC_TASK_RESERVE(cache->task, &cache->loading, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t origin = number << 8 | slots[i];
        const uint8_t traits = run->traits[slots[i]];
        const enum jc_boost boost = boost_of(cache, origin, traits, may_be_barred);
        const struct jc_vector at = jc_vector_of(jc_run_point(run, slots[i]));

        if (boost == JC_BOOST_NONE)
            continue;
        cache->loading.items[cache->loading.count++] = (struct jc_boost_star){
            .at = at,
            .value = patch->by_corners && boost == cache->task->rules->star_boost
                         ? interpolate(patch, at)
                         : jc_field_boost_value(cache->field, at, boost),
            .origin = origin,
            .may_have_fuel = jc_traits_may_have_fuel(traits),
        };
    }
}

static void load_patch(struct jc_boost_cache *cache, struct jc_patch *patch)
{
    struct jc_task *task = cache->task;
    const bool may_be_barred = jc_bars_part_of(cache->task->rules, patch->box);
    struct jc_neighbours near;

    jc_neighbours_in_box(&near, task, JC_TABLE_HIGHWAY, patch->box);
    while (jc_neighbours_next_run(&near) && JC_TASK_PUSH(task, &cache->runs, near.scan.run))
        load_run(cache, patch, near.slots, near.count,
                 may_be_barred || jc_run_has_disputes(&near.scan.run));
    patch->stars = pack(cache, true);
    patch->loaded = true;
}

/* Adds a patch to the block that is loading. */
static void list_patch(struct jc_boost_cache *cache, const struct jc_patch *patch, float half_edge,
                       float least)
{
    const struct jc_boost_star entry = {
        .at = jc_vector_along(jc_vector_of(patch->box.low), (struct jc_vector){1, 1, 1}, half_edge),
        .value = least,
        .origin = (uint32_t)cache->patches.count,
        .may_have_fuel = true,
    };

    if (JC_TASK_PUSH(cache->task, &cache->patches, *patch))
        (void)JC_TASK_PUSH(cache->task, &cache->loading, entry);
}

static void list_whole(struct jc_boost_cache *cache, struct jc_point low)
{
    struct jc_patch patch = {.box = jc_box_cube(low, EDGE * JC_CUBE_UNITS)};

    load_patch(cache, &patch);
    if (patch.stars.count > 0)
        list_patch(cache, &patch, BLOCK_LY / 2.0f, cache->octets.items[patch.stars.first].value[0]);
}

/* For a cube whose stars the march has valued one by one. */
static void list_sparse(struct jc_boost_cache *cache, struct jc_point low)
{
    const struct jc_patch patch = {.box = jc_box_cube(low, JC_CUBE_UNITS)};
    const float least = jc_sparse_boosts_least(
        &cache->field->stars.sparse,
        jc_vector_along(jc_vector_of(low), (struct jc_vector){1, 1, 1}, CUBE_LY / 2.0f));

    if (least < JC_FAR)
        list_patch(cache, &patch, CUBE_LY / 2.0f, least < JC_POINTED_VALUE ? 0 : least);
}

/* `corners` remembers the values at the corners of the block's cubes, and is 0 where unknown. */
static void list_crowd(struct jc_boost_cache *cache, struct jc_point low, uint32_t x, uint32_t y,
                       uint32_t z, float corners[EDGE + 1][EDGE + 1][EDGE + 1])
{
    struct jc_patch patch = {.box = jc_box_cube(low, JC_CUBE_UNITS)};
    float least = INFINITY;

    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t dx = i >> 2, dy = i >> 1 & 1, dz = i & 1;
        const struct jc_vector side = {(float)dx, (float)dy, (float)dz};
        float *value = &corners[x + dx][y + dy][z + dz];

        if (*value == 0)
            *value = jc_field_value(cache->field, jc_vector_along(jc_vector_of(low), side, CUBE_LY),
                                    cache->task->rules->star_boost);
        patch.corners[i] = *value;
        least = JC_MIN(least, *value);
    }
    patch.by_corners = least > JC_POINTED_VALUE;
    list_patch(cache, &patch, CUBE_LY / 2.0f, patch.by_corners ? least : least - 1);
}

static struct jc_boost_block read_block(struct jc_boost_cache *cache, uint32_t x, uint32_t y,
                                        uint32_t z)
{
    const int32_t edge = EDGE * JC_CUBE_UNITS;
    const struct jc_point low = {JC_GRID_ORIGIN + (int32_t)x * edge,
                                 JC_GRID_ORIGIN + (int32_t)y * edge,
                                 JC_GRID_ORIGIN + (int32_t)z * edge};
    float corners[EDGE + 1][EDGE + 1][EDGE + 1] = {0}, stars[JC_BLOCK_CARDS], total = 0;
    struct jc_card cards[JC_BLOCK_CARDS];

    jc_block_read(cache->task, 0, jc_morton(x, y, z), cards);
    for (uint32_t place = 0; place < JC_BLOCK_CARDS; place++) {
        stars[place] = jc_speed_density(&cache->field->speed, &cards[place], 1).boosts;
        total += stars[place];
    }
    if (total <= JC_WHOLE_BLOCK_STARS) {
        if (total > 0)
            list_whole(cache, low);
        return (struct jc_boost_block){pack(cache, false), BLOCK_LY / 2.0f};
    }
    for (uint32_t i = 0; i < JC_BLOCK_CARDS; i++) {
        const uint32_t dx = i >> 4, dy = i >> 2 & 3, dz = i & 3;
        const struct jc_point cube = {low.x + (int32_t)dx * JC_CUBE_UNITS,
                                      low.y + (int32_t)dy * JC_CUBE_UNITS,
                                      low.z + (int32_t)dz * JC_CUBE_UNITS};

        if (stars[jc_block_place(dx, dy, dz)] == 0)
            continue;
        if (total < cache->field->few_boosts)
            list_sparse(cache, cube);
        else
            list_crowd(cache, cube, dx, dy, dz, corners);
    }
    return (struct jc_boost_block){pack(cache, false), CUBE_LY / 2.0f};
}

static void find_in_block(struct jc_boost_cache *cache, uint32_t x, uint32_t y, uint32_t z,
                          struct jc_octet_filter *filter)
{
    struct jc_task *task = cache->task;
    uint32_t *number = jc_hash_map_at(task, &cache->block_numbers, x << 20 | y << 10 | z);
    uint32_t kept[JC_BLOCK_CARDS];

    if (number != NULL && *number == 0 && JC_TASK_RESERVE(task, &cache->blocks, 1)) {
        cache->blocks.items[cache->blocks.count++] = read_block(cache, x, y, z);
        *number = (uint32_t)cache->blocks.count;
    }
    if (number == NULL || *number == 0)
        return;

    const struct jc_boost_block block = cache->blocks.items[*number - 1];

    if (block.patches.count == 0 || !JC_TASK_RESERVE(task, &cache->found, JC_BLOCK_CARDS))
        return;
    filter->half_edge = block.half_edge;

    const struct jc_octet *octets = &cache->octets.items[block.patches.first];
    const uint32_t count = task->kernels->octets(octets, block.patches.count, filter, kept);

    for (uint32_t i = 0; i < count; i++) {
        const struct jc_octet *octet = &octets[kept[i] / 8];

        cache->found.items[cache->found.count++] =
            jc_rank(octet->value[kept[i] % 8], octet->origin[kept[i] % 8]);
    }
}

static uint32_t block_on_axis(float ly, int32_t low, int32_t high)
{
    const float units = JC_MAX((float)low, JC_MIN(ly * JC_UNITS_PER_LY, (float)high));

    return (uint32_t)((int32_t)units - JC_GRID_ORIGIN) / (EDGE * JC_CUBE_UNITS);
}

void jc_boost_cache_find(struct jc_boost_cache *cache, const struct jc_octet_filter *filter)
{
    const struct jc_box all = JC_GALAXY;
    const struct jc_vector at = filter->centre;
    struct jc_octet_filter for_patches = *filter;
    uint32_t ends[2][3];

    for (unsigned end = 0; end < 2; end++) {
        const float ly = end == 0 ? -filter->farthest : filter->farthest;

        ends[end][0] = block_on_axis(at.x + ly, all.low.x, all.high.x);
        ends[end][1] = block_on_axis(at.y + ly, all.low.y, all.high.y);
        ends[end][2] = block_on_axis(at.z + ly, all.low.z, all.high.z);
    }
    cache->found.count = 0;
    for (uint32_t x = ends[0][0]; x <= ends[1][0]; x++)
        for (uint32_t y = ends[0][1]; y <= ends[1][1]; y++)
            for (uint32_t z = ends[0][2]; z <= ends[1][2]; z++)
                find_in_block(cache, x, y, z, &for_patches);
    jc_ranks_sort(cache->found.items, cache->found.count);
}

const struct jc_octet *jc_boost_cache_filter(struct jc_boost_cache *cache, uint64_t found,
                                             const struct jc_octet_filter *filter)
{
    struct jc_patch *patch = &cache->patches.items[(uint32_t)found];

    cache->kept.count = 0;
    if (!patch->loaded)
        load_patch(cache, patch);

    const struct jc_octet *octets = &cache->octets.items[patch->stars.first];

    cache->kept.count =
        cache->task->kernels->octets(octets, patch->stars.count, filter, cache->kept.items);
    return octets;
}

bool jc_boost_cache_admit(const struct jc_boost_cache *cache, uint32_t origin, struct jc_node *node)
{
    struct jc_star star;

    jc_run_star(&cache->runs.items[origin >> 8], origin & 0xff, &star);
    return jc_admit(cache->task->rules, &star, node);
}
