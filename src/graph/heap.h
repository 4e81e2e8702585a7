/* A binary heap of ranks, least first. A zeroed one is empty. */
#ifndef JC_GRAPH_HEAP_H
#define JC_GRAPH_HEAP_H

#include "graph/ranks.h"
#include "graph/task.h"

struct jc_heap {
    uint64_t *items;
    size_t count, capacity;
};

static inline void jc_heap_push(struct jc_task *task, struct jc_heap *heap, uint64_t rank)
{
    if (!JC_TASK_RESERVE(task, heap, 1))
        return;

    size_t at = heap->count++;

    for (; at > 0 && rank < heap->items[(at - 1) / 2]; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = rank;
}

static inline uint64_t jc_heap_pop(struct jc_heap *heap)
{
    assert(heap->count > 0);

    uint64_t *items = heap->items;
    const uint64_t least = items[0], last = items[--heap->count];
    size_t at = 0;

    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1] < items[child];
        if (last <= items[child])
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}

#endif
