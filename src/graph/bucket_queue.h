/* A queue that gives out items roughly in order of cost, from a ring of buckets. It suits a march,
 * whose costs only rise and which can mend a small disorder, and is much faster than a heap. */
#ifndef JC_GRAPH_BUCKET_QUEUE_H
#define JC_GRAPH_BUCKET_QUEUE_H

#include "graph/task.h"

enum { JC_BUCKETS = 4096 };

struct jc_bucket_entry {
    float cost;
    uint32_t item;
    uint32_t next; /* In its bucket, plus one. */
};

/* Set the first two and zero the rest. */
struct jc_bucket_queue {
    struct jc_task *task;
    float buckets_per_cost;

    uint64_t now; /* The bucket that is being emptied. */
    size_t waiting;
    uint32_t firsts[JC_BUCKETS], lasts[JC_BUCKETS];
    JC_ARRAY(struct jc_bucket_entry) entries;
};

static inline uint64_t jc_bucket_of(const struct jc_bucket_queue *queue, float cost)
{
    assert(cost >= 0);
    return (uint64_t)(int64_t)(cost * queue->buckets_per_cost);
}

static inline void jc_bucket_queue_push(struct jc_bucket_queue *queue, float cost, uint32_t item)
{
    const uint64_t due = JC_MAX(jc_bucket_of(queue, cost), queue->now);
    const size_t bucket = JC_MIN(due, queue->now + JC_BUCKETS - 1) % JC_BUCKETS;

    if (!JC_TASK_PUSH(queue->task, &queue->entries, ((struct jc_bucket_entry){cost, item, 0})))
        return;
    *(queue->firsts[bucket] == 0 ? &queue->firsts[bucket]
                                 : &queue->entries.items[queue->lasts[bucket] - 1].next) =
        (uint32_t)queue->entries.count;
    queue->lasts[bucket] = (uint32_t)queue->entries.count;
    queue->waiting++;
}

/* False if it is empty. */
static inline bool jc_bucket_queue_pop(struct jc_bucket_queue *queue, struct jc_bucket_entry *entry)
{
    while (queue->waiting > 0) {
        uint32_t *first = &queue->firsts[queue->now % JC_BUCKETS];

        if (*first == 0) {
            queue->now++;
            continue;
        }
        *entry = queue->entries.items[*first - 1];
        *first = entry->next;
        queue->waiting--;
        if (jc_bucket_of(queue, entry->cost) <= queue->now)
            return true;
        jc_bucket_queue_push(queue, entry->cost, entry->item); /* It lay beyond the ring. */
    }
    return false;
}

#endif
