/* How fast a ship can expect to go where stars are strewn at random. */
#ifndef JC_FIELD_SPEED_MODEL_H
#define JC_FIELD_SPEED_MODEL_H

#include "field/tuning.h"
#include "index/card.h"
#include "model/rules.h"

/* Per cubic ly. */
struct jc_star_density {
    float systems, boosts;
};

struct jc_speed_model {
    float ranges[JC_BOOSTS];     /* With a typical load of fuel. */
    float jump_costs[JC_BOOSTS]; /* About 1. */
    enum jc_boost star_boost;
    float weights[JC_TALLIES]; /* What each kind of star counts for as a boost star. */
};

static inline float jc_stars_within(float radius, float density)
{
    return 4.0f / 3 * (float)M_PI * radius * radius * radius * density;
}

/* Of a ly, where every jump is boosted to the full. */
static inline float jc_speed_least_cost(const struct jc_speed_model *speed)
{
    return speed->jump_costs[speed->star_boost] / speed->ranges[speed->star_boost];
}

struct jc_speed_model jc_speed_model_of(const struct jc_rules *rules);

struct jc_star_density jc_speed_density(const struct jc_speed_model *speed,
                                        const struct jc_card *card, float edge_ly);

/* The share of the range that each filler of a bridge gains, with some luck. */
float jc_speed_filler_share(float range, float systems);

/* The cost of a ly of plain jumps. */
float jc_speed_plain_cost(const struct jc_speed_model *speed, float systems);

/* The ly gained for a cost of 1. *fillers is how many between boost stars do best; it is
 * JC_FILLERS_MAX where those are too rare to count on. */
float jc_speed_ly_per_cost(const struct jc_speed_model *speed, struct jc_star_density density,
                           unsigned *fillers);

#endif
