/* The way from one stop to the next, as a beam is asked to find it. */
#ifndef JC_BEAM_LEG_H
#define JC_BEAM_LEG_H

#include "field/cost_to_go.h"
#include "model/path.h"

/* One way of getting to a stop, from the very start. */
struct jc_arrival {
    struct jc_path path;
    struct jc_flight flight;
    uint32_t layer; /* In which the beam found it: its jumps, unless it had to turn back. */
};

struct jc_arrivals {
    struct jc_arrival *items;
    size_t count, capacity;
};

struct jc_leg {
    const struct jc_rules *rules;
    const struct jc_cost_field *field; /* Each beam has its own. */
    const struct jc_arrivals *starts;
    struct jc_site from, goal;
    bool is_last;
    float later_jumps; /* Expected of the legs after this one. */

    /* Unless 0, jumps are kept short to save fuel, and the field's figures are trusted only when
     * multiplied by this. */
    float caution;
};

/* How one beam goes about it. */
struct jc_tactic {
    struct jc_survey survey;
    uint32_t width; /* Labels in a layer. */
    uint32_t bands; /* Loads of fuel that count as different at one star. */
    bool has_lanes;
    float caution; /* Multiplies the leg's. */
};

/* Of the ways to reach a stop, the best with each load of fuel is kept. */
enum { JC_ARRIVAL_BANDS = 16 };

/* Which of so many equal bands of the tank that load lies in. */
static inline uint32_t jc_fuel_band(const struct jc_rules *rules, double fuel, uint32_t bands)
{
    if (fuel <= 0 || !jc_ship_burns(rules->ship))
        return 0;

    const uint32_t band = (uint32_t)(fuel / rules->ship->tank * bands);

    return JC_MIN(band, bands - 1);
}

/* Injections are a last resort, so each outweighs anything else. */
static inline double jc_arrival_cost(const struct jc_flight *flight)
{
    return flight->cost + 0x1p15 * jc_flight_injections(flight);
}

static inline uint32_t jc_path_jumps(const struct jc_path *path)
{
    return (uint32_t)path->count - 1;
}

#endif
