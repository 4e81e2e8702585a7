/* A fleet carrier's figures, and the tritium that it burns. Masses are in tonnes. */
#ifndef JC_SHIP_CARRIER_H
#define JC_SHIP_CARRIER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    JC_CARRIER_RANGE_LY = 500,
    JC_CARRIER_TANK = 1000,
    JC_CARRIER_MASS = 25000,
    JC_SQUADRON_CARRIER_MASS = 15000,
    JC_CARRIER_CAPACITY = 25000,
    JC_CARRIER_TONNES_MAX = 100000, /* For each figure, so that a tank pays for any jump. */
    JC_CARRIER_JUMP_S = 20 * 60,    /* The countdown and the cooling. */
};

struct jc_carrier {
    uint32_t mass, capacity;
    uint32_t capacity_used;               /* By all but tritium. */
    uint32_t fuel_loaded, tritium_stored; /* In the tank and in the hold, at the start. */
    bool calculate_starting_fuel;         /* Disregard those two, and load what is needed. */
};

struct jc_carrier_stop {
    double distance_ly; /* Of the jump that arrives. */
    bool is_depot;      /* Tritium is to be had here, so none need be carried past it. */

    uint32_t fuel_used;    /* By that jump. */
    uint32_t restock;      /* Taken aboard here. */
    uint32_t tank, stored; /* On leaving. */
};

/* With that much tritium aboard, in tank and hold together. */
uint32_t jc_carrier_burn(const struct jc_carrier *carrier, uint32_t tritium, double distance_ly);

/* Works out the tritium at each stop from the distances and depots. The first stop is the start.
 * Where the next jump would fail, it restocks with what the rest needs, as far as there is room. */
void jc_carrier_supply(const struct jc_carrier *carrier, struct jc_carrier_stop *stops,
                       size_t count);

#endif
