#include "ship/carrier.h"

#include <math.h>

#include "base/macros.h"

uint32_t jc_carrier_burn(const struct jc_carrier *carrier, uint32_t tritium, double distance_ly)
{
    const double mass = (double)carrier->mass + carrier->capacity_used + tritium;

    return (uint32_t)lround(5 + distance_ly * mass / 200000);
}

/* The least tritium that gets from the first stop to the next depot or the end, or `room` if that
 * is too little. Tritium has mass, so each jump back must also carry what the later ones burn. */
static uint32_t needed(const struct jc_carrier *carrier, const struct jc_carrier_stop *stops,
                       size_t count, uint32_t room)
{
    size_t last = 0;
    uint32_t load = 0;

    while (last + 1 < count && (last == 0 || !stops[last].is_depot))
        last++;
    for (; last > 0 && load < room; last--) {
        const uint32_t left = load;

        while (load < left + jc_carrier_burn(carrier, load, stops[last].distance_ly))
            load = left + jc_carrier_burn(carrier, load, stops[last].distance_ly);
    }
    return JC_MIN(load, room);
}

void jc_carrier_supply(const struct jc_carrier *carrier, struct jc_carrier_stop *stops,
                       size_t count)
{
    const uint32_t room = JC_CARRIER_TANK + carrier->capacity - carrier->capacity_used;
    uint32_t aboard =
        carrier->calculate_starting_fuel ? 0 : carrier->fuel_loaded + carrier->tritium_stored;
    uint32_t burn = 0;

    for (size_t i = 0; i < count; i++) {
        const bool leaves = i + 1 < count;
        struct jc_carrier_stop *stop = &stops[i];

        stop->fuel_used = burn;
        stop->restock = 0;
        aboard -= burn;
        if (leaves && (stop->is_depot ||
                       aboard < jc_carrier_burn(carrier, aboard, stops[i + 1].distance_ly))) {
            const uint32_t wanted = needed(carrier, stop, count - i, room);

            stop->restock = wanted > aboard ? wanted - aboard : 0;
            aboard += stop->restock;
        }
        stop->tank = JC_MIN(aboard, JC_CARRIER_TANK);
        stop->stored = aboard - stop->tank;
        burn = leaves ? jc_carrier_burn(carrier, aboard, stops[i + 1].distance_ly) : 0;
    }
}
