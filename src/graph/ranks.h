/* Putting ranks in order, several times as fast as qsort(). No two may be equal. */
#ifndef JC_GRAPH_RANKS_H
#define JC_GRAPH_RANKS_H

#include "graph/heap.h"

void jc_ranks_sort(uint64_t *ranks, size_t count);

/* The rank that sorting would put at that place. The array is left in no useful order. */
uint64_t jc_ranks_select(uint64_t *ranks, size_t count, size_t place);

#endif
