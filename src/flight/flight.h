/* A ship on its way. Every search, and the final replay, moves it with these functions alone. */
#ifndef JC_FLIGHT_FLIGHT_H
#define JC_FLIGHT_FLIGHT_H

#include "flight/rules.h"

struct jc_flight {
    double fuel;
    double topped; /* What a pilot who tops up by habit would hold. It limits the reach. */
    double burnt;  /* Since the start. */
    double cost;   /* In the rules' prices. */
    uint16_t refuels;
    uint16_t injected[JC_INJECTIONS];
};

struct jc_flight jc_flight_start(const struct jc_rules *rules);

/* The fuel that the next jump must leave. */
static inline double jc_flight_floor(const struct jc_rules *rules, const struct jc_flight *flight)
{
    return rules->leeway & JC_USE_RESERVE && flight->refuels == 0 ? 0 : rules->request->reserve;
}

/* The unboosted range with that much fuel. */
static inline double jc_flight_range(const struct jc_rules *rules, double fuel)
{
    return jc_ship_range(rules->ship, rules->request->cargo + fuel);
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

/* Whether that injection is allowed, in stock, and of any use at the site. */
bool jc_flight_can_inject(const struct jc_rules *rules, const struct jc_flight *flight,
                          const struct jc_site *site, enum jc_boost injection);

/* The longest jump that it can make now, but for rounding. */
double jc_flight_reach(const struct jc_rules *rules, const struct jc_flight *flight,
                       enum jc_boost boost);

/* The price of leaving that way, apart from the fuel. */
double jc_flight_fare(const struct jc_rules *rules, const struct jc_site *from,
                      enum jc_boost boost);

/* False, with nothing changed, if the jump cannot be made. A pilot who always refuels does so. */
bool jc_flight_jump(const struct jc_rules *rules, struct jc_flight *flight,
                    const struct jc_site *from, enum jc_boost boost, const struct jc_site *to);

/* Fills the tank, if the site has fuel and the tank has room. */
void jc_flight_refuel(const struct jc_rules *rules, struct jc_flight *flight,
                      const struct jc_site *site);

#endif
