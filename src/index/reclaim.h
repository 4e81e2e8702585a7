/* Taking back the space of replaced pages. A compaction moves the live pages out of a few packs,
 * in key order among its own new pages, and those packs can then go. How much it moves follows
 * the size of its own changes and how much waste there is, so that no one day pays for many. */
#ifndef JC_INDEX_RECLAIM_H
#define JC_INDEX_RECLAIM_H

#include "index/generation.h"

struct jc_reclaim {
    int64_t budget_bytes; /* For moved pages, and the directory pages that list them. */

    /* How much to move from each pack. With the budget alone, pages would move in key order until
     * it ran out, and no pack with a page at the far end would ever empty. */
    uint32_t quota_bytes[JC_PACKS_MAX];
};

void jc_reclaim_plan(struct jc_reclaim *reclaim, const struct jc_generation *base,
                     uint64_t change_count);

static inline bool jc_reclaim_wants(const struct jc_reclaim *reclaim, struct jc_link link)
{
    return reclaim->budget_bytes > 0 && link.pack < JC_PACKS_MAX &&
           reclaim->quota_bytes[link.pack] > 0;
}

/* For a page that was wanted. */
static inline void jc_reclaim_moved(struct jc_reclaim *reclaim, struct jc_link link, uint32_t size)
{
    reclaim->budget_bytes -= size;
    reclaim->quota_bytes[link.pack] -= JC_MIN(size, reclaim->quota_bytes[link.pack]);
}

#endif
