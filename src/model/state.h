/* A ship on its way. Every search, and the final replay, moves it with these functions alone. */
#ifndef JC_MODEL_STATE_H
#define JC_MODEL_STATE_H

#include "model/rules.h"

struct jc_flight {
    double fuel;
    double topped; /* What a pilot who tops up by habit would hold. It limits the reach. */
    double burnt;  /* Since the start. */
    double cost;   /* In the rules' prices. */
    double drawn;  /* By the reservoir since the last refuel. It is set aside, but still weighs. */
    uint16_t refuels;
    uint16_t injected[JC_INJECTIONS];
};

struct jc_flight jc_flight_start(const struct jc_rules *rules);

/* The fuel that the next jump must leave. */
static inline double jc_flight_floor(const struct jc_rules *rules, const struct jc_flight *flight)
{
    const bool may_dip = rules->leeway & JC_USE_RESERVE && flight->refuels == 0;

    return flight->drawn + (may_dip ? 0 : rules->request->reserve);
}

/* The unboosted range with that much fuel, if it suffices for a full burn. */
static inline double jc_flight_range(const struct jc_rules *rules, double fuel)
{
    return jc_ship_full_range(rules->ship, rules->request->cargo + fuel);
}

/* The distance that would take a full burn. */
static inline double jc_flight_burn_range(const struct jc_rules *rules,
                                          const struct jc_flight *flight, enum jc_boost boost)
{
    return rules->factors[boost] *
           jc_ship_burn_range(rules->ship, rules->request->cargo, flight->fuel);
}

static inline unsigned jc_flight_injections(const struct jc_flight *flight)
{
    return (unsigned)flight->injected[0] + flight->injected[1] + flight->injected[2];
}

static inline bool jc_flight_can_refuel(const struct jc_rules *rules,
                                        const struct jc_flight *flight, const struct jc_site *site)
{
    return site->has_fuel && flight->fuel < rules->ship->tank;
}

/* Whether leaving that way takes an injection from the stock: one at the start is made already. */
static inline bool jc_takes_injection(const struct jc_site *from, enum jc_boost boost)
{
    return boost >= JC_BOOST_BASIC && boost != from->boost;
}

/* Whether that injection is allowed, in stock, and of any use at the site. */
bool jc_flight_can_inject(const struct jc_rules *rules, const struct jc_flight *flight,
                          const struct jc_site *site, enum jc_boost injection);

/* The longest jump that it can make now, but for rounding. */
double jc_flight_reach(const struct jc_rules *rules, const struct jc_flight *flight,
                       enum jc_boost boost);

/* The price of leaving that way, apart from the fuel. */
double jc_flight_fare(const struct jc_rules *rules, const struct jc_site *from,
                      enum jc_boost boost);

/* From being ready to leave that way to the next arrival. */
double jc_flight_seconds(const struct jc_rules *rules, const struct jc_site *from,
                         enum jc_boost boost);

/* False, with nothing changed, if the jump cannot be made. A pilot who always refuels does so. */
bool jc_flight_jump(const struct jc_rules *rules, struct jc_flight *flight,
                    const struct jc_site *from, enum jc_boost boost, const struct jc_site *to);

/* Fills the tank, if the site has fuel and the tank has room. */
void jc_flight_refuel(const struct jc_rules *rules, struct jc_flight *flight,
                      const struct jc_site *site);

#endif
