/* What the fuel aboard is worth to a ship that scoops. More of it puts the next refuel off, but a
 * lighter ship jumps farther, and the last tank should run out just at the end. With this cost
 * added, labels that carry different loads can be compared. Without it routes have 0.2% more
 * jumps. It assumes that every refuel fills the tank. */
#ifndef JC_BEAM_FUEL_VALUE_H
#define JC_BEAM_FUEL_VALUE_H

#include <assert.h>

#include "model/rules.h"

enum { JC_FUEL_STEPS = 32, JC_FUEL_ROWS = 96 };

/* By the jumps to go, and the load in steps of the tank. The least of each row is 0. */
struct jc_fuel_values {
    float costs[JC_FUEL_ROWS][JC_FUEL_STEPS + 2];
};

void jc_fuel_values_init(struct jc_fuel_values *values, const struct jc_rules *rules);

/* Interpolates in a table of so many steps from 0 to 1, which has two more entries than that. */
static inline float jc_look_up(const float *table, unsigned step_count, float share)
{
    const float steps = share * (float)step_count;
    const int step = (int)steps;

    assert(step >= 0 && step <= (int)step_count);
    return table[step] + (table[step + 1] - table[step]) * (steps - (float)step);
}

static inline float jc_fuel_value(const float *row, float share_of_tank)
{
    return jc_look_up(row, JC_FUEL_STEPS, JC_MAX(share_of_tank, 0));
}

#endif
