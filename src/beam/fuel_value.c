#include "beam/fuel_value.h"

#include "beam/tuning.h"

void jc_fuel_values_init(struct jc_fuel_values *values, const struct jc_rules *rules)
{
    const struct jc_ship *ship = rules->ship;
    const float burn = JC_USUAL_BURN * (float)(ship->max_fuel_per_jump / ship->tank);
    float losses[JC_FUEL_STEPS + 1], refuels[JC_FUEL_STEPS + 1];

    for (unsigned step = 0; step <= JC_FUEL_STEPS; step++) {
        const double fuel = ship->tank * step / JC_FUEL_STEPS;
        const double reach = jc_ship_burn_range(ship, rules->request->cargo, fuel) *
                             jc_ship_share(ship, fuel - rules->request->reserve);

        losses[step] = (float)(1 - reach / jc_rules_range_ly(rules, 0));
        refuels[step] =
            JC_REFUEL_RISK + (float)jc_cost_of_refuel(&rules->costs, ship->tank - fuel, 0);
    }
    *values = (struct jc_fuel_values){0};
    for (unsigned jumps = 1; jumps < JC_FUEL_ROWS; jumps++) {
        const float *after = values->costs[jumps - 1];
        float *row = values->costs[jumps], least = INFINITY;

        for (unsigned step = 0; step <= JC_FUEL_STEPS; step++) {
            const float left = (float)step / JC_FUEL_STEPS - burn;
            const float as_is = jc_fuel_value(after, left);
            const float filled =
                after[JC_FUEL_STEPS] + refuels[(int)(JC_MAX(left, 0) * JC_FUEL_STEPS)];

            row[step] = losses[step] + JC_MIN(as_is, filled + JC_NO_FUEL_CHANCE * (as_is - filled));
            least = JC_MIN(least, row[step]);
        }
        for (unsigned step = 0; step <= JC_FUEL_STEPS; step++)
            row[step] -= least;
    }
}
