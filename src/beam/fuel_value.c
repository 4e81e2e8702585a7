#include "beam/fuel_value.h"

#include "model/state.h"

/* Of a full burn, in a jump that falls a little short of the reach. */
static const float USUAL_BURN = 0.95f;

/* The chance of having to fly on for another jump, when fuel is wanted. */
static const float DRY_CHANCE = 0.2f;

void jc_ballast_init(struct jc_ballast *ballast, const struct jc_rules *rules, float stop)
{
    const struct jc_ship *ship = rules->ship;
    const float burn = USUAL_BURN * (float)(ship->max_fuel_per_jump / ship->tank);
    float losses[JC_BALLAST_STEPS + 1], stops[JC_BALLAST_STEPS + 1];

    for (unsigned step = 0; step <= JC_BALLAST_STEPS; step++) {
        const double fuel = ship->tank * step / JC_BALLAST_STEPS;
        const double reach = jc_ship_burn_range(ship, rules->request->cargo, fuel) *
                             jc_ship_share(ship, fuel - rules->request->reserve);

        losses[step] = (float)(1 - reach / jc_flight_range(rules, 0));
        stops[step] = stop + (float)(rules->prices.refuel +
                                     rules->prices.scooped_tonne * (ship->tank - fuel));
    }
    *ballast = (struct jc_ballast){0};
    for (unsigned jumps = 1; jumps < JC_BALLAST_JUMPS; jumps++) {
        const float *after = ballast->costs[jumps - 1];
        float *row = ballast->costs[jumps], least = INFINITY;

        for (unsigned step = 0; step <= JC_BALLAST_STEPS; step++) {
            const float left = (float)step / JC_BALLAST_STEPS - burn;
            const float dry = jc_ballast_cost(after, left);
            const float wet =
                after[JC_BALLAST_STEPS] + stops[(int)(JC_MAX(left, 0) * JC_BALLAST_STEPS)];

            row[step] = losses[step] + JC_MIN(dry, wet + DRY_CHANCE * (dry - wet));
            least = JC_MIN(least, row[step]);
        }
        for (unsigned step = 0; step <= JC_BALLAST_STEPS; step++)
            row[step] -= least;
    }
}
