/* A ship on its way. A route is given only after these functions have flown it. */
#ifndef JC_MODEL_STATE_H
#define JC_MODEL_STATE_H

#include "model/access.h"

struct jc_state {
    double fuel;
    double topped; /* What a pilot who tops up by habit would hold. It limits the reach. */
    double burnt;  /* Since the start. */
    double cost;   /* So far, injections aside. */
    double drawn;  /* By the reservoir since the last refuel. It is set aside, but still weighs. */
    uint16_t refuels;
    uint16_t injected[JC_INJECTIONS];
};

struct jc_state jc_state_start(const struct jc_rules *rules);

/* The fuel that the next jump must leave. */
static inline double jc_state_floor(const struct jc_rules *rules, const struct jc_state *state)
{
    const bool may_dip = rules->relaxed & JC_USE_RESERVE && state->refuels == 0;

    return state->drawn + (may_dip ? 0 : rules->request->reserve);
}

/* The fuel that it may burn. */
static inline double jc_state_spare(const struct jc_rules *rules, const struct jc_state *state)
{
    return state->fuel - jc_state_floor(rules, state);
}

/* The distance that would take a full burn. */
static inline double jc_state_burn_range_ly(const struct jc_rules *rules,
                                            const struct jc_state *state, enum jc_boost boost)
{
    return rules->factors[boost] *
           jc_ship_burn_range(rules->ship, rules->request->cargo, state->fuel);
}

static inline unsigned jc_state_injections(const struct jc_state *state)
{
    return (unsigned)state->injected[0] + state->injected[1] + state->injected[2];
}

static inline double jc_state_cost(const struct jc_state *state, double injection_cost)
{
    return state->cost + injection_cost * jc_state_injections(state);
}

static inline bool jc_state_can_refuel(const struct jc_rules *rules, const struct jc_state *state,
                                       const struct jc_node *node)
{
    return node->has_fuel && state->fuel < rules->ship->tank;
}

/* Which of so many equal bands of the tank that load lies in. Searches take the loads of one band
 * to be much the same. */
static inline uint32_t jc_fuel_band(const struct jc_rules *rules, double fuel, uint32_t bands)
{
    if (fuel <= 0 || !jc_ship_burns(rules->ship))
        return 0;

    const uint32_t band = (uint32_t)(fuel / rules->ship->tank * bands);

    return JC_MIN(band, bands - 1);
}

/* Whether leaving that way takes an injection from the stock: one at the start is made already. */
static inline bool jc_takes_injection(const struct jc_node *from, enum jc_boost boost)
{
    return boost >= JC_BOOST_BASIC && boost != from->boost;
}

/* Whether that injection is allowed, in stock, and of any use at the node. */
bool jc_state_can_inject(const struct jc_rules *rules, const struct jc_state *state,
                         const struct jc_node *node, enum jc_boost injection);

/* The longest jump that it can make now, but for rounding. */
double jc_state_reach_ly(const struct jc_rules *rules, const struct jc_state *state,
                         enum jc_boost boost);

/* False, with nothing changed, if the jump cannot be made. A pilot who always refuels does so. */
bool jc_state_jump(const struct jc_rules *rules, struct jc_state *state, const struct jc_node *from,
                   enum jc_boost boost, const struct jc_node *to);

/* Fills the tank, if the node has fuel and the tank has room. There is no partial refuel, and
 * bound/fuel_range, beam/fuel_value and plan/refuel_stops count on that. */
void jc_state_refuel(const struct jc_rules *rules, struct jc_state *state,
                     const struct jc_node *node);

#endif
