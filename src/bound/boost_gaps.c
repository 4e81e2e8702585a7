#include "bound/boost_gaps.h"

#include "bound/relaxed_fuel.h"
#include "graph/neighbours.h"

enum { SCAN_WORK = 16 };

/* The origin, or a boost star. Plain jumps widen the sphere around it with every layer. */
struct source {
    struct jc_point at;
    uint32_t jumps;
    uint8_t boost;
};

struct search {
    struct jc_task *task;
    const struct jc_boost_gaps *leg;
    const struct jc_node *target;
    double reach_ly[JC_BOOSTS];
    uint32_t most_jumps;

    JC_ARRAY(struct source) sources;
    struct jc_hash_map seen;
};

/* No boost star that is so many jumps from the target is farther from it. */
static double farthest_ly(const struct search *search, uint32_t jumps)
{
    const struct jc_boost_gaps *leg = search->leg;
    const double boosted_ly = search->reach_ly[search->task->rules->star_boost];
    const double plain = fmin(jumps, leg->far_plain_jumps), boosted = jumps - plain;
    const double head_start_ly =
        leg->backward ? fmax(0, search->reach_ly[leg->from->boost] - boosted_ly) : 0;

    return head_start_ly + plain * search->reach_ly[JC_BOOST_NONE] +
           fmin(boosted * boosted_ly, boosted * leg->stride.ly + leg->stride.excess_ly);
}

/* Of the source's sphere in that layer, towards a system with that boost. */
static double radius_ly(const struct search *search, struct source source, uint32_t jumps,
                        enum jc_boost boost)
{
    return search->reach_ly[search->leg->backward ? boost : source.boost] +
           (jumps - source.jumps - 1) * search->reach_ly[JC_BOOST_NONE] + JC_SLACK_LY;
}

/* Adds the boost stars that the source reaches in that layer, and that can still be in time. False
 * once it can reach none, since it spreads no faster than the time runs out. */
static bool spread(struct search *search, struct source source, uint32_t jumps)
{
    struct jc_task *task = search->task;
    const struct jc_sphere sphere = {source.at,
                                     radius_ly(search, source, jumps, task->rules->star_boost)};
    const double rest_ly = farthest_ly(search, search->most_jumps - jumps);
    struct jc_neighbours near;
    struct jc_node node;

    if (jc_distance_ly(source.at, search->target->at) > sphere.radius_ly + rest_ly)
        return false;
    jc_neighbours_in_cap(&near, task, JC_TABLE_HIGHWAY,
                         jc_cap_towards(sphere, search->target->at, rest_ly));
    while (jc_neighbours_next(&near) && jc_task_spend(task, 1)) {
        if (jc_hash_map_get(&search->seen, jc_neighbour_id64(&near)) != 0 ||
            !jc_neighbour_admit(&near, &node) || node.boost == JC_BOOST_NONE ||
            jc_distance_ly(source.at, node.at) > radius_ly(search, source, jumps, node.boost))
            continue;

        uint32_t *seen = jc_hash_map_at(task, &search->seen, node.id64);

        if (seen != NULL)
            *seen =
                JC_TASK_PUSH(task, &search->sources, ((struct source){node.at, jumps, node.boost}));
    }
    return true;
}

/* True if every source is spent before one reaches the target. */
static bool dies_out(struct search *search, const struct jc_node *origin)
{
    const struct jc_node *target = search->target;
    size_t first_alive = 0;

    search->sources.count = 0;
    jc_hash_map_clear(search->task, &search->seen);
    (void)JC_TASK_PUSH(search->task, &search->sources,
                       ((struct source){origin->at, 0, origin->boost}));
    for (uint32_t jumps = 1; jumps <= search->most_jumps && first_alive < search->sources.count;
         jumps++) {
        for (size_t i = first_alive, end = search->sources.count; i < end; i++) {
            const struct source source = search->sources.items[i];

            if (!jc_task_spend(search->task, SCAN_WORK) ||
                jc_distance_ly(source.at, target->at) <=
                    radius_ly(search, source, search->most_jumps, target->boost))
                return false;
            if (!spread(search, source, jumps))
                search->sources.items[i] = search->sources.items[first_alive++];
        }
    }
    return jc_task_goes_on(search->task);
}

uint32_t jc_boost_gaps_jumps(struct jc_task *task, const struct jc_boost_gaps *leg, uint32_t jumps)
{
    struct search search = {task, leg, leg->backward ? leg->from : leg->to, .most_jumps = jumps};

    assert(task->rules->request->gate_count == 0);
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        search.reach_ly[boost] = jc_relaxed_reach_ly(task->rules, boost);
    while (leg->stride.ly > search.reach_ly[JC_BOOST_NONE] && search.most_jumps < JC_JUMPS_MAX &&
           dies_out(&search, leg->backward ? leg->to : leg->from))
        search.most_jumps++;
    return search.most_jumps;
}
