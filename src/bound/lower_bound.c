/* Lower bounds on jumps. Three things keep a route from being a straight line of longest jumps:
 * the walk from each end to a boost star, the gaps between the next ones, and the fuel. */
#include <stdlib.h>

#include "bound/boost_gaps.h"
#include "bound/lower_bound.h"
#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"

enum { BOUND_WORK = 200000, FRINGE_WORK = 150000, FARTHEST_LOOK_LY = 4096 };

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
    double steps[2]; /* The jumps at its start, and at its end, that no boost star helps with. */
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
    const double first_steps = whole(first_walk_ly / step_ly);
    const double last_steps = whole(last_walk_ly / step_ly);
    const double steps = fmin(whole(distance_ly / step_ly), first_steps + last_steps);

    return (struct toll){steps + whole((distance_ly - steps * step_ly) / leap_ly),
                         walk_ly / step_factor + (distance_ly - walk_ly) / factor,
                         {first_steps, last_steps}};
}

static double jumps_by_fringes(const struct jc_search *search, const struct jc_site *from,
                               const struct jc_site *to, struct toll toll)
{
    const struct jc_rules *rules = search->rules;
    const double factor = fmax(rules->factors[rules->injection], rules->factors[rules->star_boost]);
    const struct jc_stride plain = jc_tankful_stride(rules);
    uint32_t jumps = (uint32_t)fmin(toll.jumps, JC_JUMPS_MAX);

    for (unsigned end = 0; end < 2; end++) {
        const struct jc_fringe fringe = {
            from, to, end == 1, toll.steps[!end], {factor * plain.ly, factor * plain.excess_ly}};
        struct jc_trial trial = jc_trial_start(search, FRINGE_WORK / rules->last_stop);

        jumps = jc_fringe_least_jumps(&trial, &fringe, jumps);
    }
    return jumps;
}

static struct toll toll_of(struct jc_trial *trial, const struct jc_site *from,
                           const struct jc_site *to)
{
    const struct jc_rules *rules = trial->rules;
    const bool has_gates = rules->request->gate_count > 0;
    struct toll toll = has_gates ? toll_by_gates(trial, from, to) : toll_by_drive(trial, from, to);

    toll.jumps = fmax(1, toll.jumps);
    if (rules->request->effort == JC_EFFORT_THOROUGH && !has_gates &&
        rules->star_boost != JC_BOOST_NONE)
        toll.jumps = jumps_by_fringes(trial->search, from, to, toll);
    return toll;
}

uint32_t jc_search_lower_bound(const struct jc_search *search)
{
    struct jc_rules rules;
    const struct jc_search lenient = {search->view, &rules, search->watch, search->err};
    struct jc_trial trial = jc_trial_start(&lenient, BOUND_WORK);
    double jumps = 0, plain_ly = 0;

    jc_rules_init(&rules, search->rules->request, JC_FEWEST_JUMPS,
                  JC_USE_RESERVE | JC_USE_INJECTIONS);
    for (size_t leg = 0; leg < rules.last_stop; leg++) {
        const struct jc_site *from = jc_leg_start(&rules, leg), *to = &rules.stops[leg + 1];

        if (from->id64 == to->id64)
            continue;

        const struct toll toll = toll_of(&trial, from, to);

        jumps += toll.jumps;
        plain_ly += toll.plain_ly;
    }
    return (uint32_t)fmin(fmax(jumps, jc_tankful_least_jumps(&rules, plain_ly)), JC_JUMPS_MAX);
}
