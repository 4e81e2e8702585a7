#include "field/sparse_boosts.h"

#include "graph/neighbours.h"

static bool is_sparse(const struct jc_grid *coarse, size_t cube, float few)
{
    const float boosts = jc_grid_boosts(coarse, cube);

    return coarse->crossing[cube] != 0 && boosts > 0 && boosts < few;
}

static float count_sparse(const struct jc_grid *coarse, float few)
{
    float count = 0;

    for (size_t cube = 0; cube < coarse->count; cube++)
        count += is_sparse(coarse, cube, few) ? jc_grid_boosts(coarse, cube) : 0;
    return count;
}

float jc_sparse_boosts_limit(const struct jc_grid *coarse, const struct jc_speed_model *speed,
                             float most)
{
    const float volume = JC_COARSE_FILL * coarse->edge_ly * coarse->edge_ly * coarse->edge_ly;
    float few = JC_CROWD_BOOSTS / jc_stars_within(speed->ranges[speed->star_boost], 1 / volume);

    while (few > JC_SPARSE_BOOSTS && count_sparse(coarse, few) > most)
        few *= JC_FEWER_BOOSTS;
    return JC_MAX(few, JC_SPARSE_BOOSTS);
}

float jc_link_ly(const struct jc_speed_model *speed, float density)
{
    const float boosted_ly = speed->ranges[speed->star_boost];
    const float filler_ly = JC_LINK_SHARE * speed->ranges[JC_BOOST_NONE];
    float fillers = JC_LEAST_LINK_FILLERS;

    while (fillers < JC_FILLERS_MAX &&
           jc_stars_within(boosted_ly + fillers * filler_ly, density) < JC_LINKED_BOOSTS)
        fillers++;
    return boosted_ly + fillers * filler_ly;
}

static void gather_box(struct jc_task *task, struct jc_sparse_boosts *sparse, struct jc_box box,
                       float link_ly)
{
    struct jc_neighbours near;
    struct jc_node node;

    jc_neighbours_in_box(&near, task, JC_TABLE_HIGHWAY, box);
    while (jc_neighbours_next(&near)) {
        const uint8_t traits = near.scan.run.traits[near.slot];

        if (((traits & JC_TRAIT_BOOST_COMPANION && task->rules->request->secondary_boosts) ||
             jc_rules_class_boost(task->rules, traits & JC_TRAIT_CLASS) != JC_BOOST_NONE) &&
            jc_neighbour_admit(&near, &node) && node.boost != JC_BOOST_NONE &&
            JC_TASK_RESERVE(task, sparse, 1))
            sparse->items[sparse->count++] =
                (struct jc_sparse_boost){jc_vector_of(node.at), JC_FAR, 0, link_ly, node.boost};
    }
}

static bool precedes(const struct jc_sparse_boost *a, const struct jc_sparse_boost *b)
{
    if (a->at.x != b->at.x)
        return a->at.x < b->at.x;
    if (a->at.z != b->at.z)
        return a->at.z < b->at.z;
    return a->at.y != b->at.y ? a->at.y < b->at.y : a->boost < b->boost;
}

/* The order of a scan changes with compaction, so each bin is sorted too. */
static void put_in_bins(struct jc_task *task, struct jc_sparse_boosts *sparse)
{
    struct jc_sparse_boost *loose = sparse->items;
    struct jc_sparse_boost *binned = jc_task_alloc(task, sparse->count, sizeof *binned);
    uint32_t *ends = jc_task_alloc(task, sparse->bins.count + 2, sizeof *ends);

    if (ends == NULL) {
        sparse->count = 0;
        return;
    }
    for (size_t i = 0; i < sparse->count; i++)
        ends[jc_grid_cube(&sparse->bins, loose[i].at) + 2]++;
    for (size_t bin = 2; bin < sparse->bins.count + 2; bin++)
        ends[bin] += ends[bin - 1];
    for (size_t i = 0; i < sparse->count; i++)
        binned[ends[jc_grid_cube(&sparse->bins, loose[i].at) + 1]++] = loose[i];
    for (uint32_t i = 1; i < sparse->count; i++) {
        const struct jc_sparse_boost star = binned[i];
        const uint32_t first = ends[jc_grid_cube(&sparse->bins, star.at)];
        uint32_t at = i;

        for (; at > first && precedes(&star, &binned[at - 1]); at--)
            binned[at] = binned[at - 1];
        binned[at] = star;
    }
    jc_task_free(task, loose);
    sparse->items = binned;
    sparse->firsts = ends;
}

void jc_sparse_boosts_gather(struct jc_task *task, struct jc_sparse_boosts *sparse,
                             const struct jc_grid *coarse, const struct jc_speed_model *speed,
                             struct jc_extent extent)
{
    unsigned level = 0;

    JC_FOR_EACH_CUBE (jc_grid_all(coarse), x, y, z) {
        const size_t cube = jc_grid_index(coarse, x, y, z);

        if (is_sparse(coarse, cube, coarse->few_boosts))
            gather_box(task, sparse, jc_grid_box(coarse, x, y, z),
                       jc_link_ly(speed, coarse->density[cube].boosts));
    }
    if (sparse->count == 0)
        return;
    do
        jc_grid_lay_out(&sparse->bins, level++, extent);
    while (sparse->bins.edge_ly < speed->ranges[speed->star_boost] ||
           sparse->bins.count > JC_CUBES_MAX);
    put_in_bins(task, sparse);
}

float jc_sparse_boosts_least(const struct jc_sparse_boosts *sparse, struct jc_vector at)
{
    float least = JC_FAR;

    if (sparse->count == 0)
        return least;

    const uint32_t *first = &sparse->firsts[jc_grid_cube(&sparse->bins, at)];

    for (uint32_t i = first[0]; i < first[1]; i++)
        least = JC_MIN(least, sparse->items[i].value);
    return least;
}

const struct jc_sparse_boost *jc_sparse_boosts_best(const struct jc_sparse_boosts *sparse,
                                                    struct jc_vector at, float radius_ly,
                                                    float most)
{
    const struct jc_sparse_boost *best = NULL;

    if (sparse->count == 0)
        return NULL;

    const struct jc_cubes span = jc_grid_around(&sparse->bins, at, radius_ly);

    for (int32_t x = span.low[0]; x < span.high[0]; x++) {
        for (int32_t z = span.low[2]; z < span.high[2]; z++) {
            const uint32_t *column = &sparse->firsts[jc_grid_index(&sparse->bins, x, 0, z)];

            for (uint32_t i = column[span.low[1]]; i < column[span.high[1]]; i++) {
                const struct jc_sparse_boost *star = &sparse->items[i];
                const float via = jc_sparse_boost_via(star, at);

                if ((via < most) & (jc_vector_distance(at, star->at) <= radius_ly)) {
                    best = star;
                    most = via;
                }
            }
        }
    }
    return best;
}

const struct jc_sparse_boost *jc_sparse_boost_at(const struct jc_sparse_boosts *sparse,
                                                 struct jc_vector at)
{
    if (sparse->count == 0)
        return NULL;

    const uint32_t *first = &sparse->firsts[jc_grid_cube(&sparse->bins, at)];

    for (uint32_t i = first[0]; i < first[1]; i++) {
        const struct jc_sparse_boost *star = &sparse->items[i];

        if (star->at.x == at.x && star->at.y == at.y && star->at.z == at.z)
            return star;
    }
    return NULL;
}
