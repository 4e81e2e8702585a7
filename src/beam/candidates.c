#include "beam/candidates.h"

#include <stdlib.h>

#include "graph/ranks.h"

/* A lane is given up when it falls this far behind a full one. */
static const float LANE_GRACE = 1;

bool jc_agenda_init(struct jc_agenda *agenda, struct jc_task *task, uint32_t width)
{
    *agenda = (struct jc_agenda){.task = task};
    for (unsigned layer = 0; layer < JC_LAYER_RING; layer++)
        for (unsigned group = 0; group < JC_GROUPS; group++)
            agenda->limits[layer][group] = INFINITY;
    return jc_marks_init(&agenda->best, task, 32 * width);
}

void jc_agenda_release(struct jc_agenda *agenda)
{
    for (unsigned layer = 0; layer < JC_LAYER_RING; layer++)
        for (unsigned group = 0; group < JC_GROUPS; group++)
            free(agenda->offers[layer][group].items);
    free(agenda->best.slots);
    free(agenda->ranks.items);
    free(agenda->taken.items);
}

static uint32_t key_in_layer(uint32_t key, uint32_t layer)
{
    return key + layer * 0x9e3779b9u;
}

/* Drops the offers that a better one for the same state has followed, and ranks the rest. */
static bool rank_offers(struct jc_agenda *agenda, uint32_t layer, struct jc_offers *offers)
{
    uint32_t kept = 0;

    if (!JC_TASK_RESERVE(agenda->task, &agenda->ranks, offers->count))
        return false;
    for (size_t i = 0; i < offers->count; i++) {
        const struct jc_offer offer = offers->items[i];

        offers->items[kept] = offer;
        agenda->ranks.items[kept] = jc_rank(offer.score, kept);
        kept += offer.score <= jc_marks_least(&agenda->best, key_in_layer(offer.key, layer));
    }
    offers->count = kept;
    return true;
}

static void lower_limit(struct jc_agenda *agenda, uint32_t layer, unsigned group, float limit)
{
    float *limits = agenda->limits[layer % JC_LAYER_RING];

    limits[group] = JC_MIN(limits[group], limit);
    for (unsigned lane = 0; group < JC_LANES && lane < JC_LANES; lane++)
        limits[lane] = JC_MIN(limits[lane], limit + LANE_GRACE);
}

static void thin_out(struct jc_agenda *agenda, uint32_t layer, unsigned group)
{
    struct jc_offers *offers = &agenda->offers[layer % JC_LAYER_RING][group];
    const uint32_t room = agenda->room[group];
    uint32_t kept = 0;

    if (!rank_offers(agenda, layer, offers) || offers->count < room)
        return;

    const uint64_t worst = jc_ranks_select(agenda->ranks.items, offers->count, room - 1);

    for (uint32_t i = 0; i < offers->count; i++) {
        offers->items[kept] = offers->items[i];
        kept += jc_rank(offers->items[i].score, i) <= worst;
    }
    offers->count = kept;
    lower_limit(agenda, layer, group, jc_rank_score(worst));
}

void jc_agenda_add(struct jc_agenda *agenda, uint32_t layer, unsigned group, struct jc_offer offer)
{
    struct jc_offers *offers = &agenda->offers[layer % JC_LAYER_RING][group];

    if (offer.score < jc_agenda_limit(agenda, layer, group) &&
        jc_marks_lower(&agenda->best, key_in_layer(offer.key, layer), offer.score) &&
        JC_TASK_PUSH(agenda->task, offers, offer) && offers->count > agenda->room[group] * 3 / 2)
        thin_out(agenda, layer, group);
}

const struct jc_offers *jc_agenda_take(struct jc_agenda *agenda, uint32_t layer, unsigned group)
{
    struct jc_offers *offers = &agenda->offers[layer % JC_LAYER_RING][group];
    struct jc_offers *taken = &agenda->taken;

    taken->count = 0;
    if (rank_offers(agenda, layer, offers) && JC_TASK_RESERVE(agenda->task, taken, offers->count)) {
        jc_ranks_sort(agenda->ranks.items, offers->count);
        for (; taken->count < offers->count; taken->count++)
            taken->items[taken->count] = offers->items[(uint32_t)agenda->ranks.items[taken->count]];
    }
    offers->count = 0;
    agenda->limits[layer % JC_LAYER_RING][group] = INFINITY;
    return taken;
}

bool jc_agenda_is_empty(const struct jc_agenda *agenda)
{
    for (unsigned layer = 0; layer < JC_LAYER_RING; layer++)
        for (unsigned group = 0; group < JC_GROUPS; group++)
            if (agenda->offers[layer][group].count > 0)
                return false;
    return true;
}
