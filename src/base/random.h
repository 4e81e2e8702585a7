/* A small seeded generator (SplitMix64), for hashing, invented galaxies, tests and benchmarks. */
#ifndef JC_BASE_RANDOM_H
#define JC_BASE_RANDOM_H

#include <stdint.h>

static inline uint64_t jc_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
    value = (value ^ value >> 27) * 0x94d049bb133111ebu;
    return value ^ value >> 31;
}

static inline uint64_t jc_random(uint64_t *state)
{
    return jc_mix(*state += 0x9e3779b97f4a7c15u);
}

static inline uint32_t jc_random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t)((jc_random(state) >> 32) * bound >> 32);
}

/* In [0, 1). */
static inline double jc_random_unit(uint64_t *state)
{
    return (double)(jc_random(state) >> 11) * 0x1p-53;
}

#endif
