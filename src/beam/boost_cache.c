#include "beam/boost_cache.h"

#include <stdlib.h>

#include "galaxy/id64.h"
#include "graph/ranks.h"
#include "index/star_page.h"
#include "view/scan.h"

enum {
    EDGE = 4, /* Cubes along a block of cards. */
    CUBE_LY = JC_CUBE_UNITS / JC_UNITS_PER_LY,
    BLOCK_LY = EDGE * CUBE_LY,
};

/* A block with no more boost stars than this is one patch. Otherwise each cube is. */
static const float WHOLE_BLOCK_STARS = 200;

/* Near the goal the field is too pointed for interpolation. */
static const float POINTED_VALUE = 4;

/* Octets that lie side by side. */
struct shelf {
    uint32_t first, count;
};

struct jc_highway_block {
    struct shelf patches;
    float half_edge; /* Of a patch. */
};

struct jc_patch {
    struct jc_box box;
    struct shelf stars;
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

static uint64_t id64_of(const struct jc_highway *highway, uint64_t rank)
{
    const uint32_t origin = highway->loading.items[(uint32_t)rank].origin;

    return jc_run_id64(&highway->runs.items[origin >> 8], origin & 0xff);
}

/* The order of loading changes with compaction, so it must not decide between equal stars. */
static void settle_ties(const struct jc_highway *highway, uint64_t *ranks, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t rank = ranks[i];
        size_t at = i;

        for (; at > 0 && ranks[at - 1] >> 32 == rank >> 32 &&
               id64_of(highway, ranks[at - 1]) > id64_of(highway, rank);
             at--)
            ranks[at] = ranks[at - 1];
        ranks[at] = rank;
    }
}

/* Moves what is loading into new octets, in order of value. */
static struct shelf shelve(struct jc_highway *highway, bool are_stars)
{
    const uint32_t count = (uint32_t)highway->loading.count;
    const struct shelf shelf = {(uint32_t)highway->octets.count, (count + 7) / 8};

    highway->loading.count = 0;
    if (!JC_TASK_RESERVE(highway->task, &highway->ranks, count) ||
        !JC_TASK_RESERVE(highway->task, &highway->octets, shelf.count) ||
        !JC_TASK_RESERVE(highway->task, &highway->kept, count))
        return (struct shelf){0};
    for (uint32_t i = 0; i < count; i++)
        highway->ranks.items[i] = jc_rank(highway->loading.items[i].value, i);
    jc_ranks_sort(highway->ranks.items, count);
    if (are_stars)
        settle_ties(highway, highway->ranks.items, count);

    for (uint32_t i = 0; i < count; i++) {
        const struct jc_boost_star *star =
            &highway->loading.items[(uint32_t)highway->ranks.items[i]];
        struct jc_octet *octet = &highway->octets.items[shelf.first + i / 8];
        const uint32_t lane = i % 8;

        if (lane == 0)
            *octet = (struct jc_octet){.value = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY,
                                                 INFINITY, INFINITY, INFINITY}};
        octet->x[lane] = star->at.x;
        octet->y[lane] = star->at.y;
        octet->z[lane] = star->at.z;
        octet->value[lane] = star->value;
        octet->origin[lane] = star->origin;
        octet->may_have_fuel |= (uint8_t)(star->may_have_fuel << lane);
    }
    highway->octets.count += shelf.count;
    return shelf;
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

static enum jc_boost boost_of(const struct jc_highway *highway, uint32_t origin, uint8_t traits,
                              bool may_be_barred)
{
    const struct jc_rules *rules = highway->rules;
    struct jc_site site;

    if (may_be_barred || (rules->request->secondary_boosts && traits & JC_TRAIT_BOOST_COMPANION))
        return jc_highway_admit(highway, origin, &site) ? site.boost : JC_BOOST_NONE;
    return jc_rules_class_boost(rules, traits & JC_TRAIT_CLASS);
}

/* Values the patch's stars in the latest run. */
static void load_run(struct jc_highway *highway, const struct jc_patch *patch, bool may_be_barred)
{
    const uint32_t number = (uint32_t)highway->runs.count - 1;
    const struct jc_run *run = &highway->runs.items[number];
    uint8_t slots[JC_RUN_MAX];
    const uint32_t count = jc_run_select(run, patch->box, slots);

    if (!JC_TASK_RESERVE(highway->task, &highway->loading, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t origin = number << 8 | slots[i];
        const uint8_t traits = run->traits[slots[i]];
        const enum jc_boost boost = boost_of(highway, origin, traits, may_be_barred);
        const struct jc_vector at = jc_vector_of(jc_run_point(run, slots[i]));

        if (boost == JC_BOOST_NONE)
            continue;
        highway->loading.items[highway->loading.count++] = (struct jc_boost_star){
            .at = at,
            .value = patch->by_corners && boost == highway->rules->star_boost
                         ? interpolate(patch, at)
                         : jc_field_star_value(highway->field, at, boost),
            .origin = origin,
            .may_have_fuel = jc_traits_may_have_fuel(traits),
        };
    }
}

static void load_patch(struct jc_highway *highway, struct jc_patch *patch)
{
    struct jc_task *task = highway->task;
    const bool may_be_barred = jc_rules_bar_part_of(highway->rules, patch->box);
    struct jc_scan scan;

    jc_scan_start(&scan, task->view, JC_TABLE_HIGHWAY, patch->box, &task->err);
    while (task->status == JC_OK && jc_scan_next(&scan) &&
           JC_TASK_PUSH(task, &highway->runs, scan.run))
        load_run(highway, patch, may_be_barred || jc_run_has_disputes(&scan.run));
    if (task->status == JC_OK)
        task->status = scan.status;
    patch->stars = shelve(highway, true);
    patch->loaded = true;
}

/* Adds a patch to the block that is loading. */
static void list_patch(struct jc_highway *highway, const struct jc_patch *patch, float half_edge,
                       float least)
{
    const struct jc_boost_star entry = {
        .at = jc_vector_along(jc_vector_of(patch->box.low), (struct jc_vector){1, 1, 1}, half_edge),
        .value = least,
        .origin = (uint32_t)highway->patches.count,
        .may_have_fuel = true,
    };

    if (JC_TASK_PUSH(highway->task, &highway->patches, *patch))
        (void)JC_TASK_PUSH(highway->task, &highway->loading, entry);
}

static void list_whole(struct jc_highway *highway, struct jc_point low)
{
    struct jc_patch patch = {.box = jc_box_cube(low, EDGE * JC_CUBE_UNITS)};

    load_patch(highway, &patch);
    if (patch.stars.count > 0)
        list_patch(highway, &patch, BLOCK_LY / 2.0f,
                   highway->octets.items[patch.stars.first].value[0]);
}

/* `corners` remembers the values at the corners of the block's cubes, and is 0 where unknown. */
static void list_cube(struct jc_highway *highway, struct jc_point block_low, uint32_t x, uint32_t y,
                      uint32_t z, float corners[EDGE + 1][EDGE + 1][EDGE + 1])
{
    const struct jc_point low = {block_low.x + (int32_t)x * JC_CUBE_UNITS,
                                 block_low.y + (int32_t)y * JC_CUBE_UNITS,
                                 block_low.z + (int32_t)z * JC_CUBE_UNITS};
    struct jc_patch patch = {.box = jc_box_cube(low, JC_CUBE_UNITS)};
    float least = INFINITY;

    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t dx = i >> 2, dy = i >> 1 & 1, dz = i & 1;
        const struct jc_vector side = {(float)dx, (float)dy, (float)dz};
        float *value = &corners[x + dx][y + dy][z + dz];

        if (*value == 0)
            *value =
                jc_field_value(highway->field, jc_vector_along(jc_vector_of(low), side, CUBE_LY),
                               highway->rules->star_boost);
        patch.corners[i] = *value;
        least = JC_MIN(least, *value);
    }
    patch.by_corners = least > POINTED_VALUE;
    list_patch(highway, &patch, CUBE_LY / 2.0f, patch.by_corners ? least : least - 1);
}

static struct jc_highway_block survey_block(struct jc_highway *highway, uint32_t x, uint32_t y,
                                            uint32_t z)
{
    const int32_t edge = EDGE * JC_CUBE_UNITS;
    const struct jc_point low = {JC_GRID_ORIGIN + (int32_t)x * edge,
                                 JC_GRID_ORIGIN + (int32_t)y * edge,
                                 JC_GRID_ORIGIN + (int32_t)z * edge};
    float corners[EDGE + 1][EDGE + 1][EDGE + 1] = {0}, stars[JC_BLOCK_CARDS], total = 0;
    struct jc_card cards[JC_BLOCK_CARDS];

    jc_task_cards(highway->task, 0, jc_morton(x, y, z), cards);
    for (uint32_t place = 0; place < JC_BLOCK_CARDS; place++) {
        stars[place] = jc_pace_density(&highway->field->pace, &cards[place], 1).boosts;
        total += stars[place];
    }
    if (total <= WHOLE_BLOCK_STARS) {
        if (total > 0)
            list_whole(highway, low);
        return (struct jc_highway_block){shelve(highway, false), BLOCK_LY / 2.0f};
    }
    for (uint32_t i = 0; i < JC_BLOCK_CARDS; i++)
        if (stars[jc_block_place(i >> 4, i >> 2, i)] > 0)
            list_cube(highway, low, i >> 4, i >> 2 & 3, i & 3, corners);
    return (struct jc_highway_block){shelve(highway, false), CUBE_LY / 2.0f};
}

static void find_in_block(struct jc_highway *highway, uint32_t x, uint32_t y, uint32_t z,
                          struct jc_octet_mesh *mesh)
{
    struct jc_task *task = highway->task;
    uint32_t *number = jc_hash_map_at(task, &highway->block_numbers, x << 20 | y << 10 | z);
    uint32_t kept[JC_BLOCK_CARDS];

    if (number != NULL && *number == 0 && JC_TASK_RESERVE(task, &highway->blocks, 1)) {
        highway->blocks.items[highway->blocks.count++] = survey_block(highway, x, y, z);
        *number = (uint32_t)highway->blocks.count;
    }
    if (number == NULL || *number == 0)
        return;

    const struct jc_highway_block block = highway->blocks.items[*number - 1];

    if (block.patches.count == 0 || !JC_TASK_RESERVE(task, &highway->found, JC_BLOCK_CARDS))
        return;
    mesh->half_edge = block.half_edge;

    const struct jc_octet *octets = &highway->octets.items[block.patches.first];
    const uint32_t count = task->sieve->octets(octets, block.patches.count, mesh, kept);

    for (uint32_t i = 0; i < count; i++) {
        const struct jc_octet *octet = &octets[kept[i] / 8];

        highway->found.items[highway->found.count++] =
            jc_rank(octet->value[kept[i] % 8], octet->origin[kept[i] % 8]);
    }
}

static uint32_t block_on_axis(float ly, int32_t low, int32_t high)
{
    const float units = JC_MAX((float)low, JC_MIN(ly * JC_UNITS_PER_LY, (float)high));

    return (uint32_t)((int32_t)units - JC_GRID_ORIGIN) / (EDGE * JC_CUBE_UNITS);
}

void jc_highway_find(struct jc_highway *highway, const struct jc_octet_mesh *mesh)
{
    const struct jc_box all = JC_GALAXY;
    const struct jc_vector low =
        jc_vector_along(mesh->centre, (struct jc_vector){1, 1, 1}, -mesh->farthest);
    const struct jc_vector high =
        jc_vector_along(mesh->centre, (struct jc_vector){1, 1, 1}, mesh->farthest);
    const uint32_t x0 = block_on_axis(low.x, all.low.x, all.high.x),
                   x1 = block_on_axis(high.x, all.low.x, all.high.x);
    const uint32_t y0 = block_on_axis(low.y, all.low.y, all.high.y),
                   y1 = block_on_axis(high.y, all.low.y, all.high.y);
    const uint32_t z0 = block_on_axis(low.z, all.low.z, all.high.z),
                   z1 = block_on_axis(high.z, all.low.z, all.high.z);
    struct jc_octet_mesh for_patches = *mesh;

    highway->found.count = 0;
    for (uint32_t x = x0; x <= x1; x++)
        for (uint32_t y = y0; y <= y1; y++)
            for (uint32_t z = z0; z <= z1; z++)
                find_in_block(highway, x, y, z, &for_patches);
    jc_ranks_sort(highway->found.items, highway->found.count);
}

const struct jc_octet *jc_highway_sift(struct jc_highway *highway, uint64_t found,
                                       const struct jc_octet_mesh *mesh)
{
    struct jc_patch *patch = &highway->patches.items[(uint32_t)found];

    highway->kept.count = 0;
    if (!patch->loaded)
        load_patch(highway, patch);

    const struct jc_octet *octets = &highway->octets.items[patch->stars.first];

    highway->kept.count =
        highway->task->sieve->octets(octets, patch->stars.count, mesh, highway->kept.items);
    return octets;
}

bool jc_highway_admit(const struct jc_highway *highway, uint32_t origin, struct jc_site *site)
{
    struct jc_star star;

    jc_run_star(&highway->runs.items[origin >> 8], origin & 0xff, &star);
    return jc_rules_admit(highway->rules, &star, site);
}

void jc_highway_release(struct jc_highway *highway)
{
    free(highway->block_numbers.entries);
    free(highway->blocks.items);
    free(highway->patches.items);
    free(highway->octets.items);
    free(highway->runs.items);
    free(highway->loading.items);
    free(highway->ranks.items);
    free(highway->found.items);
    free(highway->kept.items);
}
