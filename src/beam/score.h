/* What a beam steers by: the rules' prices, with more weight on stops and injections, and a price
 * on fuel where that must be saved. It works in floats, and only guesses at burns. */
#ifndef JC_BEAM_SCORE_H
#define JC_BEAM_SCORE_H

#include "beam/fuel_value.h"
#include "beam/leg.h"

enum { JC_BURN_STEPS = 64 };

struct jc_tariff {
    float fares[JC_BOOSTS]; /* For a jump that leaves that way. */
    float stop;
    float burnt_tonne;
    float missing_tonne; /* For each that the ship lacks of what it will need. */
    const float *loads;  /* A row of the ballast, or NULL. */
    float per_tank;
    float throttle; /* The share of the reach that a jump should be. */

    /* The rest is private. */
    const struct jc_leg *leg;
    float fare_share, caution;
    struct jc_ballast ballast;
    float burns[JC_BURN_STEPS + 2];
};

void jc_tariff_init(struct jc_tariff *tariff, const struct jc_leg *leg,
                    const struct jc_tactic *tactic);

/* Where fuel must be saved, sets the prices that make it last, or make the most of the jumps that
 * are allowed, for a ship that has made so many and expects to need `value` more on this leg. */
void jc_tariff_adjust(struct jc_tariff *tariff, const struct jc_flight *flight, uint32_t jumps,
                      float value);

/* For getting from one state to the other, in that many jumps. */
float jc_tariff_charge(const struct jc_tariff *tariff, const struct jc_flight *before,
                       const struct jc_flight *after, unsigned jumps);

/* About the fuel for a jump of that share of the reach. */
static inline float jc_tariff_burn(const struct jc_tariff *tariff, float share)
{
    const float steps = JC_MIN(share, 1) * JC_BURN_STEPS;
    const int step = (int)steps;

    return tariff->burns[step] +
           (tariff->burns[step + 1] - tariff->burns[step]) * (steps - (float)step);
}

#endif
