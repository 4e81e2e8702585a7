/* Lower bounds on jumps. Three things keep a route from being a straight line of longest jumps:
 * the walk from each end to a boost star, the weight of the fuel, and running short of it. */
#include <stdlib.h>

#include "search/complete.h"
#include "search/guide.h"
#include "search/ration.h"

enum { BOUND_WORK = 200000, FARTHEST_LOOK_LY = 4096, LONGEST_TANKFUL = 4096 };

static double whole(double jumps)
{
    return fmax(0, ceil(jumps - 1e-7));
}

/* No boost star that the rules admit is nearer to the site. */
static double boost_gap_ly(struct jc_trial *trial, const struct jc_site *site, double most_ly)
{
    double empty_ly = 0;

    while (site->boost == JC_BOOST_NONE && empty_ly < fmin(most_ly, FARTHEST_LOOK_LY)) {
        const double radius_ly = fmax(64, 2 * empty_ly);
        const struct jc_lens lens = jc_lens_sphere(site->at, radius_ly);
        double nearest_ly = radius_ly;
        struct jc_sweep sweep;
        struct jc_site other;

        jc_sweep_start(&sweep, &trial->task, JC_TABLE_HIGHWAY, &lens);
        while (jc_sweep_next(&sweep) && jc_trial_spend(trial, 1)) {
            const double ly = jc_distance_ly(site->at, jc_run_point(&sweep.scan.run, sweep.slot));

            if (ly < nearest_ly && jc_sweep_admit(&sweep, trial->rules, &other) &&
                other.boost != JC_BOOST_NONE)
                nearest_ly = ly;
        }
        if (!jc_trial_goes_on(trial))
            break;
        if (nearest_ly < radius_ly)
            return nearest_ly;
        empty_ly = radius_ly;
    }
    return empty_ly;
}

/* What a stretch of the route takes at the least. */
struct toll {
    double jumps;
    double plain_ly; /* Its distance, with each jump divided by its boost. */
};

static struct toll toll_by_gates(struct jc_trial *trial, const struct jc_site *from,
                                 const struct jc_site *to)
{
    const struct jc_rules *rules = trial->rules;
    struct toll toll = {0};
    struct jc_guide guide;

    jc_guide_build(&guide, trial, to, rules->longest_ly, false);
    if (jc_trial_goes_on(trial))
        toll.jumps = whole(jc_guide_jumps(&guide, from, jc_ration_reach_ly(rules, from->boost)));
    free(guide.items);
    return toll;
}

static struct toll toll_by_drive(struct jc_trial *trial, const struct jc_site *from,
                                 const struct jc_site *to)
{
    const struct jc_rules *rules = trial->rules;
    const double step_factor = rules->factors[rules->injection];
    const double factor = fmax(step_factor, rules->factors[rules->star_boost]);
    const double step_ly = fmax(1e-3, jc_ration_reach_ly(rules, JC_BOOST_NONE));
    const double leap_ly = fmax(1e-3, jc_ration_reach_ly(rules, rules->star_boost));

    /* A charge from elsewhere may outdo every star that the request allows. */
    const double head_start_ly = fmax(0, jc_ration_reach_ly(rules, from->boost) - leap_ly);
    const double distance_ly = fmax(0, jc_distance_ly(from->at, to->at) - head_start_ly);
    double first_walk_ly = 0, last_walk_ly = 0;

    if (factor > step_factor) {
        first_walk_ly = boost_gap_ly(trial, from, distance_ly);
        last_walk_ly = boost_gap_ly(trial, to, distance_ly);
        if (from->boost != JC_BOOST_NONE)
            last_walk_ly = fmin(last_walk_ly, distance_ly);
        last_walk_ly = fmax(0, last_walk_ly - leap_ly);
    }

    const double walk_ly = fmin(distance_ly, first_walk_ly + last_walk_ly);
    const double steps = fmin(whole(distance_ly / step_ly),
                              whole(first_walk_ly / step_ly) + whole(last_walk_ly / step_ly));

    return (struct toll){steps + whole((distance_ly - steps * step_ly) / leap_ly),
                         walk_ly / step_factor + (distance_ly - walk_ly) / factor};
}

/* A run of jumps with no refuel. */
struct tankful {
    const struct jc_rules *rules;
    double fuel, floor;
    unsigned jumps;
    double ranges, powers; /* Sums over those jumps. */
};

/* Adds a jump, and returns the most that all of them cover unboosted. No jump burns more than the
 * drive's limit, which bounds its range; Hoelder's inequality bounds the best use of the fuel. */
static double tankful_extend(struct tankful *run)
{
    const struct jc_ship *ship = run->rules->ship;
    const double lightest = fmax(run->floor, run->fuel - run->jumps++ * ship->max_fuel_per_jump);
    const double range = jc_flight_range(run->rules, fmin(run->fuel, lightest));
    const double full_jumps = fmax(0, run->fuel - run->floor) / ship->max_fuel_per_jump;
    const double p = ship->fuel_power, q = p / (p - 1);

    run->ranges += range;
    run->powers += pow(range / ship->max_range, q);
    return fmin(run->ranges, ship->max_range * pow(run->powers, 1 / q) * pow(full_jumps, 1 / p));
}

/* The most that a jump covers on average, from a refuel up to any later jump before the next. */
static double mean_stride_ly(const struct jc_rules *rules)
{
    const struct jc_ship *ship = rules->ship;
    const double longest_ly = jc_flight_range(rules, 0);
    struct tankful run = {rules, ship->tank, rules->request->reserve, 0, 0, 0};
    double best_ly = 0;

    while (run.jumps < LONGEST_TANKFUL) {
        const double covered_ly = tankful_extend(&run);

        best_ly = fmax(best_ly, covered_ly / run.jumps);
        if (longest_ly * jc_ship_share(ship, ship->tank / run.jumps) < best_ly)
            return best_ly;
    }
    return longest_ly;
}

static double jumps_by_fuel(const struct jc_rules *rules, double plain_ly)
{
    const double stride_ly = rules->scoops ? mean_stride_ly(rules) : 0;
    struct tankful first = {rules, rules->request->fuel, 0, 0, 0, 0};
    double least = JC_JUMPS_MAX, left_ly = plain_ly;

    while (first.jumps < least) {
        if (left_ly < 1e-6)
            return first.jumps;
        if (stride_ly > 0)
            least = fmin(least, first.jumps + whole(left_ly / stride_ly));
        left_ly = plain_ly - tankful_extend(&first);
    }
    return least;
}

uint32_t jc_search_lower_bound(const struct jc_search *search)
{
    const struct jc_request *request = search->rules->request;
    struct jc_trial trial = jc_trial_start(search, BOUND_WORK);
    struct toll sum = {0};
    struct jc_rules rules;

    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, JC_USE_RESERVE | JC_USE_INJECTIONS);
    trial.rules = &rules;
    for (size_t leg = 0; leg < rules.last_stop; leg++) {
        const struct jc_site *from = jc_leg_start(&rules, leg), *to = &rules.stops[leg + 1];

        if (from->id64 == to->id64)
            continue;

        const struct toll toll = request->gate_count > 0 ? toll_by_gates(&trial, from, to)
                                                         : toll_by_drive(&trial, from, to);

        sum.jumps += fmax(1, toll.jumps);
        sum.plain_ly += toll.plain_ly;
    }
    if (jc_ship_burns(rules.ship) && rules.ship->fuel_power > 1.1)
        sum.jumps = fmax(sum.jumps, jumps_by_fuel(&rules, sum.plain_ly));
    return (uint32_t)fmin(sum.jumps, JC_JUMPS_MAX);
}
