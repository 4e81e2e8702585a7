/* What the fuel aboard is worth to a ship that scoops. More of it puts the next stop off, but a
 * lighter ship jumps farther, and the last tankful should run out just at the end. With this price
 * added, labels that carry different loads can be compared. */
#ifndef JC_BEAM_FUEL_VALUE_H
#define JC_BEAM_FUEL_VALUE_H

#include "model/rules.h"

enum { JC_BALLAST_STEPS = 32, JC_BALLAST_JUMPS = 96 };

/* By the jumps to go, and the load in steps of the tank. The least of each row is 0. */
struct jc_ballast {
    float costs[JC_BALLAST_JUMPS][JC_BALLAST_STEPS + 2];
};

/* `stop` is what a refuel is feared to cost beyond the rules' price. */
void jc_ballast_init(struct jc_ballast *ballast, const struct jc_rules *rules, float stop);

static inline const float *jc_ballast_row(const struct jc_ballast *ballast, float jumps)
{
    return ballast->costs[(int)JC_MAX(0, JC_MIN(jumps, JC_BALLAST_JUMPS - 1))];
}

static inline float jc_ballast_cost(const float *row, float share_of_tank)
{
    const float steps = JC_MAX(share_of_tank, 0) * JC_BALLAST_STEPS;
    const int step = (int)steps;

    return row[step] + (row[step + 1] - row[step]) * (steps - (float)step);
}

#endif
