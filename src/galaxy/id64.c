#include "galaxy/id64.h"

enum { STAND_IN_UNITS = 4, STAND_INS_PER_EDGE = JC_BOXEL_UNITS / STAND_IN_UNITS };

static unsigned serial_bits(unsigned mass_code)
{
    return 11 + 3 * mass_code;
}

bool jc_boxel_has_address(struct jc_boxel boxel, uint64_t serial)
{
    const unsigned m = boxel.mass_code;

    return (uint32_t)boxel.x <= 0x3fffu >> m && (uint32_t)boxel.y <= 0x1fffu >> m &&
           (uint32_t)boxel.z <= 0x3fffu >> m && serial >> serial_bits(m) == 0;
}

uint64_t jc_id64_order(uint64_t id64)
{
    const struct jc_boxel boxel = jc_id64_boxel(id64);
    const unsigned bits = 7 - boxel.mass_code;
    const uint64_t x = (uint64_t)boxel.x, y = (uint64_t)boxel.y, z = (uint64_t)boxel.z;
    const uint64_t mask = (1u << bits) - 1;
    const uint64_t sector = (x >> bits << 7 | z >> bits) << 6 | y >> bits;
    const uint64_t within = ((x & mask) << bits | (z & mask)) << bits | (y & mask);

    return (sector << 3 | boxel.mass_code) << 32 | within << serial_bits(boxel.mass_code) |
           jc_id64_serial(id64);
}

uint64_t jc_id64_stand_in(struct jc_point at)
{
    const struct jc_boxel boxel = jc_boxel_at(at, 0);
    const struct jc_point low = jc_boxel_box(boxel).low;
    const int32_t x = (at.x - low.x) / STAND_IN_UNITS, y = (at.y - low.y) / STAND_IN_UNITS,
                  z = (at.z - low.z) / STAND_IN_UNITS;
    const int32_t place = (x * STAND_INS_PER_EDGE + y) * STAND_INS_PER_EDGE + z;

    return jc_id64_make(boxel, (1u << serial_bits(0)) + (uint64_t)place);
}

bool jc_id64_could_stand_in(uint64_t id64)
{
    return jc_id64_mass_code(id64) == 0 && jc_id64_is_stand_in(id64) &&
           jc_id64_serial(id64) - (1u << serial_bits(0)) <
               (uint64_t)STAND_INS_PER_EDGE * STAND_INS_PER_EDGE * STAND_INS_PER_EDGE;
}
