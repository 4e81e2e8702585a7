/* Whether the rest of a route can still be flown, by the ship as it really is. */
#ifndef JC_PILOT_OUTLOOK_H
#define JC_PILOT_OUTLOOK_H

#include <stddef.h>

#include "ship/ship.h"

struct jc_jump_ahead {
    /* As it was planned. */
    bool after_refuel;
    double distance_ly;
    double factor; /* Of its boost; 1 for none. */
    double seconds;
    double fuel_left; /* On arrival, before the reservoir's draw. */

    /* What jc_outlook_fly() finds: the fuel that it must leave, and the least and the most to leave
     * with. The least holds up to the next refuel, and is infinite if no load will do. */
    double floor, least_fuel, max_fuel;
};

struct jc_outlook {
    const struct jc_ship *ship;
    double fuel, cargo;
    double reserve, margin_ly; /* That the route was planned with. */
    struct jc_jump_ahead *jumps;
    size_t count;
};

enum jc_trouble { JC_TROUBLE_NONE, JC_TROUBLE_RANGE, JC_TROUBLE_FUEL };

/* Flies the jumps, and sets *failed to the first that cannot be made. The reserve and the margin
 * are there to be used, so a jump may take half of each. A route that is fresh always passes. */
enum jc_trouble jc_outlook_fly(const struct jc_outlook *outlook, size_t *failed);

#endif
