#include "bound/lower_bound.h"

#include "bound/boost_gaps.h"
#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"

enum { FIRST_LOOK_LY = 64, FARTHEST_LOOK_LY = 4096 };

static double whole(double jumps)
{
    return fmax(0, jc_whole_jumps(jumps));
}

/* No boost star that the rules admit is nearer to the node. */
static double to_boost_star_ly(struct jc_task *task, const struct jc_node *node, double most_ly)
{
    double empty_ly = 0;

    while (node->boost == JC_BOOST_NONE && empty_ly < fmin(most_ly, FARTHEST_LOOK_LY)) {
        const double radius_ly = fmax(FIRST_LOOK_LY, 2 * empty_ly);
        double nearest_ly = radius_ly;
        struct jc_neighbours near;
        struct jc_node other;

        jc_neighbours_in_cap(&near, task, JC_TABLE_HIGHWAY, jc_cap_sphere(node->at, radius_ly));
        while (jc_neighbours_next(&near) && jc_task_spend(task, 1)) {
            const double ly = jc_distance_ly(node->at, jc_neighbour_at(&near));

            if (ly < nearest_ly && jc_neighbour_admit(&near, &other) &&
                other.boost != JC_BOOST_NONE)
                nearest_ly = ly;
        }
        if (!jc_task_goes_on(task))
            break;
        if (nearest_ly < radius_ly)
            return nearest_ly;
        empty_ly = radius_ly;
    }
    return empty_ly;
}

/* What a leg takes at the least. */
struct leg_bound {
    double jumps;
    double unboosted_ly;   /* Its distance, with each jump divided by its boost. */
    double plain_jumps[2]; /* Those at its start, and at its end, that no boost star helps with. */
};

static struct leg_bound by_gates(struct jc_task *task, const struct jc_node *from,
                                 const struct jc_node *to)
{
    const struct jc_line line = jc_line_to(task, to, task->rules->longest_ly, false);
    const double reach_ly = jc_relaxed_reach_ly(task->rules, from->boost);

    return (struct leg_bound){
        .jumps = jc_task_goes_on(task) ? whole(jc_line_jumps(&line, from, reach_ly)) : 0};
}

static struct leg_bound by_drive(struct jc_task *task, const struct jc_node *from,
                                 const struct jc_node *to)
{
    const struct jc_rules *rules = task->rules;
    const double plain_factor = jc_rules_best_factor(rules, JC_BOOST_NONE);
    const double factor = jc_rules_best_factor(rules, rules->star_boost);
    const double plain_ly = fmax(JC_LEAST_REACH_LY, jc_relaxed_reach_ly(rules, JC_BOOST_NONE));
    const double boosted_ly =
        fmax(JC_LEAST_REACH_LY, jc_relaxed_reach_ly(rules, rules->star_boost));

    /* A charge from elsewhere may outdo every star that the request allows. */
    const double head_start_ly = fmax(0, jc_relaxed_reach_ly(rules, from->boost) - boosted_ly);
    const double distance_ly = fmax(0, jc_distance_ly(from->at, to->at) - head_start_ly);
    double first_ly = 0, last_ly = 0;

    if (factor > plain_factor) {
        first_ly = to_boost_star_ly(task, from, distance_ly);
        last_ly = to_boost_star_ly(task, to, distance_ly);
        if (from->boost != JC_BOOST_NONE)
            last_ly = fmin(last_ly, distance_ly);
        last_ly = fmax(0, last_ly - boosted_ly);
    }

    const double ends_ly = fmin(distance_ly, first_ly + last_ly);
    const double first = whole(first_ly / plain_ly), last = whole(last_ly / plain_ly);
    const double plain = fmin(whole(distance_ly / plain_ly), first + last);

    return (struct leg_bound){plain + whole((distance_ly - plain * plain_ly) / boosted_ly),
                              ends_ly / plain_factor + (distance_ly - ends_ly) / factor,
                              {first, last}};
}

static double by_boost_gaps(const struct jc_query *query, const struct jc_node *from,
                            const struct jc_node *to, struct leg_bound bound)
{
    const struct jc_rules *rules = query->rules;
    const double factor = jc_rules_best_factor(rules, rules->star_boost);
    const struct jc_stride plain = jc_fuel_range_stride(rules);
    uint32_t jumps = (uint32_t)fmin(bound.jumps, JC_JUMPS_MAX);

    for (unsigned end = 0; end < 2; end++) {
        const struct jc_boost_gaps leg = {from,
                                          to,
                                          end == 1,
                                          bound.plain_jumps[!end],
                                          {factor * plain.ly, factor * plain.excess_ly}};
        struct jc_task task = jc_task_start(query, JC_BOOST_GAPS_WORK / rules->last_stop);

        jumps = jc_boost_gaps_jumps(&task, &leg, jumps);
        jc_task_end(&task);
    }
    return jumps;
}

static struct leg_bound bound_leg(struct jc_task *task, const struct jc_node *from,
                                  const struct jc_node *to)
{
    const struct jc_rules *rules = task->rules;
    const bool has_gates = rules->request->gate_count > 0;

    if (from->id64 == to->id64)
        return (struct leg_bound){0};

    struct leg_bound bound = (has_gates ? by_gates : by_drive)(task, from, to);

    bound.jumps = fmax(1, bound.jumps);
    if (rules->effort == JC_EFFORT_THOROUGH && !has_gates && rules->star_boost != JC_BOOST_NONE)
        bound.jumps = by_boost_gaps(task->query, from, to, bound);
    return bound;
}

uint32_t jc_lower_bound(const struct jc_query *query, uint32_t *legs)
{
    struct jc_rules rules = {0};
    const struct jc_query loosest = jc_query_under(query, &rules);
    struct jc_task task = jc_task_start(&loosest, JC_BOUND_WORK);
    double jumps = 0, unboosted_ly = 0;

    jc_rules_init_loosest(&rules, query->rules->request);
    for (size_t leg = 0; leg < rules.last_stop; leg++) {
        const struct jc_node *from = jc_leg_start(&rules, leg), *to = &rules.stops[leg + 1];
        const struct leg_bound bound = bound_leg(&task, from, to);

        if (legs != NULL)
            legs[leg] = (uint32_t)fmin(bound.jumps, JC_JUMPS_MAX);
        jumps += bound.jumps;
        unboosted_ly += bound.unboosted_ly;
    }
    jc_task_end(&task);
    return (uint32_t)fmin(fmax(jumps, jc_fuel_range_jumps(&rules, unboosted_ly)), JC_JUMPS_MAX);
}

static double jumps_between(const struct jc_request *request, size_t a, size_t b, double reach_ly)
{
    if (request->stops[a].id64 == request->stops[b].id64)
        return 0;
    if (request->gate_count > 0)
        return 1;
    return fmax(1, whole(jc_distance_ly(request->stops[a].at, request->stops[b].at) / reach_ly));
}

/* Prim's algorithm. */
uint32_t jc_lower_bound_in_any_order(const struct jc_request *request)
{
    struct jc_rules rules;
    double to_tree[JC_STOPS_MAX], jumps = 0;
    bool is_in_tree[JC_STOPS_MAX] = {false};

    jc_rules_init_loosest(&rules, request);

    const double reach_ly =
        fmax(JC_LEAST_REACH_LY, fmax(jc_relaxed_reach_ly(&rules, rules.star_boost),
                                     jc_relaxed_reach_ly(&rules, rules.start.boost)));

    for (size_t stop = 0; stop < request->stop_count; stop++)
        to_tree[stop] = INFINITY;
    for (size_t added = 1, newest = 0; added < request->stop_count; added++) {
        size_t nearest = 0;

        is_in_tree[newest] = true;
        for (size_t stop = 1; stop < request->stop_count; stop++) {
            if (is_in_tree[stop])
                continue;
            to_tree[stop] = fmin(to_tree[stop], jumps_between(request, newest, stop, reach_ly));
            if (nearest == 0 || to_tree[stop] < to_tree[nearest])
                nearest = stop;
        }
        jumps += to_tree[nearest];
        newest = nearest;
    }
    return (uint32_t)fmin(jumps, JC_JUMPS_MAX);
}
