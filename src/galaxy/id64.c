#include "galaxy/id64.h"

enum { STAND_IN_UNITS = 4, STAND_INS_PER_EDGE = JC_BOXEL_UNITS / STAND_IN_UNITS };

bool jc_boxel_has_address(struct jc_boxel boxel, uint64_t serial)
{
    const unsigned m = boxel.mass_code;

    return (uint32_t)boxel.x <= 0x3fffu >> m && (uint32_t)boxel.y <= 0x1fffu >> m &&
           (uint32_t)boxel.z <= 0x3fffu >> m && serial >> jc_serial_bits(m) == 0;
}

uint64_t jc_id64_stand_in(struct jc_point at)
{
    const struct jc_boxel boxel = jc_boxel_at(at, 0);
    const struct jc_point low = jc_boxel_box(boxel).low;
    const int32_t x = (at.x - low.x) / STAND_IN_UNITS, y = (at.y - low.y) / STAND_IN_UNITS,
                  z = (at.z - low.z) / STAND_IN_UNITS;
    const int32_t place = (x * STAND_INS_PER_EDGE + y) * STAND_INS_PER_EDGE + z;

    return jc_id64_make(boxel, (1u << jc_serial_bits(0)) + (uint64_t)place);
}

bool jc_id64_could_stand_in(uint64_t id64)
{
    return jc_id64_mass_code(id64) == 0 && jc_id64_is_stand_in(id64) &&
           jc_id64_serial(id64) - (1u << jc_serial_bits(0)) <
               (uint64_t)STAND_INS_PER_EDGE * STAND_INS_PER_EDGE * STAND_INS_PER_EDGE;
}
