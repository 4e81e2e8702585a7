#include "model/state.h"

#include <assert.h>

void jc_state_refuel(const struct jc_rules *rules, struct jc_state *state,
                     const struct jc_node *node)
{
    if (!jc_state_can_refuel(rules, state, node))
        return;
    state->cost +=
        jc_cost_of_refuel(&rules->costs, rules->ship->tank - state->fuel, node->scoop_ls);
    state->fuel = state->topped = rules->ship->tank;
    state->drawn = 0;
    state->refuels++;
}

struct jc_state jc_state_start(const struct jc_rules *rules)
{
    struct jc_state state = {
        .fuel = rules->request->fuel, .topped = rules->topped, .drawn = rules->drawn};

    if (rules->request->always_refuel && rules->start.scoopable)
        jc_state_refuel(rules, &state, &rules->start);
    return state;
}

bool jc_state_can_inject(const struct jc_rules *rules, const struct jc_state *state,
                         const struct jc_node *node, enum jc_boost injection)
{
    const unsigned kind = injection - JC_BOOST_BASIC;

    assert(kind < JC_INJECTIONS);
    return injection <= rules->injection &&
           state->injected[kind] < rules->request->injections[kind] &&
           rules->factors[injection] > rules->factors[node->boost];
}

/* It holds for any fuel from the planned to the topped up, since the range has a single peak. */
static double safe_reach_ly(const struct jc_rules *rules, const struct jc_state *state,
                            enum jc_boost boost)
{
    double range = jc_rules_range_ly(rules, state->topped);

    if (state->fuel < rules->ship->max_fuel_per_jump)
        range = fmin(range, jc_ship_range(rules->ship, rules->request->cargo, state->fuel));
    return rules->factors[boost] * range - rules->request->margin_ly;
}

double jc_state_reach_ly(const struct jc_rules *rules, const struct jc_state *state,
                         enum jc_boost boost)
{
    const double reach = JC_MAX(0, safe_reach_ly(rules, state, boost));
    const double spare = jc_state_spare(rules, state);

    if (!jc_ship_burns(rules->ship) || spare >= rules->ship->max_fuel_per_jump)
        return reach;
    return fmin(reach,
                jc_state_burn_range_ly(rules, state, boost) * jc_ship_share(rules->ship, spare));
}

static bool burn(const struct jc_rules *rules, struct jc_state *state, double unboosted_ly,
                 bool tops_up)
{
    const struct jc_ship *ship = rules->ship;
    const double cargo = rules->request->cargo, topped = state->topped;
    const double burnt = jc_ship_burn(ship, cargo, state->fuel, unboosted_ly);
    const double left = state->fuel - burnt;

    if (left < jc_state_floor(rules, state))
        return false;
    state->topped = topped > state->fuel && !tops_up
                        ? fmax(left, topped - jc_ship_burn(ship, cargo, topped, unboosted_ly))
                        : left;
    state->fuel = left;
    state->burnt += burnt;
    state->cost += rules->costs.burnt_tonne * burnt;
    if (left < rules->request->reserve + state->drawn)
        state->cost += JC_REFUELS_PER_DIP * rules->costs.refuel;
    return true;
}

bool jc_state_jump(const struct jc_rules *rules, struct jc_state *state, const struct jc_node *from,
                   enum jc_boost boost, const struct jc_node *to)
{
    const struct jc_request *request = rules->request;
    const double distance_ly = jc_distance_ly(from->at, to->at);
    const bool tops_up = request->top_up_safe && to->scoopable;

    if (boost == JC_BOOST_GATE) {
        if (!jc_has_gate(rules, from->id64, to->id64))
            return false;
    } else if (distance_ly > safe_reach_ly(rules, state, boost) ||
               (jc_ship_burns(rules->ship) &&
                !burn(rules, state, distance_ly / rules->factors[boost], tops_up))) {
        return false;
    }
    if (tops_up)
        state->topped = rules->ship->tank;
    state->cost += jc_cost_of_jump(&rules->costs, boost, from->boost_ls);
    state->drawn += request->draw * jc_jump_s(&request->times, boost, from->boost_ls);
    if (jc_takes_injection(from, boost))
        state->injected[boost - JC_BOOST_BASIC]++;
    if (rules->fills_up && to->scoopable)
        jc_state_refuel(rules, state, to);
    assert(state->fuel >= 0 && state->fuel <= state->topped);
    return true;
}
