#include "model/state.h"

/* A jump into the reserve is dearer than a stop, so that the first stop is not put off. */
enum { REFUELS_PER_DIP = 2 };

static double cruise_price(const struct jc_rules *rules, uint32_t ls)
{
    return ls == 0 ? 0 : rules->prices.cruise_second * rint(jc_cruise_s(ls));
}

void jc_flight_refuel(const struct jc_rules *rules, struct jc_flight *flight,
                      const struct jc_site *site)
{
    if (!jc_flight_can_refuel(rules, flight, site))
        return;
    flight->cost += rules->prices.refuel + cruise_price(rules, site->scoop_ls) +
                    rules->prices.scooped_tonne * (rules->ship->tank - flight->fuel);
    flight->fuel = flight->topped = rules->ship->tank;
    flight->drawn = 0;
    flight->refuels++;
}

struct jc_flight jc_flight_start(const struct jc_rules *rules)
{
    struct jc_flight flight = {.fuel = rules->request->fuel, .topped = rules->request->fuel};

    if (rules->request->always_refuel && rules->start.scoopable)
        jc_flight_refuel(rules, &flight, &rules->start);
    return flight;
}

bool jc_flight_can_inject(const struct jc_rules *rules, const struct jc_flight *flight,
                          const struct jc_site *site, enum jc_boost injection)
{
    const unsigned kind = injection - JC_BOOST_BASIC;

    return injection <= rules->injection &&
           flight->injected[kind] < rules->request->injections[kind] &&
           rules->factors[injection] > rules->factors[site->boost];
}

/* It holds for any fuel from the planned to the topped up, since the range has a single peak. */
static double safe_reach(const struct jc_rules *rules, const struct jc_flight *flight,
                         enum jc_boost boost)
{
    double range = jc_flight_range(rules, flight->topped);

    if (flight->fuel < rules->ship->max_fuel_per_jump)
        range = fmin(range, jc_ship_range(rules->ship, rules->request->cargo, flight->fuel));
    return rules->factors[boost] * range - rules->request->margin_ly;
}

double jc_flight_reach(const struct jc_rules *rules, const struct jc_flight *flight,
                       enum jc_boost boost)
{
    const double reach = JC_MAX(0, safe_reach(rules, flight, boost));
    const double spare = flight->fuel - jc_flight_floor(rules, flight);

    if (!jc_ship_burns(rules->ship) || spare >= rules->ship->max_fuel_per_jump)
        return reach;
    return fmin(reach,
                jc_flight_burn_range(rules, flight, boost) * jc_ship_share(rules->ship, spare));
}

double jc_flight_fare(const struct jc_rules *rules, const struct jc_site *from, enum jc_boost boost)
{
    if (jc_boost_is_supercharge(boost))
        return rules->prices.boosted_jump + cruise_price(rules, from->boost_ls);
    return rules->prices.jump;
}

double jc_flight_seconds(const struct jc_rules *rules, const struct jc_site *from,
                         enum jc_boost boost)
{
    const struct jc_times *times = &rules->request->times;

    return jc_boost_is_supercharge(boost) ? times->boosted + jc_cruise_s(from->boost_ls)
                                          : times->jump;
}

static double burn_with(const struct jc_rules *rules, double fuel, double unboosted_ly)
{
    return jc_ship_burn(rules->ship, rules->request->cargo, fuel, unboosted_ly);
}

static bool burn(const struct jc_rules *rules, struct jc_flight *flight, double unboosted_ly,
                 const struct jc_site *to)
{
    const double burnt = burn_with(rules, flight->fuel, unboosted_ly), left = flight->fuel - burnt;

    if (left < jc_flight_floor(rules, flight))
        return false;
    if (rules->request->top_up_safe && to->scoopable)
        flight->topped = rules->ship->tank;
    else if (flight->topped > flight->fuel)
        flight->topped =
            fmax(left, flight->topped - burn_with(rules, flight->topped, unboosted_ly));
    else
        flight->topped = left;
    flight->fuel = left;
    flight->burnt += burnt;
    flight->cost += rules->prices.burnt_tonne * burnt;
    if (left < rules->request->reserve + flight->drawn)
        flight->cost += REFUELS_PER_DIP * rules->prices.refuel;
    return true;
}

static bool use_drive(const struct jc_rules *rules, struct jc_flight *flight,
                      const struct jc_site *from, enum jc_boost boost, const struct jc_site *to)
{
    const double distance_ly = jc_distance_ly(from->at, to->at);

    return distance_ly <= safe_reach(rules, flight, boost) &&
           (!jc_ship_burns(rules->ship) ||
            burn(rules, flight, distance_ly / rules->factors[boost], to));
}

static bool take_gate(const struct jc_rules *rules, struct jc_flight *flight,
                      const struct jc_site *from, const struct jc_site *to)
{
    if (!jc_rules_has_gate(rules, from->id64, to->id64))
        return false;
    if (rules->request->top_up_safe && to->scoopable)
        flight->topped = rules->ship->tank;
    return true;
}

bool jc_flight_jump(const struct jc_rules *rules, struct jc_flight *flight,
                    const struct jc_site *from, enum jc_boost boost, const struct jc_site *to)
{
    if (boost == JC_BOOST_GATE ? !take_gate(rules, flight, from, to)
                               : !use_drive(rules, flight, from, boost, to))
        return false;
    flight->cost += jc_flight_fare(rules, from, boost);
    flight->drawn += rules->request->draw * jc_flight_seconds(rules, from, boost);
    if (jc_takes_injection(from, boost))
        flight->injected[boost - JC_BOOST_BASIC]++;
    if (rules->request->always_refuel && to->scoopable)
        jc_flight_refuel(rules, flight, to);
    return true;
}
