#include "beam/score.h"

/* Enough to prefer fewer stops, and too little to pay for that with jumps. */
static const float STOP_WEIGHT = 0.01f;

/* For a basic injection. Each better kind costs as much again. */
static const float INJECTION_FARE = 3;

/* What having to find fuel is feared to cost, in jumps. */
static const float HUNGER = 0.1f;

static const float LEAST_THROTTLE = 0.1f;

static void set_fares(struct jc_tariff *tariff)
{
    const struct jc_pace *pace = &tariff->leg->field->pace;

    for (unsigned boost = 0; boost < JC_BOOSTS; boost++) {
        tariff->fares[boost] = tariff->fare_share * pace->fares[boost];
        if (boost >= JC_BOOST_BASIC)
            tariff->fares[boost] += INJECTION_FARE * (float)(boost - JC_BOOST_BASIC + 1);
    }
}

void jc_tariff_init(struct jc_tariff *tariff, const struct jc_leg *leg,
                    const struct jc_tactic *tactic)
{
    const struct jc_rules *rules = leg->rules;
    const struct jc_ship *ship = rules->ship;

    *tariff = (struct jc_tariff){
        .stop = STOP_WEIGHT + (float)rules->prices.refuel,
        .throttle = 1,
        .leg = leg,
        .fare_share = 1,
        .caution = leg->caution * tactic->caution,
    };
    set_fares(tariff);
    if (!jc_ship_burns(ship))
        return;
    tariff->missing_tonne =
        (float)((HUNGER + rules->prices.refuel) / ship->tank + rules->prices.scooped_tonne);
    tariff->per_tank = (float)(1 / ship->tank);
    if (rules->scoops && tariff->caution == 0) {
        jc_ballast_init(&tariff->ballast, rules, HUNGER);
        tariff->loads = jc_ballast_row(&tariff->ballast, INFINITY);
    }
    for (unsigned step = 0; step < JC_COUNT(tariff->burns); step++)
        tariff->burns[step] = (float)jc_ship_share_burn(ship, (double)step / JC_BURN_STEPS);
}

/* A way of n full jumps takes n / s jumps at a throttle of s, and n s^(power - 1) full burns. The
 * reservoir draws for each jump too, and each round comes nearer to the throttle that pays both. */
static double throttle_to_last(const struct jc_rules *rules, double spare, double full_jumps)
{
    const struct jc_ship *ship = rules->ship;
    const double drawn = rules->request->draw * rules->request->times.jump;
    double throttle = 1;

    for (unsigned round = 0; round < 4; round++) {
        const double burn = spare / full_jumps - drawn / fmin(1, fmax(throttle, LEAST_THROTTLE));

        throttle =
            pow(fmax(0, burn) / ship->max_fuel_per_jump, 1 / fmax(ship->fuel_power - 1, 0.1));
    }
    return throttle;
}

static double throttle_for(const struct jc_tariff *tariff, const struct jc_flight *flight,
                           uint32_t jumps, double full_jumps)
{
    const struct jc_rules *rules = tariff->leg->rules;
    const double spare = flight->fuel - rules->request->reserve - flight->drawn;
    const double to_last = throttle_to_last(rules, spare, full_jumps);

    if (rules->objective != JC_LEAST_FUEL)
        return to_last;

    const double in_time = full_jumps / fmax(1, (double)rules->most_jumps - jumps);

    return rules->scoops ? in_time : fmin(in_time, to_last);
}

void jc_tariff_adjust(struct jc_tariff *tariff, const struct jc_flight *flight, uint32_t jumps,
                      float value)
{
    const struct jc_ship *ship = tariff->leg->rules->ship;

    if (tariff->loads != NULL)
        tariff->loads = jc_ballast_row(&tariff->ballast, value + tariff->leg->later_jumps);
    if (tariff->caution == 0)
        return;

    const double full_jumps = tariff->caution * fmax(0.5, value + tariff->leg->later_jumps);
    const double wanted = fmax(LEAST_THROTTLE, throttle_for(tariff, flight, jumps, full_jumps));
    const double power = fmax(ship->fuel_power, 1.1), throttle = fmin(wanted, 1);

    /* At this price of fuel a jump of that share is the best buy, and costs just what it gains. */
    const double tonne = 1 / (power * ship->max_fuel_per_jump * pow(wanted, power - 1));
    const double fuel_share =
        wanted < 1 ? wanted / power : 1 / (power * wanted * wanted * pow(wanted, power - 1));

    tariff->throttle = (float)throttle;
    tariff->burnt_tonne = (float)(wanted < 1 ? tonne : tonne / (wanted * wanted));
    tariff->fare_share = (float)(throttle - fuel_share);
    set_fares(tariff);
}

float jc_tariff_charge(const struct jc_tariff *tariff, const struct jc_flight *before,
                       const struct jc_flight *after, unsigned jumps)
{
    const bool by_rules = tariff->leg->rules->objective != JC_LEAST_FUEL;
    float charge =
        tariff->fare_share * (by_rules ? (float)(after->cost - before->cost) : (float)jumps) +
        STOP_WEIGHT * (float)(after->refuels - before->refuels) +
        tariff->burnt_tonne * (float)(after->burnt - before->burnt);

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        charge += INJECTION_FARE *
                  (float)((kind + 1) * (unsigned)(after->injected[kind] - before->injected[kind]));
    return charge;
}
