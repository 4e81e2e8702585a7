/* Morton keys. Space is cut into grains of 7.8125 ly, and a grain's key interleaves the bits of
 * its coordinates, x lowest. Dropping three bits of a key names the cube of twice the edge: nine
 * bits give the 62.5 ly cell, and fifteen the 250 ly cube of agg250. */
#ifndef JC_INDEX_KEY_H
#define JC_INDEX_KEY_H

#include "galaxy/point.h"

enum {
    JC_GRAIN_UNITS = 250,
    JC_GRID_ORIGIN = -64000 * JC_UNITS_PER_LY, /* On each axis. Sol is then at a cube's corner. */
    JC_CUBE_UNITS = 250 * JC_UNITS_PER_LY,
    JC_CUBE_SHIFT = 15,
    JC_KEY_BITS = 45,
};

#define JC_KEY_X_BITS UINT64_C(0x1249249249249249)

static inline uint64_t jc_low_bits(uint64_t value, unsigned count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

static inline uint64_t jc_morton_spread(uint64_t v)
{
    v = (v | v << 16) & UINT64_C(0x0000ff0000ff);
    v = (v | v << 8) & UINT64_C(0x00f00f00f00f);
    v = (v | v << 4) & UINT64_C(0x0c30c30c30c3);
    return (v | v << 2) & UINT64_C(0x249249249249);
}

static inline uint32_t jc_morton_gather(uint64_t v)
{
    v &= UINT64_C(0x249249249249);
    v = (v | v >> 2) & UINT64_C(0x0c30c30c30c3);
    v = (v | v >> 4) & UINT64_C(0x00f00f00f00f);
    v = (v | v >> 8) & UINT64_C(0x0000ff0000ff);
    return (v | v >> 16) & 0xffff;
}

/* Each coordinate has at most 16 bits. */
static inline uint64_t jc_morton(uint32_t x, uint32_t y, uint32_t z)
{
    return jc_morton_spread(x) | jc_morton_spread(y) << 1 | jc_morton_spread(z) << 2;
}

/* The point must be in JC_GALAXY. */
static inline uint64_t jc_key(struct jc_point at)
{
    return jc_morton((uint32_t)(at.x - JC_GRID_ORIGIN) / JC_GRAIN_UNITS,
                     (uint32_t)(at.y - JC_GRID_ORIGIN) / JC_GRAIN_UNITS,
                     (uint32_t)(at.z - JC_GRID_ORIGIN) / JC_GRAIN_UNITS);
}

/* The space whose keys, shifted right by `shift`, a multiple of three, equal `prefix`. */
struct jc_box jc_key_box(uint64_t prefix, unsigned shift);

/* Of the box whose corners have the keys `low` and `high`, the least key that is not below `key`,
 * which is at most `high`: Tropf and Herzog's BIGMIN. */
uint64_t jc_key_next_in_box(uint64_t key, uint64_t low, uint64_t high);

#endif
