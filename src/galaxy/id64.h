/* The game's system address. It names a boxel, a cube of 10 << mass code ly, and a serial number
 * within it. From the lowest bit, with m the mass code: m (3 bits), the boxel's z (14 - m),
 * y (13 - m) and x (14 - m), and the serial (11 + 3m). */
#ifndef JC_GALAXY_ID64_H
#define JC_GALAXY_ID64_H

#include "galaxy/point.h"

enum {
    JC_MASS_CODES = 8, /* Written a to h. A boxel of the last is a whole sector. */
    JC_SECTOR_MASS_CODE = JC_MASS_CODES - 1,
    JC_ID64_BITS = 55, /* The game numbers bodies above these, and we number stand-ins. */
    JC_BOXEL_UNITS = 10 * JC_UNITS_PER_LY,
};

/* All the space that has addresses. */
#define JC_GALAXY                                                                       \
    ((struct jc_box){                                                                   \
        {-49985 * JC_UNITS_PER_LY, -40985 * JC_UNITS_PER_LY, -24105 * JC_UNITS_PER_LY}, \
        {113855 * JC_UNITS_PER_LY - 1, 40935 * JC_UNITS_PER_LY - 1,                     \
         139735 * JC_UNITS_PER_LY - 1}})

/* Counted from the galaxy's corner, in boxels of that mass code. */
struct jc_boxel {
    int32_t x, y, z;
    unsigned mass_code;
};

static inline unsigned jc_id64_mass_code(uint64_t id64)
{
    return id64 & 7;
}

static inline unsigned jc_serial_bits(unsigned mass_code)
{
    return 11 + 3 * mass_code;
}

static inline uint64_t jc_id64_serial(uint64_t id64)
{
    return id64 >> (44 - 3 * jc_id64_mass_code(id64));
}

static inline struct jc_boxel jc_id64_boxel(uint64_t id64)
{
    const unsigned m = jc_id64_mass_code(id64);

    return (struct jc_boxel){(int32_t)(id64 >> (30 - 2 * m) & (0x3fffu >> m)),
                             (int32_t)(id64 >> (17 - m) & (0x1fffu >> m)),
                             (int32_t)(id64 >> 3 & (0x3fffu >> m)), m};
}

static inline uint64_t jc_id64_make(struct jc_boxel boxel, uint64_t serial)
{
    const unsigned m = boxel.mass_code;

    return serial << (44 - 3 * m) | (uint64_t)boxel.x << (30 - 2 * m) |
           (uint64_t)boxel.y << (17 - m) | (uint64_t)boxel.z << 3 | m;
}

/* The point must be in JC_GALAXY. */
static inline struct jc_boxel jc_boxel_at(struct jc_point at, unsigned mass_code)
{
    const struct jc_point corner = JC_GALAXY.low;

    return (struct jc_boxel){(int32_t)((uint32_t)(at.x - corner.x) / JC_BOXEL_UNITS >> mass_code),
                             (int32_t)((uint32_t)(at.y - corner.y) / JC_BOXEL_UNITS >> mass_code),
                             (int32_t)((uint32_t)(at.z - corner.z) / JC_BOXEL_UNITS >> mass_code),
                             mass_code};
}

static inline struct jc_box jc_boxel_box(struct jc_boxel boxel)
{
    const struct jc_point corner = JC_GALAXY.low;
    const int32_t edge = JC_BOXEL_UNITS << boxel.mass_code;

    return jc_box_cube((struct jc_point){corner.x + boxel.x * edge, corner.y + boxel.y * edge,
                                         corner.z + boxel.z * edge},
                       edge);
}

/* Where a system with this address must lie. */
static inline struct jc_box jc_id64_box(uint64_t id64)
{
    return jc_boxel_box(jc_id64_boxel(id64));
}

static inline struct jc_point jc_id64_centre(uint64_t id64)
{
    const struct jc_point low = jc_id64_box(id64).low;
    const int32_t half = JC_BOXEL_UNITS / 2 << jc_id64_mass_code(id64);

    return (struct jc_point){low.x + half, low.y + half, low.z + half};
}

/* Whether the boxel exists, and has room in an address for that serial. */
bool jc_boxel_has_address(struct jc_boxel boxel, uint64_t serial);

/* An address for a system that came without one: a serial beyond the game's, which spells the
 * position to 1/8 ly. It is below 2^63. The point must be in JC_GALAXY. */
uint64_t jc_id64_stand_in(struct jc_point at);

/* Whether it is the stand-in of some place. */
bool jc_id64_could_stand_in(uint64_t id64);

static inline bool jc_id64_is_stand_in(uint64_t id64)
{
    return id64 >> JC_ID64_BITS != 0;
}

#endif
