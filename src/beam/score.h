/* What a beam steers by: the rules' costs, with more weight on refuels and injections, and a cost
 * on fuel where that must be saved. It works in floats, and takes burns from a table. */
#ifndef JC_BEAM_SCORE_H
#define JC_BEAM_SCORE_H

#include "beam/fuel_value.h"
#include "beam/leg.h"

enum { JC_BURN_STEPS = 64 };

struct jc_scorer {
    float jump_costs[JC_BOOSTS];
    float burnt_tonne;
    float missing_tonne; /* For each that the ship lacks of what it will need. */
    float reach_share;   /* How long a jump should be. */

    /* The rest is private. */
    const struct jc_rules *rules;
    const struct jc_speed_model *speed;
    float refuel, per_tank, cost_share, caution;
    const float *fuel_row; /* Of the values; NULL if they are not used. */
    struct jc_fuel_values fuel_values;
    float burns[JC_BURN_STEPS + 2];
};

void jc_scorer_init(struct jc_scorer *scorer, const struct jc_rules *rules,
                    const struct jc_speed_model *speed, float caution);

/* Where fuel must be saved, sets the costs that make it last, or make the most of the jumps that
 * are allowed, for a ship that has made so many and expects so many more. */
void jc_scorer_adjust(struct jc_scorer *scorer, const struct jc_state *state, uint32_t jumps,
                      float jumps_to_go);

/* For getting from one state to the other, in that many jumps. */
float jc_score_move(const struct jc_scorer *scorer, const struct jc_state *before,
                    const struct jc_state *after, unsigned jumps);

/* About the fuel for a jump of that share of the reach. */
static inline float jc_scorer_burn(const struct jc_scorer *scorer, float share)
{
    return jc_look_up(scorer->burns, JC_BURN_STEPS, JC_MIN(share, 1));
}

/* For being left with that much fuel, when it could use `wanted`. */
static inline float jc_score_fuel(const struct jc_scorer *scorer, float fuel, float wanted)
{
    if (scorer->fuel_row != NULL)
        return jc_fuel_value(scorer->fuel_row, fuel * scorer->per_tank);
    return scorer->missing_tonne * JC_MAX(0, wanted - fuel);
}

/* For scooping so much, so far from the arrival star. What only breaks ties is lost in a float. */
static inline float jc_score_refuel(const struct jc_scorer *scorer, float tonnes, uint32_t scoop_ls)
{
    const struct jc_costs *costs = &scorer->rules->costs;

    if (costs->scooped_tonne == 0)
        return scorer->refuel;
    return scorer->refuel +
           (float)(costs->scooped_tonne * tonnes + costs->cruise_second * jc_cruise_s(scoop_ls));
}

#endif
