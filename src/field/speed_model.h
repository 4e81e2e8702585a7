/* How fast a ship can expect to go where stars are strewn at random. Densities are per cubic ly. */
#ifndef JC_FIELD_SPEED_MODEL_H
#define JC_FIELD_SPEED_MODEL_H

#include "index/card.h"
#include "model/rules.h"

enum { JC_STONES_MAX = 12 }; /* Ordinary stars in a row, between two boost stars. */

struct jc_star_density {
    float systems, boosts;
};

struct jc_pace {
    float ranges[JC_BOOSTS]; /* With a typical load of fuel. */
    float fares[JC_BOOSTS];  /* The cost of a jump; about 1. */
    enum jc_boost star_boost;
    float weights[JC_TALLIES]; /* What each kind of star counts for as a boost star. */
};

static inline float jc_stars_within(float radius, float density)
{
    return 4.0f / 3 * (float)M_PI * radius * radius * radius * density;
}

struct jc_pace jc_pace_of(const struct jc_rules *rules);

struct jc_star_density jc_pace_density(const struct jc_pace *pace, const struct jc_card *card,
                                       float edge_ly);

/* The share of the range that each stone of a bridge gains, with some luck. */
float jc_pace_stone_share(float range, float systems);

/* The cost of a ly of ordinary jumps. */
float jc_pace_walk_cost(const struct jc_pace *pace, float systems);

/* The ly gained for a cost of 1. *stones is how many ordinary stars between boost stars do best; it
 * is JC_STONES_MAX where those are too rare to count on. */
float jc_pace_stride(const struct jc_pace *pace, struct jc_star_density density, unsigned *stones);

#endif
