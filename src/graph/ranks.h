/* Scores with their items as integers, and putting those in order. */
#ifndef JC_GRAPH_RANKS_H
#define JC_GRAPH_RANKS_H

#include <stdint.h>
#include <string.h>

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

/* Several times as fast as qsort(). No two ranks may be equal. */
void jc_ranks_sort(uint64_t *ranks, size_t count);

/* The rank that sorting would put at that place. The array is left in no useful order. */
uint64_t jc_ranks_select(uint64_t *ranks, size_t count, size_t place);

#endif
