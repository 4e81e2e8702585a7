#include "index/key.h"

struct jc_box jc_key_box(uint64_t prefix, unsigned shift)
{
    const int32_t edge = JC_GRAIN_UNITS << shift / 3;

    return jc_box_cube(
        (struct jc_point){JC_GRID_ORIGIN + edge * (int32_t)jc_morton_gather(prefix),
                          JC_GRID_ORIGIN + edge * (int32_t)jc_morton_gather(prefix >> 1),
                          JC_GRID_ORIGIN + edge * (int32_t)jc_morton_gather(prefix >> 2)},
        edge);
}

/* Every bit from the highest set one down. */
static uint64_t smear(uint64_t bits)
{
    return bits != 0 ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

/* The answer shares the longest possible prefix with the key. It must part from it at or above
 * the highest bit that puts the key outside, by raising a 0 that keeps its axis under `high`.
 * Below that bit, each axis is as small as `low` allows. */
uint64_t jc_key_next_in_box(uint64_t key, uint64_t low, uint64_t high)
{
    uint64_t outside = 0, raisable = 0, next = 0;

    for (unsigned axis = 0; axis < 3; axis++) {
        const uint64_t bits = JC_KEY_X_BITS << axis;
        const uint64_t at = key & bits, least = low & bits, most = high & bits;

        outside |= at < least ? at ^ least : at > most ? at ^ most : 0;
        raisable |= at < most ? smear(at ^ most) & bits & ~at : 0;
    }
    if (outside == 0)
        return key;

    raisable &= ~(smear(outside) >> 1);
    const uint64_t raised = raisable & -raisable, prefix = (key | raised) & -raised;
    for (unsigned axis = 0; axis < 3; axis++)
        next |= JC_MAX(prefix & JC_KEY_X_BITS << axis, low & JC_KEY_X_BITS << axis);
    return next;
}
