#include "beam/bridge.h"

#include "graph/neighbours.h"

struct step {
    struct jc_task *task;
    const struct jc_rules *rules;
    const struct jc_bridge *bridge;
    const struct jc_node *from;
    float density;
    double reach_ly;
    unsigned jumps_after; /* From the filler to the far end. */
};

/* How far the jumps after the filler can go at best. */
static double span_with(const struct step *step, double fuel)
{
    const struct jc_rules *rules = step->rules;
    const double mean = fuel - (step->jumps_after - 1) * rules->ship->max_fuel_per_jump / 2;

    return step->jumps_after * jc_rules_reach_ly(rules, 1, fmax(0, mean));
}

/* A pilot who tops up there may be too heavy for the rest. */
static bool weighs_down(const struct step *step, const struct jc_node *node, int64_t square)
{
    return node->scoopable && step->rules->tops_up &&
           square > jc_radius_sq(span_with(step, step->rules->ship->tank));
}

/* The plain star of the cap that is nearest to the far end. */
static bool nearest_in(const struct step *step, const struct jc_cap *cap, bool with_fuel,
                       struct jc_node *best)
{
    const struct jc_point far_end = step->bridge->to.at;
    const int64_t reach_sq = jc_radius_sq(step->reach_ly);
    int64_t least = INT64_MAX;
    struct jc_neighbours near;
    struct jc_node node;
    unsigned seen = 0;

    jc_neighbours_in_cap(&near, step->task, JC_TABLE_SYSTEMS, *cap);
    while (jc_neighbours_next(&near) && ++seen < JC_CAP_STARS_MAX) {
        const struct jc_point at = jc_neighbour_at(&near);
        const int64_t square = jc_distance_sq(at, far_end);
        const int64_t from_sq = jc_distance_sq(at, step->from->at);

        if (square > least || square == 0 || from_sq > reach_sq || from_sq == 0 ||
            (with_fuel && !jc_traits_may_have_fuel(near.scan.run.traits[near.slot])) ||
            !jc_neighbour_admit(&near, &node) || node.boost != JC_BOOST_NONE ||
            (with_fuel && !node.has_fuel) || (square == least && node.id64 > best->id64) ||
            weighs_down(step, &node, square))
            continue;
        least = square;
        *best = node;
    }
    return least != INT64_MAX && seen < JC_CAP_STARS_MAX;
}

/* Looks in ever deeper caps, as long as the jumps after the filler could make up the rest. */
static bool find_filler(const struct step *step, double fuel_after, bool with_fuel,
                        struct jc_node *filler)
{
    const struct jc_vector from = jc_vector_of(step->from->at);
    const struct jc_vector to = jc_vector_of(step->bridge->to.at);
    struct jc_cap cap = {from, (float)step->reach_ly, jc_vector_unit(jc_vector_between(from, to)),
                         jc_vector_distance(from, to), 0};
    const float span = (float)span_with(step, fuel_after), slack = span + cap.radius - cap.focus;
    const float overshoot = JC_MAX(0, cap.radius - cap.focus);
    const float deepest = JC_MIN(slack, overshoot + span / (float)step->jumps_after);
    const float stars = JC_FILLER_CHOICE * (with_fuel ? JC_STARS_PER_FUEL : 1);
    float depth = fmaxf(jc_cap_depth_for(&cap, stars, step->density), 0.5f);

    while (cap.depth < deepest) {
        cap.depth = JC_MIN(overshoot + depth, deepest);
        if (nearest_in(step, &cap, with_fuel, filler))
            return true;
        depth *= 2;
    }
    return false;
}

static double reach_of(const struct step *step, const struct jc_state *state, enum jc_boost boost)
{
    const double reach_ly = jc_state_reach_ly(step->rules, state, boost) - JC_SLACK_LY;

    if (!step->bridge->even)
        return reach_ly;

    const double whole_ly = reach_ly + span_with(step, state->topped);
    const double share = jc_distance_ly(step->from->at, step->bridge->to.at) / whole_ly;

    return reach_ly * fmin(1, JC_EVEN_PLAY * share);
}

bool jc_bridge_build(struct jc_task *task, struct jc_bridge *bridge,
                     const struct jc_cost_field *field, struct jc_state *state)
{
    const struct jc_rules *rules = task->rules;
    const struct jc_ship *ship = rules->ship;
    struct step step = {task, rules, bridge, &bridge->from, .jumps_after = bridge->filler_count};
    enum jc_boost boost = bridge->boost;

    assert(bridge->filler_count <= JC_FILLERS_MAX);
    bridge->refuels = 0;
    if (bridge->filler_count > 0)
        step.density = jc_field_systems(field, jc_vector_of(bridge->to.at));
    for (unsigned i = 0; i < bridge->filler_count; i++, step.jumps_after--) {
        struct jc_node *filler = &bridge->fillers[i];
        const double spare =
            state->fuel - ship->max_fuel_per_jump - rules->request->reserve - state->drawn;
        const bool owed = bridge->refuel && step.jumps_after == 1;
        const bool low =
            rules->scoops && spare < fmin(JC_LOW_BURNS, step.jumps_after) * ship->max_fuel_per_jump;

        step.reach_ly = reach_of(&step, state, boost);
        if (step.reach_ly <= 0)
            return false;

        const bool refuel = (owed || low) && find_filler(&step, ship->tank, true, filler);

        if (!refuel &&
            (owed || !find_filler(&step, state->topped - ship->max_fuel_per_jump, false, filler)))
            return false;
        if (!jc_state_jump(rules, state, step.from, boost, filler))
            return false;
        if (refuel)
            jc_state_refuel(rules, state, filler);
        bridge->refuels |= (unsigned)refuel << i;
        step.from = filler;
        boost = JC_BOOST_NONE;
    }
    if (!jc_state_jump(rules, state, step.from, boost, &bridge->to))
        return false;
    if (bridge->refuel && bridge->filler_count == 0) {
        jc_state_refuel(rules, state, &bridge->to);
        bridge->refuels = 1;
    }
    return true;
}
