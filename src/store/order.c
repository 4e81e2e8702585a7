#include "store/order.h"

#include "index/key.h"

/* From the top: a bit for lying within one district; the key of the district that holds the boxel's
 * low corner; the mass code m; the boxel's place there, in 8 - m bits an axis; and the serial. */
enum {
    DISTRICT_SHIFT = JC_CUBE_SHIFT + 9,
    DISTRICT_UNITS = 8 * JC_CUBE_UNITS,
    MASS_CODE_AT = 35,
    DISTRICT_AT = MASS_CODE_AT + 3,
    WITHIN_AT = DISTRICT_AT + JC_KEY_BITS - DISTRICT_SHIFT,
};

static uint64_t district_of(uint64_t order)
{
    return jc_low_bits(order, WITHIN_AT) >> DISTRICT_AT;
}

uint64_t jc_order_of(uint64_t id64)
{
    const unsigned m = jc_id64_mass_code(id64);
    const struct jc_point corner = jc_id64_box(id64).low;
    const int32_t low[3] = {corner.x, corner.y, corner.z};
    uint64_t district = 0, place = 0, within = 1;

    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t from_origin = (uint32_t)(low[axis] - JC_GRID_ORIGIN);
        const uint32_t offset = from_origin % DISTRICT_UNITS;

        district |= jc_morton_spread(from_origin / DISTRICT_UNITS) << axis;
        place = place << (8 - m) | offset / JC_BOXEL_UNITS >> m;
        within &= offset + ((uint32_t)JC_BOXEL_UNITS << m) <= DISTRICT_UNITS;
    }
    return within << WITHIN_AT | district << DISTRICT_AT | (uint64_t)m << MASS_CODE_AT |
           place << jc_serial_bits(m) | jc_id64_serial(id64);
}

uint64_t jc_order_id64(uint64_t order)
{
    const unsigned m = order >> MASS_CODE_AT & 7;
    const uint64_t place = order >> jc_serial_bits(m);
    int32_t inside[3];

    for (unsigned axis = 0; axis < 3; axis++) {
        const int32_t district = (int32_t)jc_morton_gather(district_of(order) >> axis);
        const int32_t steps = (int32_t)jc_low_bits(place >> (2 - axis) * (8 - m), 8 - m);

        /* The boxel begins within that step, so it holds the step's last point. */
        inside[axis] =
            JC_GRID_ORIGIN + district * DISTRICT_UNITS + (steps + 1) * (JC_BOXEL_UNITS << m) - 1;
    }
    return jc_id64_make(jc_boxel_at((struct jc_point){inside[0], inside[1], inside[2]}, m),
                        jc_low_bits(order, jc_serial_bits(m)));
}

uint64_t jc_order_floor(uint64_t order)
{
    return order >> WITHIN_AT != 0 ? district_of(order) << DISTRICT_SHIFT : 0;
}
