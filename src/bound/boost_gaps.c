#include "bound/boost_gaps.h"

#include <stdlib.h>

#include "bound/relaxed_fuel.h"
#include "graph/slices.h"

enum { SWEEP_WORK = 16 };

/* The origin, or a boost star. Ordinary jumps widen the ripple around it with every layer. */
struct ripple {
    struct jc_point at;
    uint32_t jumps;
    uint8_t boost;
};

struct flood {
    struct jc_trial *trial;
    const struct jc_fringe *fringe;
    const struct jc_site *target;
    double reach_ly[JC_BOOSTS];
    uint32_t most_jumps;

    JC_ARRAY(struct ripple) ripples;
    struct jc_hash_map seen;
};

static double leap_ly(const struct flood *flood)
{
    return flood->reach_ly[flood->trial->rules->star_boost];
}

/* No boost star that is so many jumps from the target is farther from it. */
static double farthest_ly(const struct flood *flood, uint32_t jumps)
{
    const struct jc_fringe *fringe = flood->fringe;
    const double steps = fmin(jumps, fringe->far_steps), leaps = jumps - steps;
    const double head_start_ly =
        fringe->backward ? fmax(0, flood->reach_ly[fringe->from->boost] - leap_ly(flood)) : 0;

    return head_start_ly + steps * flood->reach_ly[JC_BOOST_NONE] +
           fmin(leaps * leap_ly(flood), leaps * fringe->mean.ly + fringe->mean.excess_ly);
}

/* How far the ripple has spread by that layer, towards a system with that boost. */
static double spread_ly(const struct flood *flood, struct ripple ripple, uint32_t jumps,
                        enum jc_boost boost)
{
    return flood->reach_ly[flood->fringe->backward ? boost : ripple.boost] +
           (jumps - ripple.jumps - 1) * flood->reach_ly[JC_BOOST_NONE] + 1e-6;
}

/* Adds the boost stars that the ripple reaches in that layer, and that can still be in time. False
 * once it can reach none, since it spreads no faster than the time runs out. */
static bool spread(struct flood *flood, struct ripple ripple, uint32_t jumps)
{
    struct jc_trial *trial = flood->trial;
    const struct jc_sphere sphere = {ripple.at,
                                     spread_ly(flood, ripple, jumps, trial->rules->star_boost)};
    const double rest_ly = farthest_ly(flood, flood->most_jumps - jumps);
    struct jc_sweep sweep;
    struct jc_site site;

    if (jc_distance_ly(ripple.at, flood->target->at) > sphere.radius_ly + rest_ly)
        return false;

    const struct jc_lens lens = jc_lens_towards(sphere, flood->target->at, rest_ly);

    jc_sweep_start(&sweep, &trial->task, JC_TABLE_HIGHWAY, &lens);
    while (jc_sweep_next(&sweep) && jc_trial_spend(trial, 1)) {
        if (jc_hash_map_get(&flood->seen, jc_run_id64(&sweep.scan.run, sweep.slot)) != 0 ||
            !jc_sweep_admit(&sweep, trial->rules, &site) || site.boost == JC_BOOST_NONE ||
            jc_distance_ly(ripple.at, site.at) > spread_ly(flood, ripple, jumps, site.boost))
            continue;

        uint32_t *seen = jc_hash_map_at(&trial->task, &flood->seen, site.id64);

        if (seen != NULL)
            *seen = JC_TASK_PUSH(&trial->task, &flood->ripples,
                                 ((struct ripple){site.at, jumps, site.boost}));
    }
    return true;
}

/* True if every ripple dies before one reaches the target. */
static bool dies_out(struct flood *flood, const struct jc_site *origin)
{
    const struct jc_site *target = flood->target;
    size_t first_alive = 0;

    flood->ripples.count = 0;
    jc_hash_map_release(&flood->trial->task, &flood->seen);
    (void)JC_TASK_PUSH(&flood->trial->task, &flood->ripples,
                       ((struct ripple){origin->at, 0, origin->boost}));
    for (uint32_t jumps = 1; jumps <= flood->most_jumps && first_alive < flood->ripples.count;
         jumps++) {
        for (size_t i = first_alive, end = flood->ripples.count; i < end; i++) {
            const struct ripple ripple = flood->ripples.items[i];

            if (!jc_trial_spend(flood->trial, SWEEP_WORK) ||
                jc_distance_ly(ripple.at, target->at) <=
                    spread_ly(flood, ripple, flood->most_jumps, target->boost))
                return false;
            if (!spread(flood, ripple, jumps))
                flood->ripples.items[i] = flood->ripples.items[first_alive++];
        }
    }
    return jc_trial_goes_on(flood->trial);
}

uint32_t jc_fringe_least_jumps(struct jc_trial *trial, const struct jc_fringe *fringe,
                               uint32_t jumps)
{
    struct flood flood = {trial, fringe, fringe->backward ? fringe->from : fringe->to,
                          .most_jumps = jumps};

    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        flood.reach_ly[boost] = jc_ration_reach_ly(trial->rules, boost);
    if (fringe->mean.ly <= flood.reach_ly[JC_BOOST_NONE])
        return jumps;
    while (flood.most_jumps < JC_JUMPS_MAX &&
           dies_out(&flood, fringe->backward ? fringe->to : fringe->from))
        flood.most_jumps++;
    free(flood.ripples.items);
    free(flood.seen.entries);
    return flood.most_jumps;
}
