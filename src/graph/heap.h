/* A binary heap of ranks, least first. A zeroed one is empty; free(heap.items) releases it. */
#ifndef JC_GRAPH_HEAP_H
#define JC_GRAPH_HEAP_H

#include "graph/task.h"

struct jc_heap {
    uint64_t *items;
    size_t count, capacity;
};

/* One integer that orders by the score, then by the item, which is its low half. */
static inline uint64_t jc_rank(float score, uint32_t item)
{
    uint32_t bits;

    memcpy(&bits, &score, sizeof bits);
    bits = bits >> 31 ? ~bits : bits | 1u << 31;
    return (uint64_t)bits << 32 | item;
}

static inline float jc_rank_score(uint64_t rank)
{
    const uint32_t high = (uint32_t)(rank >> 32), bits = high >> 31 ? high & ~(1u << 31) : ~high;
    float score;

    memcpy(&score, &bits, sizeof score);
    return score;
}

static inline void jc_heap_push(struct jc_task *task, struct jc_heap *heap, uint64_t rank)
{
    if (!JC_TASK_RESERVE(task, heap, 1))
        return;

    size_t at = heap->count++;

    for (; at > 0 && rank < heap->items[(at - 1) / 2]; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = rank;
}

/* Drops the least in favour of this rank. */
static inline void jc_heap_replace(struct jc_heap *heap, uint64_t rank)
{
    uint64_t *items = heap->items;
    size_t at = 0;

    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1] < items[child];
        if (rank <= items[child])
            break;
        items[at] = items[child];
    }
    items[at] = rank;
}

static inline uint64_t jc_heap_pop(struct jc_heap *heap)
{
    const uint64_t least = heap->items[0];

    jc_heap_replace(heap, heap->items[--heap->count]);
    return least;
}

#endif
