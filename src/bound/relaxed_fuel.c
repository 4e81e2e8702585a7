#include "bound/relaxed_fuel.h"

/* Keeps rounding on the ship's side. */
static const double SLACK_T = 1e-7;

/* The fuel that is aboard besides the ration, at the least. */
static double ballast(const struct jc_rules *rules)
{
    return rules->leeway & JC_USE_RESERVE ? 0 : rules->request->reserve;
}

bool jc_ration_counts(const struct jc_rules *rules)
{
    return jc_ship_burns(rules->ship) && !(rules->leeway & JC_IGNORE_FUEL);
}

static double full_ration(const struct jc_rules *rules)
{
    return rules->ship->tank - rules->request->reserve;
}

double jc_ration_at_start(const struct jc_rules *rules)
{
    return jc_ration_counts(rules) ? fmax(0, rules->request->fuel - ballast(rules)) : 0;
}

double jc_ration_most(const struct jc_rules *rules)
{
    return fmax(jc_ration_at_start(rules),
                jc_ration_counts(rules) && rules->scoops ? full_ration(rules) : 0);
}

bool jc_ration_is_most(const struct jc_rules *rules, const struct jc_site *site, double ration)
{
    return fmax(ration, site->has_fuel ? full_ration(rules) : 0) >= jc_ration_most(rules);
}

static double best_factor(const struct jc_rules *rules, enum jc_boost boost)
{
    return fmax(rules->factors[boost], rules->factors[rules->injection]);
}

static double range_with(const struct jc_rules *rules, double ration)
{
    return jc_ship_full_range(rules->ship, rules->request->cargo + ballast(rules) + ration);
}

/* On any real ship, a tonne more aboard costs less than a tonne more to carry. */
static bool more_leaves_more(const struct jc_ship *ship)
{
    return ship->fuel_power * ship->max_fuel_per_jump < ship->dry_mass;
}

double jc_ration_reach_ly(const struct jc_rules *rules, enum jc_boost boost)
{
    const struct jc_ship *ship = rules->ship;
    const double factor = best_factor(rules, boost);
    const double reach_ly = fmax(0, factor * range_with(rules, 0) - rules->request->margin_ly);

    if (!more_leaves_more(ship))
        return reach_ly;
    return fmin(reach_ly, factor * range_with(rules, ship->max_fuel_per_jump - SLACK_T));
}

/* The least for a ship with that ration or more. Near an empty tank a booster brings the true burn
 * down to nothing, but only for jumps that it could not pay for, which the least burn shows. */
static double burn(const struct jc_rules *rules, struct jc_leap leap, double ration)
{
    const double distance_ly = leap.distance_ly / best_factor(rules, leap.from->boost);
    const double cargo = rules->request->cargo, fuel = ballast(rules) + ration;
    const double tonnes = fuel > 0 ? jc_ship_burn(rules->ship, cargo, fuel, distance_ly) : 0;

    if (fuel >= rules->ship->max_fuel_per_jump)
        return tonnes - SLACK_T;
    return fmax(tonnes, jc_ship_least_burn(rules->ship, cargo + fuel, distance_ly)) - SLACK_T;
}

/* The least that the reservoir has drawn on the way to the leap's site, since the jump before. */
static double drawn_before(const struct jc_rules *rules, struct jc_leap leap)
{
    const struct jc_request *request = rules->request;

    if (leap.is_first || leap.by_gate)
        return 0;
    return request->draw * fmin(request->times.jump, request->times.boosted);
}

/* The largest ration with which the leap is in reach; negative if there is none. */
static double heaviest(const struct jc_rules *rules, struct jc_leap leap)
{
    const struct jc_request *request = rules->request;
    const double factor = best_factor(rules, leap.from->boost);

    if (leap.distance_ly > factor * range_with(rules, 0) - request->margin_ly)
        return -1;
    if (!jc_ship_burns(rules->ship))
        return 0;

    const double fuel =
        jc_ship_load_for(rules->ship, (leap.distance_ly + request->margin_ly) / factor) -
        request->cargo + SLACK_T;
    const bool counts_as_full =
        !leap.is_first && leap.from->scoopable && (request->top_up_safe || request->always_refuel);

    return counts_as_full && fuel < rules->ship->tank ? -1 : fuel - ballast(rules);
}

/* Without fuel to count, a jump must still be one that the ship can pay for. */
static bool is_in_range(const struct jc_rules *rules, struct jc_leap leap)
{
    const double most = leap.by_gate ? 0 : heaviest(rules, leap);

    return most >= 0 &&
           (leap.by_gate || !jc_ship_burns(rules->ship) || burn(rules, leap, 0) <= most);
}

double jc_ration_after(const struct jc_rules *rules, struct jc_leap leap, double ration)
{
    if (!jc_ration_counts(rules))
        return is_in_range(rules, leap) ? 0 : -1;
    ration -= drawn_before(rules, leap);
    if (leap.from->has_fuel)
        ration = fmax(ration, full_ration(rules));
    if (leap.by_gate)
        return ration;
    ration = fmin(ration, heaviest(rules, leap));
    if (ration < 0)
        return -1;
    return ration - fmax(0, burn(rules, leap, more_leaves_more(rules->ship) ? ration : 0));
}

double jc_ration_before(const struct jc_rules *rules, struct jc_leap leap, double ration)
{
    if (!jc_ration_counts(rules))
        return is_in_range(rules, leap) ? 0 : INFINITY;
    if (!leap.by_gate) {
        const double most = heaviest(rules, leap);

        /* Each round comes nearer to the truth, from below. */
        ration += fmax(0, burn(rules, leap, ration + fmax(0, burn(rules, leap, ration))));
        if (ration > most)
            return INFINITY;
    }
    if (leap.from->has_fuel && ration <= full_ration(rules))
        return 0;
    ration += drawn_before(rules, leap);
    return ration <= jc_ration_most(rules) ? ration : INFINITY;
}
