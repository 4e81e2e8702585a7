/* A queue that gives out items roughly in order of cost, from a ring of buckets. It suits a march,
 * whose costs only rise and which can mend a small disorder, and is much faster than a heap. */
#ifndef JC_GRAPH_BUCKET_QUEUE_H
#define JC_GRAPH_BUCKET_QUEUE_H

#include "graph/task.h"

enum { JC_RING_BUCKETS = 4096 };

struct jc_ring_entry {
    float cost;
    uint32_t item;
    uint32_t next; /* In its bucket, plus one. */
};

/* Set the first two and zero the rest. free(ring.entries.items) releases it. */
struct jc_ring {
    struct jc_task *task;
    float buckets_per_cost;

    uint64_t now; /* The bucket that is being emptied. */
    size_t waiting;
    uint32_t firsts[JC_RING_BUCKETS], lasts[JC_RING_BUCKETS];
    JC_ARRAY(struct jc_ring_entry) entries;
};

static inline uint64_t jc_ring_bucket(const struct jc_ring *ring, float cost)
{
    return (uint64_t)(int64_t)(cost * ring->buckets_per_cost);
}

static inline void jc_ring_push(struct jc_ring *ring, float cost, uint32_t item)
{
    const uint64_t due = JC_MAX(jc_ring_bucket(ring, cost), ring->now);
    const size_t bucket = JC_MIN(due, ring->now + JC_RING_BUCKETS - 1) % JC_RING_BUCKETS;

    if (!JC_TASK_PUSH(ring->task, &ring->entries, ((struct jc_ring_entry){cost, item, 0})))
        return;
    *(ring->firsts[bucket] == 0 ? &ring->firsts[bucket]
                                : &ring->entries.items[ring->lasts[bucket] - 1].next) =
        (uint32_t)ring->entries.count;
    ring->lasts[bucket] = (uint32_t)ring->entries.count;
    ring->waiting++;
}

/* False if it is empty. */
static inline bool jc_ring_pop(struct jc_ring *ring, struct jc_ring_entry *entry)
{
    while (ring->waiting > 0) {
        uint32_t *first = &ring->firsts[ring->now % JC_RING_BUCKETS];

        if (*first == 0) {
            ring->now++;
            continue;
        }
        *entry = ring->entries.items[*first - 1];
        *first = entry->next;
        ring->waiting--;
        if (jc_ring_bucket(ring, entry->cost) <= ring->now)
            return true;
        jc_ring_push(ring, entry->cost, entry->item); /* It lay beyond the ring. */
    }
    return false;
}

#endif
