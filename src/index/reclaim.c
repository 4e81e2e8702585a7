#include "index/reclaim.h"

enum {
    BYTES_PER_CHANGE = 2000, /* Roughly what a lone change rewrites, apart from directories. */
    LEAST_WORK_BYTES = 2 << 20,
    SMALL_PACK_BYTES = 16 << 20,
    SMALL_PACKS_TOLERATED = 16,
};

/* Dead bytes for each live one. Reclaiming starts at the first, and at the second moves as much
 * as the changes write. */
static const double WASTE_TOLERATED = 0.125, WASTE_PRESSING = 0.25;
static const double EFFORT_MAX = 2;

/* Whether `a` is the better one to empty: for waste the deader, and for clutter the smaller. */
static bool is_better(const struct jc_pack_entry *a, const struct jc_pack_entry *b, bool for_waste)
{
    if (for_waste)
        return (uint64_t)a->live_bytes * b->size < (uint64_t)b->live_bytes * a->size;
    return a->live_bytes < b->live_bytes;
}

/* Gives packs quotas until those add up to `bytes`, or `most` of them have one. */
static void choose(struct jc_reclaim *reclaim, const struct jc_generation *base, bool for_waste,
                   int64_t bytes, int most)
{
    for (; bytes > 0 && most > 0; most--) {
        const struct jc_pack_entry *best = NULL;

        for (uint32_t i = 0; i < base->pack_count; i++)
            if (base->entries[i].size != 0 && reclaim->quota_bytes[i] == 0 &&
                (best == NULL || is_better(&base->entries[i], best, for_waste)))
                best = &base->entries[i];
        if (best == NULL || (for_waste && best->size < best->live_bytes * (1 + WASTE_TOLERATED)))
            return;
        reclaim->quota_bytes[best - base->entries] = (uint32_t)JC_MIN(bytes, best->live_bytes);
        bytes -= best->live_bytes;
    }
}

void jc_reclaim_plan(struct jc_reclaim *reclaim, const struct jc_generation *base,
                     uint64_t change_count)
{
    const double work = JC_MAX((double)change_count * BYTES_PER_CHANGE, LEAST_WORK_BYTES);
    double size = 0, live = 0;
    int small_packs = 0;

    for (uint32_t i = 0; i < base->pack_count; i++) {
        size += base->entries[i].size;
        live += base->entries[i].live_bytes;
        small_packs += base->entries[i].size != 0 && base->entries[i].size < SMALL_PACK_BYTES;
    }

    const double waste = live > 0 ? size / live - 1 : 0;
    const double effort = (waste - WASTE_TOLERATED) / (WASTE_PRESSING - WASTE_TOLERATED);
    const int surplus = small_packs - SMALL_PACKS_TOLERATED;
    const int64_t for_waste = (int64_t)(work * fmin(EFFORT_MAX, fmax(effort, 0)));
    const int64_t for_clutter = (int64_t)(work * JC_MAX(surplus, 0) / SMALL_PACKS_TOLERATED);

    *reclaim = (struct jc_reclaim){.budget_bytes = for_waste + for_clutter};
    choose(reclaim, base, false, for_clutter, 2 * surplus);
    choose(reclaim, base, true, for_waste, JC_PACKS_MAX);
}
