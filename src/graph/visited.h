/* The stars that a search is done with, as a bit for each slot of each page. Hiding them before the
 * filter means that a star is decoded once or twice, however many spheres it lies in. */
#ifndef JC_GRAPH_VISITED_H
#define JC_GRAPH_VISITED_H

#include "graph/hash_map.h"

struct jc_visited_page {
    uint64_t slots[JC_RUN_MAX / 64];
    uint32_t left; /* Slots not yet visited. Setting it to 0 is done with them all. */
    uint32_t note; /* For the owner; 0 at first. */
};

/* A zeroed one is empty. */
struct jc_visited {
    struct jc_hash_map numbers;
    JC_ARRAY(struct jc_visited_page) pages;
};

/* Hides the run's visited stars, and gives its page until the next call. NULL if it has no star
 * left, or the task fails. */
static inline struct jc_visited_page *
jc_visited_hide(struct jc_task *task, struct jc_visited *visited, struct jc_run *run)
{
    uint32_t *number = jc_hash_map_at(task, &visited->numbers, (uintptr_t)run->page);

    if (number != NULL && *number == 0 &&
        JC_TASK_PUSH(task, &visited->pages, (struct jc_visited_page){.left = run->count}))
        *number = (uint32_t)visited->pages.count;
    if (number == NULL || *number == 0)
        return NULL;

    struct jc_visited_page *page = &visited->pages.items[*number - 1];

    for (size_t word = 0; word < JC_COUNT(page->slots); word++)
        run->hidden[word] |= page->slots[word];
    return page->left > 0 ? page : NULL;
}

static inline void jc_visit(struct jc_visited_page *page, uint32_t slot)
{
    assert(page->left > 0 && !(page->slots[slot / 64] >> slot % 64 & 1));
    page->slots[slot / 64] |= UINT64_C(1) << slot % 64;
    page->left--;
}

#endif
