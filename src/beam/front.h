/* The state of one beam, which its scouts share. A layer is a number of jumps from the start. */
#ifndef JC_BEAM_FRONT_H
#define JC_BEAM_FRONT_H

#include "base/random.h"
#include "beam/boost_cache.h"
#include "beam/candidates.h"
#include "beam/leg.h"
#include "beam/score.h"
#include "beam/step_tree.h"
#include "graph/neighbours.h"

/* A ship at a real star, which it has reached by real jumps. */
struct jc_beam_label {
    struct jc_flight flight;
    float spent;    /* By the tariff. */
    float score;    /* That, and what it expects to spend yet. */
    uint32_t print; /* In the trail. */
    uint16_t start; /* Among the leg's. */
    uint16_t turns; /* That it has had on the bench. */
};

struct jc_beam_labels {
    struct jc_beam_label *items;
    size_t count, capacity;
};

struct jc_front {
    struct jc_task *task;
    const struct jc_leg *leg;
    const struct jc_rules *rules;
    struct jc_tactic tactic;
    struct jc_tariff tariff;
    struct jc_lanes lanes;

    uint32_t layer;
    float ceiling; /* No offer that scores more is wanted. */
    struct jc_beam_labels labels[JC_LAYER_RING];
    struct jc_beam_labels bench; /* Labels that were left behind in a maze, the latest last. */
    struct jc_trail trail;
    struct jc_agenda agenda;
    struct jc_marks visits; /* The least spent on reaching each state. */

    struct jc_highway highway;
    struct jc_sites walks; /* The targets of the next layer's walkers. */
    JC_ARRAY(struct jc_sighting) sightings;
};

enum { JC_VISIT_BANDS = 7 };

/* A state's key is the sum of these two. */
static inline uint32_t jc_star_key(struct jc_vector at)
{
    uint64_t across;
    uint32_t along;

    memcpy(&across, (float[]){at.x, at.y}, sizeof across);
    memcpy(&along, &at.z, sizeof along);
    return (uint32_t)(jc_mix(across + along * 0x9e3779b97f4a7c15u) >> 32);
}

static inline uint32_t jc_load_key(const struct jc_front *front, double fuel, unsigned injections)
{
    return jc_fuel_band(front->rules, fuel, JC_VISIT_BANDS) + injections * 0x85ebca6bu;
}

/* In place of that, for states that are rivals in one layer. A tonne less may just make a jump. */
static inline uint32_t jc_fine_load_key(const struct jc_front *front, double fuel,
                                        unsigned injections)
{
    return JC_VISIT_BANDS + jc_fuel_band(front->rules, fuel, front->tactic.bands) +
           injections * 0x85ebca6bu;
}

static inline unsigned jc_walk_group(const struct jc_front *front, double fuel, unsigned injections)
{
    return JC_FIRST_WALK_GROUP + injections % 2 * JC_WALK_FUEL_GROUPS +
           jc_fuel_band(front->rules, fuel, JC_WALK_FUEL_GROUPS);
}

#endif
