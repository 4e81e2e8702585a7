#include "bound/relaxed_fuel.h"

/* The fuel that is aboard besides the usable, at the least. */
static double unusable(const struct jc_rules *rules)
{
    return rules->relaxed & JC_USE_RESERVE ? 0 : rules->request->reserve;
}

static double after_refuel(const struct jc_rules *rules)
{
    return rules->ship->tank - rules->request->reserve;
}

bool jc_relaxed_counts_fuel(const struct jc_rules *rules)
{
    return jc_ship_burns(rules->ship) && !(rules->relaxed & JC_IGNORE_FUEL);
}

double jc_relaxed_fuel_at_start(const struct jc_rules *rules)
{
    return jc_relaxed_counts_fuel(rules) ? fmax(0, rules->request->fuel - unusable(rules)) : 0;
}

double jc_relaxed_most_fuel(const struct jc_rules *rules)
{
    return fmax(jc_relaxed_fuel_at_start(rules),
                jc_relaxed_counts_fuel(rules) && rules->scoops ? after_refuel(rules) : 0);
}

bool jc_relaxed_leaves_full(const struct jc_rules *rules, const struct jc_node *node, double usable)
{
    return fmax(usable, node->has_fuel ? after_refuel(rules) : 0) >= jc_relaxed_most_fuel(rules);
}

/* On any real ship, a tonne more aboard costs less than a tonne more to carry. */
static bool more_leaves_more(const struct jc_ship *ship)
{
    return ship->fuel_power * ship->max_fuel_per_jump < ship->dry_mass;
}

double jc_relaxed_reach_ly(const struct jc_rules *rules, enum jc_boost boost)
{
    const double factor = jc_rules_best_factor(rules, boost);
    const double reach_ly = fmax(0, jc_rules_reach_ly(rules, factor, unusable(rules)));
    const double one_burn = unusable(rules) + rules->ship->max_fuel_per_jump - JC_SLACK_T;

    if (!more_leaves_more(rules->ship))
        return reach_ly;
    return fmin(reach_ly, factor * jc_rules_range_ly(rules, one_burn));
}

/* The least for a ship with that much or more. Near an empty tank a booster brings the true burn
 * down to nothing, but only for jumps that it could not pay for, which the least burn shows. */
static double burn(const struct jc_rules *rules, struct jc_relaxed_jump jump, double usable)
{
    const double distance_ly = jump.distance_ly / jc_rules_best_factor(rules, jump.from->boost);
    const double cargo = rules->request->cargo, fuel = unusable(rules) + usable;
    const double tonnes = fuel > 0 ? jc_ship_burn(rules->ship, cargo, fuel, distance_ly) : 0;

    if (fuel >= rules->ship->max_fuel_per_jump)
        return tonnes - JC_SLACK_T;
    return fmax(tonnes, jc_ship_least_burn(rules->ship, cargo + fuel, distance_ly)) - JC_SLACK_T;
}

double jc_relaxed_least_burn(const struct jc_rules *rules, enum jc_boost boost, double distance_ly)
{
    const struct jc_node from = {.boost = (uint8_t)boost};

    return fmax(0, burn(rules, (struct jc_relaxed_jump){&from, .distance_ly = distance_ly}, 0));
}

static double least_draw_per_jump(const struct jc_rules *rules)
{
    const struct jc_times *times = &rules->request->times;

    return rules->request->draw *
           fmin(jc_jump_s(times, JC_BOOST_NONE, 0), jc_jump_s(times, JC_BOOST_NEUTRON, 0));
}

bool jc_relaxed_runs_dry(const struct jc_rules *rules)
{
    const double factor =
        fmax(jc_rules_best_factor(rules, rules->star_boost), rules->factors[rules->start.boost]);
    const double usable = jc_relaxed_fuel_at_start(rules) + JC_SLACK_T;
    const double draw = least_draw_per_jump(rules);
    double distance_ly = 0;

    if (!jc_relaxed_counts_fuel(rules) || rules->scoops || rules->request->gate_count > 0 ||
        draw * JC_JUMPS_MAX <= usable)
        return false;
    for (size_t stop = 0; stop < rules->last_stop; stop++)
        distance_ly += jc_distance_ly(rules->stops[stop].at, rules->stops[stop + 1].at);
    for (unsigned jumps = 1; (jumps - 1) * draw <= usable; jumps++) {
        const double each =
            jc_ship_least_burn(rules->ship, rules->request->cargo, distance_ly / factor / jumps);

        if (jumps * each + (jumps - 1) * draw <= usable)
            return false;
    }
    return true;
}

/* The least that the reservoir has drawn on the way to the jump's node, since the jump before. */
static double drawn_before(const struct jc_rules *rules, struct jc_relaxed_jump jump)
{
    return jump.is_first || jump.by_gate ? 0 : least_draw_per_jump(rules);
}

/* The most usable fuel with which the jump is in reach; negative if there is none. */
static double heaviest(const struct jc_rules *rules, struct jc_relaxed_jump jump)
{
    const double factor = jc_rules_best_factor(rules, jump.from->boost);

    if (jump.distance_ly > jc_rules_reach_ly(rules, factor, unusable(rules)))
        return -1;
    if (!jc_ship_burns(rules->ship))
        return 0;

    const double fuel = jc_rules_max_fuel(rules, factor, jump.distance_ly) + JC_SLACK_T;
    const bool counts_as_full = !jump.is_first && jump.from->scoopable && rules->tops_up;

    return counts_as_full && fuel < rules->ship->tank ? -1 : fuel - unusable(rules);
}

/* Without fuel to count, a jump must still be one that the ship can pay for. */
static bool is_in_range(const struct jc_rules *rules, struct jc_relaxed_jump jump)
{
    const double most = jump.by_gate ? 0 : heaviest(rules, jump);

    return most >= 0 &&
           (jump.by_gate || !jc_ship_burns(rules->ship) || burn(rules, jump, 0) <= most);
}

double jc_relaxed_fuel_after(const struct jc_rules *rules, struct jc_relaxed_jump jump,
                             double usable)
{
    if (!jc_relaxed_counts_fuel(rules))
        return is_in_range(rules, jump) ? 0 : -1;
    usable -= drawn_before(rules, jump);
    if (jump.from->has_fuel)
        usable = fmax(usable, after_refuel(rules));
    if (jump.by_gate)
        return usable;
    usable = fmin(usable, heaviest(rules, jump));
    if (usable < 0)
        return -1;
    return usable - fmax(0, burn(rules, jump, more_leaves_more(rules->ship) ? usable : 0));
}

double jc_relaxed_fuel_before(const struct jc_rules *rules, struct jc_relaxed_jump jump,
                              double usable)
{
    if (!jc_relaxed_counts_fuel(rules))
        return is_in_range(rules, jump) ? 0 : INFINITY;
    if (!jump.by_gate) {
        /* Each round comes nearer to the truth, from below. */
        usable += fmax(0, burn(rules, jump, usable + fmax(0, burn(rules, jump, usable))));
        if (usable > heaviest(rules, jump))
            return INFINITY;
    }
    if (jump.from->has_fuel && usable <= after_refuel(rules))
        return 0;
    usable += drawn_before(rules, jump);
    return usable <= jc_relaxed_most_fuel(rules) ? usable : INFINITY;
}
