#include "beam/expand.h"
#include "graph/ranks.h"

struct expansion {
    struct jc_frontier *front;
    const struct jc_parent *parent;
    float first_cost;   /* Of the first jump. */
    float full_reach;   /* That would take a full burn. */
    float first_stride; /* What the first jump of a bridge should gain, */
    float stride;       /* and each later one. */
    float heavy_loss;   /* Of the last jump, if the tank was filled before it. */
    float range;
    float refuel; /* What a refuel costs. */
    unsigned most_fillers;
    unsigned lane; /* Of the star at hand. */
    struct jc_octet_filter filter;
};

static unsigned fillers_for(const struct expansion *from, float distance)
{
    const float strides = (distance - from->first_stride) / from->stride;

    return strides < JC_FILLERS_MAX ? 1 + (unsigned)JC_MAX(strides, 0) : JC_FILLERS_MAX + 1;
}

/* The burn of a bridge whose jumps are all the same share of their reach. */
static float bridge_burn(const struct expansion *from, float distance, unsigned fillers)
{
    const float share = distance / (from->full_reach + (float)fillers * from->range);

    return (float)(fillers + 1) * jc_scorer_burn(&from->front->scorer, share);
}

static float bridge_cost(const struct expansion *from, float distance, unsigned fillers, float burn)
{
    const struct jc_scorer *scorer = &from->front->scorer;
    const float slack = (from->first_stride - distance) / from->stride + (float)fillers;

    return from->first_cost + (float)fillers * scorer->jump_costs[JC_BOOST_NONE] +
           scorer->burnt_tonne * burn - JC_BRIDGE_RISK * JC_MIN(slack - 1, 0);
}

static float limit_for(const struct expansion *from, uint32_t layers_ahead)
{
    const struct jc_frontier *front = from->front;

    return jc_candidates_limit(&front->candidates, front->layer + layers_ahead, from->parent->lane);
}

static float near_limit(const struct expansion *from, float fuel)
{
    const float limit = limit_for(from, 1);

    return JC_MIN(limit, from->front->ceiling) -
           jc_score_fuel(&from->front->scorer, fuel, from->parent->wanted);
}

static float far_limit(const struct expansion *from, float fuel)
{
    const struct jc_frontier *front = from->front;
    const float next = limit_for(from, 1), after = limit_for(from, 2);
    const float limit =
        JC_MIN(next + JC_LIMIT_DRIFT, after) + JC_LIMIT_DRIFT * (float)(from->most_fillers - 1);

    return JC_MIN(limit, from->front->ceiling) -
           jc_score_fuel(&front->scorer, fuel, from->parent->wanted);
}

/* Brings the filter's limits up to date with those of the layers ahead. */
static void tighten(struct expansion *from)
{
    const struct jc_parent *parent = from->parent;
    const struct jc_frontier *front = from->front;
    const float burn = jc_scorer_burn(&front->scorer, front->scorer.reach_share);
    const float left = parent->fuel - burn, spent = parent->label->spent + from->first_cost;
    const bool scoops = front->rules->scoops;
    struct jc_octet_filter *filter = &from->filter;

    filter->limit = near_limit(from, JC_MAX(left, parent->floor)) - spent;
    filter->fuel_limit = scoops ? near_limit(from, parent->tank) - spent - from->refuel : -JC_FAR;
    filter->far_limit =
        left >= parent->floor + burn / 2 ? far_limit(from, left - burn) - spent : -JC_FAR;
    if (scoops && left - burn * (float)from->most_fillers < JC_BRIDGE_REFUEL_SHARE * parent->tank) {
        const float refuel_limit = far_limit(from, parent->tank - burn) - spent - from->refuel;

        filter->far_limit = JC_MAX(filter->far_limit, refuel_limit);
    }
}

/* The candidate comes with its star's key and value, and is completed here. */
static inline void propose(const struct expansion *from, struct jc_candidate candidate, float cost,
                           float fuel)
{
    struct jc_frontier *front = from->front;
    const struct jc_parent *parent = from->parent;
    const uint32_t layer = front->layer + 1 + candidate.fillers;
    const float spent = parent->label->spent + cost;
    const unsigned group = from->lane;

    candidate.score += spent + jc_score_fuel(&front->scorer, fuel, parent->wanted);
    if (candidate.score >= jc_candidates_limit(&front->candidates, layer, group) ||
        !jc_is_cheapest(front, candidate.key + jc_load_key(front, fuel, parent->injections), spent))
        return;
    candidate.key += jc_fine_load_key(front, fuel, parent->injections);
    jc_candidates_add(&front->candidates, layer, group, candidate);
}

static void propose_jump(const struct expansion *from, struct jc_candidate candidate,
                         float distance, bool may_have_fuel)
{
    const struct jc_scorer *scorer = &from->front->scorer;
    const float burn = jc_scorer_burn(scorer, distance / from->full_reach);
    const float cost = from->first_cost + scorer->burnt_tonne * burn;

    if (candidate.score <= from->filter.limit)
        propose(from, candidate, cost, from->parent->fuel - burn);
    candidate.refuel = true;
    if (may_have_fuel && candidate.score <= from->filter.fuel_limit)
        propose(from, candidate, cost + from->refuel, from->parent->tank);
}

static void propose_bridge(const struct expansion *from, struct jc_candidate candidate,
                           float distance)
{
    const struct jc_parent *parent = from->parent;
    unsigned fillers = fillers_for(from, distance);

    if (fillers > JC_FILLERS_MAX)
        return;

    const float burn = bridge_burn(from, distance, fillers), left = parent->fuel - burn;

    candidate.fillers = (uint8_t)fillers;
    if (left >= parent->floor)
        propose(from, candidate, bridge_cost(from, distance, fillers, burn), left);
    if (!from->front->rules->scoops || left >= JC_BRIDGE_REFUEL_SHARE * parent->tank)
        return;

    fillers = fillers_for(from, distance + from->heavy_loss);
    candidate.fillers = (uint8_t)fillers;
    candidate.refuel = true;
    if (fillers <= JC_FILLERS_MAX)
        propose(from, candidate,
                bridge_cost(from, distance + from->heavy_loss, fillers, burn) + from->refuel,
                parent->tank - burn / (float)(fillers + 1));
}

static void propose_patch(struct expansion *from, uint64_t patch)
{
    struct jc_boost_cache *boosts = &from->front->boosts;
    const struct jc_octet *octets = jc_boost_cache_filter(boosts, patch, &from->filter);
    struct jc_candidate candidate = {.parent = from->parent->number,
                                     .boost = from->parent->node->boost};

    for (size_t i = 0; i < boosts->kept.count; i++) {
        const struct jc_octet *octet = &octets[boosts->kept.items[i] / 8];
        const uint32_t place = boosts->kept.items[i] % 8;
        const struct jc_vector at = {octet->x[place], octet->y[place], octet->z[place]};
        const float distance = jc_vector_distance(from->filter.centre, at);

        candidate.score = octet->value[place];
        candidate.origin = octet->origin[place];
        candidate.key = jc_star_key(at);
        from->lane = jc_lane_of(&from->front->lanes, at);
        if (distance <= from->filter.reach)
            propose_jump(from, candidate, distance, octet->may_have_fuel >> place & 1);
        else
            propose_bridge(from, candidate, distance);
    }
}

static void propose_boost_stars(struct expansion *from)
{
    struct jc_boost_cache *boosts = &from->front->boosts;

    tighten(from);
    jc_boost_cache_find(boosts, &from->filter);
    for (size_t i = 0; i < boosts->found.count; i++) {
        const uint64_t patch = boosts->found.items[i];

        if (jc_rank_score(patch) > jc_octet_filter_highest(&from->filter))
            break;
        propose_patch(from, patch);
        if (boosts->kept.count > 0)
            tighten(from);
    }
}

static void propose_goal(const struct expansion *from)
{
    struct jc_frontier *front = from->front;
    const struct jc_parent *parent = from->parent;
    const float distance = jc_vector_distance(parent->at, front->field->goal);
    const uint32_t allowed = front->rules->most_jumps - front->layer - 1;

    /* Floats may be a hair out, and a jump that fails is tried again with a filler. */
    const unsigned wanted =
        distance <= from->filter.reach * JC_FLOAT_PLAY ? 0 : fillers_for(from, distance);
    const unsigned fillers = JC_MIN(wanted, allowed);

    if (wanted > JC_FILLERS_MAX)
        return;

    const float burn = bridge_burn(from, distance, fillers);
    const struct jc_candidate candidate = {
        .score = parent->label->spent + bridge_cost(from, distance, fillers, burn) +
                 jc_score_fuel(&front->scorer, parent->fuel - burn, parent->wanted),
        .key = (uint32_t)jc_mix((uint64_t)front->layer << 32 | parent->number),
        .parent = parent->number,
        .target = JC_TARGET_GOAL,
        .fillers = (uint8_t)fillers,
        .boost = parent->node->boost,
    };

    jc_candidates_add(&front->candidates, front->layer + 1 + fillers, JC_GOAL_GROUP, candidate);
}

/* A gap may begin just ahead of a crowd. */
static unsigned most_fillers_from(const struct jc_cost_field *field, struct jc_vector at,
                                  float ahead_ly)
{
    const struct jc_vector ahead = jc_vector_along(at, jc_field_aim(field, at), ahead_ly);
    const unsigned fillers = JC_MAX(jc_field_fillers(field, at), jc_field_fillers(field, ahead));

    return JC_MIN(fillers + JC_SPARE_FILLERS, JC_FILLERS_MAX);
}

void jc_expand_boost(struct jc_frontier *front, const struct jc_parent *parent)
{
    const struct jc_rules *rules = front->rules;
    const struct jc_state *state = &parent->label->state;
    const enum jc_boost boost = parent->node->boost;
    const float systems = jc_field_systems(front->field, parent->at);
    const float margin = (float)rules->request->margin_ly;
    const float play = JC_MIN(1, JC_REACH_SHARE_PLAY * front->scorer.reach_share);
    const float reach = (float)jc_state_reach_ly(rules, state, boost);
    const float range = (float)jc_rules_range_ly(rules, fmax(0, state->topped - parent->full_burn));
    const float stride =
        JC_MAX(0.01f, (range - margin) * JC_MIN(play, jc_speed_filler_share(range, systems)));
    const unsigned most_fillers = most_fillers_from(front->field, parent->at, reach + stride);
    const float farthest = reach + (float)most_fillers * stride;
    struct expansion from = {
        .front = front,
        .parent = parent,
        .first_cost = front->scorer.jump_costs[boost],
        .full_reach = (float)jc_state_burn_range_ly(rules, state, boost),
        .stride = stride,
        .heavy_loss = range - (float)jc_rules_range_ly(rules, rules->ship->tank),
        .range = range,
        .refuel = jc_score_refuel(&front->scorer, parent->tank - (parent->fuel - parent->full_burn),
                                  JC_TYPICAL_COMPANION_LS),
        .most_fillers = most_fillers,
        .filter = {.centre = parent->at,
                   .reach = reach,
                   .farthest = farthest,
                   .per_stride = 1 / stride,
                   .stride_cost = front->scorer.jump_costs[JC_BOOST_NONE]},
    };

    from.first_stride = JC_MIN(reach, play * from.full_reach);
    propose_goal(&from);
    if (rules->star_boost != JC_BOOST_NONE && farthest <= JC_BOOST_SIGHT_LY)
        propose_boost_stars(&from);
}
