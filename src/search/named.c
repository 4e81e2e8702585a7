#include "search/named.h"

#include <stdlib.h>

#include "bound/reachability.h"
#include "search/astar.h"
#include "search/bfs.h"

enum { REFUSAL_WORK = 1 << 20, SCOUTING_WORK = 1 << 23 };

/* One end of a bidirectional search, with its last layer by id64. */
struct end {
    struct jc_flood flood;
    struct jc_hash_map front;
};

static size_t front_size(const struct end *end)
{
    return end->flood.spots.count - end->flood.front;
}

/* Indexes that end's last layer. True if one of its spots is in the other's, which is then in
 * `meeting` by each end's number for it. */
static bool meet(struct end ends[2], unsigned side, uint32_t meeting[2])
{
    const struct jc_flood *flood = &ends[side].flood;
    struct jc_task *task = &flood->trial->task;

    jc_hash_map_release(task, &ends[side].front);
    for (size_t i = flood->front; i < flood->spots.count && jc_trial_spend(flood->trial, 1); i++) {
        const uint64_t id64 = flood->spots.items[i].id64;
        const uint32_t other = jc_hash_map_get(&ends[!side].front, id64);
        uint32_t *number = jc_hash_map_at(task, &ends[side].front, id64);

        if (other != 0) {
            meeting[side] = (uint32_t)i;
            meeting[!side] = other - 1;
            return true;
        }
        if (number != NULL)
            *number = (uint32_t)i + 1;
    }
    return false;
}

/* Dijkstra's algorithm from both ends, where every jump costs 1 and so a queue is a layer. It may
 * stop only when the two fronts' least costs add up to the best route found. A whole layer is
 * settled before the fronts are compared, so the first route found costs exactly that sum. */
static bool flood_both_ways(struct jc_trial *trial, const struct jc_site *from,
                            const struct jc_site *to, struct jc_path *path)
{
    struct end ends[2] = {{.flood = {.trial = trial}}, {.flood = {trial, .backward = true}}};
    uint32_t meeting[2] = {0};

    jc_flood_start(&ends[0].flood, from);
    jc_flood_start(&ends[1].flood, to);

    bool met = meet(ends, 1, meeting);

    /* The start goes first, as the other end knows nothing of a charge in the drive. */
    for (unsigned side = 0; !met && jc_flood_spread(&ends[side].flood);
         side = front_size(&ends[1]) < front_size(&ends[0]))
        met = meet(ends, side, meeting);
    for (unsigned side = 0; side < 2; side++) {
        if (met)
            jc_flood_trace(&ends[side].flood, meeting[side], path);
        jc_flood_release(&ends[side].flood);
        free(ends[side].front.entries);
    }
    return met;
}

/* With no fuel and no injections to carry over, each leg stands alone. */
static enum jc_status flood_legs(const struct jc_search *search, bool both_ways,
                                 struct jc_path *path, struct jc_route *route)
{
    const struct jc_rules *rules = search->rules;

    for (size_t leg = 0; leg < rules->last_stop; leg++) {
        const struct jc_site *from = jc_leg_start(rules, leg), *to = &rules->stops[leg + 1];
        struct jc_trial trial = jc_trial_start(search, JC_ENDLESS_WORK);

        jc_path_extend(&trial, path, from);
        JC_TRY(jc_trial_verdict(
            &trial, from->id64 == to->id64 ||
                        (both_ways ? flood_both_ways(&trial, from, to, path)
                                   : jc_flood_leg(&trial, NULL, NULL, from, to, path) > 0)));
    }
    if (path->count > JC_JUMPS_MAX + 1)
        return jc_fail(search->err, JC_E_GAVE_UP, "the route has over %d jumps", JC_JUMPS_MAX);
    route->lower_bound = (uint32_t)path->count - 1;
    return JC_OK;
}

static enum jc_status search_in_order(const struct jc_search *search, double greed, uint64_t work,
                                      struct jc_path *path, struct jc_route *route)
{
    struct jc_order order = {.greed = greed, .hasty = true, .most_work = work};

    JC_TRY(jc_best_first(search, &order, path));
    route->cut_short = !order.finished;
    if (order.finished && jc_is_plain(search->rules) && greed <= 1)
        route->lower_bound = (uint32_t)path->count - 1;
    return JC_OK;
}

/* With so little greed, A* gives the fewest jumps, and visits every system whose score is less.
 * Where those are many, a flood gets through them several times as fast as a heap; it only needs
 * some route to take its limit from. */
static enum jc_status search_modestly(const struct jc_search *search, double greed,
                                      struct jc_path *path, struct jc_route *route)
{
    enum jc_status status = search_in_order(search, greed, JC_FIRST_WORK, path, route);

    if (status == JC_E_GAVE_UP)
        status =
            search_in_order(search, jc_steady_greed(search->rules), SCOUTING_WORK, path, route);
    else if (!route->cut_short)
        return status;
    if (status == JC_E_GAVE_UP)
        return flood_legs(search, false, path, route);
    return status == JC_OK ? jc_search_exact(search, path, route) : status;
}

static enum jc_status search_by_name(const struct jc_search *search, struct jc_path *path,
                                     struct jc_route *route)
{
    const enum jc_algorithm algorithm = search->rules->request->algorithm;
    const double greed = algorithm == JC_ALGORITHM_GREEDY  ? JC_SHEER_GREED
                         : algorithm == JC_ALGORITHM_ASTAR ? search->rules->request->greediness
                                                           : 0;

    if (!jc_is_plain(search->rules) || greed > 1)
        return search_in_order(search, greed, JC_ENDLESS_WORK, path, route);
    if (greed > 0)
        return search_modestly(search, greed, path, route);
    return flood_legs(search, algorithm == JC_ALGORITHM_BIDIRECTIONAL, path, route);
}

enum jc_status jc_search_named(const struct jc_search *search, struct jc_path *path,
                               struct jc_route *route)
{
    enum jc_status status = jc_reach(search, REFUSAL_WORK, NULL);

    if (status == JC_OK || status == JC_E_GAVE_UP)
        status = search_by_name(search, path, route);
    if (status != JC_OK)
        jc_path_release(path);
    return status;
}
