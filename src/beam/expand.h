/* What the parts of one beam share, and the two ways in which a label of the present layer puts
 * candidates forward. A layer is a number of jumps from the start. */
#ifndef JC_BEAM_EXPAND_H
#define JC_BEAM_EXPAND_H

#include "base/random.h"
#include "beam/boost_cache.h"
#include "beam/candidates.h"
#include "beam/score.h"
#include "beam/step_tree.h"
#include "graph/neighbours.h"

/* A ship at a real star, which it has reached by real jumps. */
struct jc_beam_label {
    struct jc_state state;
    float spent;    /* By the scorer. */
    float score;    /* That, and what it expects to spend yet. */
    uint32_t step;  /* In the tree. */
    uint16_t start; /* Among the leg's. */
    uint16_t turns; /* That it has had in the backlog. */
};

struct jc_beam_labels {
    struct jc_beam_label *items;
    size_t count, capacity;
};

struct jc_frontier {
    struct jc_task *task;
    const struct jc_rules *rules;
    const struct jc_leg *leg;
    const struct jc_cost_field *field;
    struct jc_beam_config config;
    struct jc_scorer scorer;
    struct jc_lanes lanes;

    uint32_t layer;
    float width;   /* Of the next layer. */
    float ceiling; /* No candidate that scores more is wanted. */
    struct jc_beam_labels labels[JC_LAYER_RING];
    struct jc_step_tree steps;
    struct jc_candidates candidates;
    struct jc_min_cache visits; /* The least spent on reaching each key. */

    struct jc_boost_cache boosts;
    struct jc_nodes plain_targets; /* Of the next layer's candidates. */
    JC_ARRAY(struct jc_scored_star) scored;
};

/* A label's key is the sum of its star's and its load's. */
static inline uint32_t jc_star_key(struct jc_vector at)
{
    uint64_t across;
    uint32_t along;

    memcpy(&across, (float[]){at.x, at.y}, sizeof across);
    memcpy(&along, &at.z, sizeof along);
    return (uint32_t)(jc_mix(across + along * 0x9e3779b97f4a7c15u) >> 32);
}

static inline uint32_t jc_load_key(const struct jc_frontier *front, double fuel,
                                   unsigned injections)
{
    return jc_fuel_band(front->rules, fuel, JC_VISIT_BANDS) + injections * 0x85ebca6bu;
}

/* In place of that, for rivals in one layer. A tonne less may just make a jump. */
static inline uint32_t jc_fine_load_key(const struct jc_frontier *front, double fuel,
                                        unsigned injections)
{
    return JC_VISIT_BANDS + jc_fuel_band(front->rules, fuel, front->config.bands) +
           injections * 0x85ebca6bu;
}

/* Whether that key has not been reached for so little. */
static inline bool jc_is_cheapest(const struct jc_frontier *front, uint32_t key, float spent)
{
    return spent < jc_min_cache_get(&front->visits, key);
}

/* The label that is being expanded. */
struct jc_parent {
    const struct jc_beam_label *label;
    const struct jc_node *node;
    uint16_t number; /* In its layer. */
    unsigned injections, lane;
    struct jc_vector at;

    float fuel, tank, full_burn;
    float floor;  /* That a jump must leave, up to a full tank. */
    float wanted; /* The fuel that it could use, up to a full tank. */
};

/* To the goal and to boost stars, directly or over fillers that have yet to be found. */
void jc_expand_boost(struct jc_frontier *front, const struct jc_parent *parent);

/* By single jumps to any stars, which is how a beam gets on where boost stars are rare. True where
 * all stars are, if there may be more ways than the next layer has room for. */
bool jc_expand_plain(struct jc_frontier *front, const struct jc_parent *parent);

#endif
