/* The stars that a search is done with, as a bit for each slot of each page. Hiding them before the
 * sieve means that a star is decoded once or twice, however many spheres it lies in. */
#ifndef JC_GRAPH_VISITED_H
#define JC_GRAPH_VISITED_H

#include "graph/hash_map.h"

struct jc_ticks {
    uint64_t slots[JC_RUN_MAX / 64];
    uint32_t left; /* Slots without a tick. Setting it to 0 ticks them all. */
    uint32_t note; /* For the owner; 0 at first. */
};

/* A zeroed one is empty. */
struct jc_checklist {
    struct jc_hash_map numbers;
    JC_ARRAY(struct jc_ticks) pages;
};

/* Hides the run's ticked stars, and gives its ticks until the next call. NULL if it has no star
 * left, or the task fails. */
struct jc_ticks *jc_checklist_open(struct jc_checklist *list, struct jc_task *task,
                                   struct jc_run *run);

static inline void jc_tick(struct jc_ticks *ticks, uint32_t slot)
{
    ticks->slots[slot / 64] |= UINT64_C(1) << slot % 64;
    ticks->left--;
}

void jc_checklist_release(struct jc_checklist *list);

#endif
