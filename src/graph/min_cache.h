/* The least number seen for each key, in a table of fixed size. A new key pushes out an old one,
 * which suits a beam: it moves on, and what it forgets can only cost it time. */
#ifndef JC_GRAPH_MIN_CACHE_H
#define JC_GRAPH_MIN_CACHE_H

#include "graph/task.h"

struct jc_min_cache {
    struct jc_min_cache_slot {
        uint32_t tag; /* 0 while unused. */
        float least;
    } * slots;
    uint32_t mask;
};

/* Keys must be well mixed, but those that follow each other share a cache line. */
static inline bool jc_min_cache_init(struct jc_min_cache *cache, struct jc_task *task,
                                     uint32_t least_slots)
{
    assert(least_slots > 0);
    cache->mask = UINT32_MAX >> __builtin_clz(least_slots);
    cache->slots = jc_task_alloc(task, (size_t)cache->mask + 1, sizeof *cache->slots);
    return cache->slots != NULL;
}

/* Infinite for an unknown key. */
static inline float jc_min_cache_get(const struct jc_min_cache *cache, uint32_t key)
{
    const struct jc_min_cache_slot slot = cache->slots[key & cache->mask];

    return slot.tag == (key | 1) ? slot.least : INFINITY;
}

/* False, with nothing changed, unless the number is the least so far. */
static inline bool jc_min_cache_lower(struct jc_min_cache *cache, uint32_t key, float number)
{
    if (number >= jc_min_cache_get(cache, key))
        return false;
    cache->slots[key & cache->mask] = (struct jc_min_cache_slot){key | 1, number};
    return true;
}

#endif
