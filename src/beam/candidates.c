#include "beam/candidates.h"

#include "graph/ranks.h"

bool jc_candidates_init(struct jc_candidates *all, struct jc_task *task, uint32_t width)
{
    *all = (struct jc_candidates){.task = task};
    for (unsigned layer = 0; layer < JC_LAYER_RING; layer++)
        for (unsigned group = 0; group < JC_GROUPS; group++)
            all->limits[layer][group] = INFINITY;
    return jc_min_cache_init(&all->best, task, 32 * width);
}

static uint32_t key_in_layer(uint32_t key, uint32_t layer)
{
    return key + layer * 0x9e3779b9u;
}

/* Drops the candidates that a better one for the same key has followed, and ranks the rest. */
static bool rank_list(struct jc_candidates *all, uint32_t layer, struct jc_candidate_list *list)
{
    uint32_t kept = 0;

    if (!JC_TASK_RESERVE(all->task, &all->ranks, list->count))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const struct jc_candidate candidate = list->items[i];

        list->items[kept] = candidate;
        all->ranks.items[kept] = jc_rank(candidate.score, kept);
        kept += candidate.score <= jc_min_cache_get(&all->best, key_in_layer(candidate.key, layer));
    }
    list->count = kept;
    return true;
}

static void lower_limit(struct jc_candidates *all, uint32_t layer, unsigned group, float limit)
{
    float *limits = all->limits[layer % JC_LAYER_RING];

    limits[group] = JC_MIN(limits[group], limit);
    for (unsigned lane = 0; group < JC_LANES && lane < JC_LANES; lane++)
        limits[lane] = JC_MIN(limits[lane], limit + JC_LANE_GRACE);
}

static void thin_out(struct jc_candidates *all, uint32_t layer, unsigned group)
{
    struct jc_candidate_list *list = &all->lists[layer % JC_LAYER_RING][group];
    const uint32_t room = all->room[group];
    uint32_t kept = 0;

    if (!rank_list(all, layer, list) || list->count < room)
        return;

    const uint64_t worst = jc_ranks_select(all->ranks.items, list->count, room - 1);

    for (uint32_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += jc_rank(list->items[i].score, i) <= worst;
    }
    list->count = kept;
    lower_limit(all, layer, group, jc_rank_score(worst));
}

void jc_candidates_add(struct jc_candidates *all, uint32_t layer, unsigned group,
                       struct jc_candidate candidate)
{
    struct jc_candidate_list *list = &all->lists[layer % JC_LAYER_RING][group];

    assert(group < JC_GROUPS && all->room[group] > 0);
    if (candidate.score < jc_candidates_limit(all, layer, group) &&
        jc_min_cache_lower(&all->best, key_in_layer(candidate.key, layer), candidate.score) &&
        JC_TASK_PUSH(all->task, list, candidate) && list->count > all->room[group] * 3 / 2)
        thin_out(all, layer, group);
}

const struct jc_candidate_list *jc_candidates_take(struct jc_candidates *all, uint32_t layer,
                                                   unsigned group)
{
    struct jc_candidate_list *list = &all->lists[layer % JC_LAYER_RING][group];
    struct jc_candidate_list *taken = &all->taken;

    taken->count = 0;
    if (rank_list(all, layer, list) && JC_TASK_RESERVE(all->task, taken, list->count)) {
        jc_ranks_sort(all->ranks.items, list->count);
        for (; taken->count < list->count; taken->count++)
            taken->items[taken->count] = list->items[(uint32_t)all->ranks.items[taken->count]];
    }
    list->count = 0;
    all->limits[layer % JC_LAYER_RING][group] = INFINITY;
    return taken;
}

bool jc_candidates_are_none(const struct jc_candidates *all)
{
    for (unsigned layer = 0; layer < JC_LAYER_RING; layer++)
        for (unsigned group = 0; group < JC_GROUPS; group++)
            if (all->lists[layer][group].count > 0)
                return false;
    return true;
}
