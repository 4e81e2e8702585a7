#include "plan/plot.h"

#include "bound/lower_bound.h"
#include "bound/reachability.h"
#include "bound/relaxed_fuel.h"
#include "plan/describe.h"
#include "plan/diagnose.h"
#include "plan/fallback.h"
#include "plan/gate_stops.h"
#include "plan/legs.h"
#include "plan/refuel_stops.h"
#include "plan/replan.h"
#include "search/exact.h"
#include "search/named.h"
#include "search/path_tree.h"

/* The objective `fuel` may take this many times the fewest jumps. */
static const double JUMPS_TO_SAVE_FUEL = 1.25;

/* With less time than this, `normal` may well not finish. */
static const double HURRIED_S = 2;

/* Nothing beats one plain jump, and to see that takes no look at the stars around. */
static bool find_one_jump(const struct jc_rules *rules, struct jc_path *path)
{
    if (rules->last_stop == 1 && rules->start.id64 != rules->stops[1].id64 &&
        rules->costs.counts_jumps && !jc_starts_charged(rules) && rules->request->gate_count == 0 &&
        JC_ARRAY_PUSH(path, (struct jc_step){.node = rules->start}) &&
        JC_ARRAY_PUSH(path, (struct jc_step){.node = rules->stops[1]}) &&
        isfinite(jc_path_cost(rules, path)))
        return true;
    jc_path_release(path);
    return false;
}

/* Most brief requests have no route, so for them a longer proof is worth trying before the beams.
 */
static bool is_ruled_out_at_once(const struct jc_query *query)
{
    return jc_relaxed_runs_dry(query->rules) || jc_has_island_stop(query) ||
           (query->rules->request->is_brief &&
            jc_reachability(query, JC_FIRST_WORK, NULL) == JC_E_NO_ROUTE);
}

static enum jc_status find_by_beam(const struct jc_query *query, struct jc_path *path)
{
    struct jc_path partial = {0};

    if (find_one_jump(query->rules, path))
        return JC_OK;
    if (is_ruled_out_at_once(query))
        return JC_E_NO_ROUTE;

    enum jc_status status = jc_gate_stops_find(query, path, &partial);

    if (status == JC_OK && path->count == 0) {
        status = jc_fallback_find(query, path);
        if (status == JC_OK)
            status = jc_replan_by_beams(query, &partial, path);
    }
    jc_path_release(&partial);
    JC_TRY(status);
    if (query->rules->request->effort != JC_EFFORT_QUICK)
        JC_TRY(jc_replan_detours(query, path));
    return jc_fallback_improve(query, path);
}

/* Sets *proved to the jumps that the search itself has proved, if any. */
static enum jc_status find(const struct jc_query *query, struct jc_path *path, uint32_t *proved)
{
    const enum jc_algorithm algorithm = query->rules->request->algorithm;

    JC_TRY(algorithm == JC_ALGORITHM_AUTO || algorithm == JC_ALGORITHM_EXACT
               ? find_by_beam(query, path)
               : jc_named_search(query, path, proved));
    if (algorithm == JC_ALGORITHM_EXACT && jc_rules_are_stateless(query->rules))
        JC_TRY(jc_exact(query, path, proved));
    return jc_place_refuels(query, path);
}

/* Tries the relaxations that could help, strictest first, and leaves the rules of the last. */
static enum jc_status find_least_relaxed(const struct jc_query *query, struct jc_rules *rules,
                                         const struct jc_request *request, struct jc_path *path,
                                         uint32_t *proved)
{
    const enum jc_objective objective =
        request->objective == JC_LEAST_FUEL ? JC_FEWEST_JUMPS : request->objective;
    const unsigned open = jc_flown_relaxations(request);
    const unsigned tries[] = {0, open & JC_USE_RESERVE, open};
    enum jc_status status = JC_E_NO_ROUTE;

    for (size_t i = 0; i < JC_COUNT(tries) && status != JC_OK && jc_is_verdict(status); i++) {
        if (i > 0 && tries[i] == tries[i - 1])
            continue;
        jc_rules_init(rules, request, objective, tries[i]);
        status = find(query, path, proved);
    }
    return status;
}

static enum jc_status save_fuel(const struct jc_query *query, struct jc_rules *rules,
                                struct jc_path *path)
{
    jc_rules_init(rules, rules->request, JC_LEAST_FUEL, rules->relaxed);
    rules->most_jumps = (uint32_t)fmin(JUMPS_TO_SAVE_FUEL * jc_path_jumps(path), JC_JUMPS_MAX);
    JC_TRY(jc_place_refuels(query, path));
    JC_TRY(jc_legs_save_fuel(query, path));
    return jc_fallback_improve(query, path);
}

/* What one effort and objective come to. */
struct attempt {
    enum jc_status status;
    struct jc_path path;
    uint32_t proved;
    unsigned relaxed;
    uint32_t most_jumps;
};

static struct attempt attempt(const struct jc_query *plot, struct jc_request request,
                              enum jc_effort effort, enum jc_objective objective)
{
    struct jc_rules rules = {0};
    const struct jc_query query = jc_query_under(plot, &rules);
    struct attempt made = {0};

    request.effort = effort;
    request.objective = objective;
    made.status = find_least_relaxed(&query, &rules, &request, &made.path, &made.proved);
    if (made.status == JC_OK && objective == JC_LEAST_FUEL && jc_ship_burns(&request.ship))
        made.status = save_fuel(&query, &rules, &made.path);
    made.relaxed = rules.relaxed;
    made.most_jumps = rules.most_jumps;
    return made;
}

/* Keeps the better in `best`, and leaves the query's rules as they were for that. A route that
 * needs less relaxed is better whatever it costs. */
static void keep_better(const struct jc_query *query, struct jc_rules *rules,
                        const struct jc_request *request, struct attempt *best, struct attempt next)
{
    const bool both_route = best->status == JC_OK && next.status == JC_OK;
    const bool are_rivals = both_route && best->relaxed == next.relaxed &&
                            jc_path_jumps(&best->path) <= next.most_jumps;

    if (!are_rivals && (best->status != JC_OK || !jc_is_verdict(next.status) ||
                        (both_route && next.relaxed <= best->relaxed))) {
        jc_path_release(&best->path);
        *best = next;
        next.path = (struct jc_path){0};
    }
    jc_rules_init(rules, request, request->objective, best->relaxed);
    if (are_rivals) {
        best->status = jc_place_refuels(query, &best->path);
        jc_path_keep_cheaper(rules, &best->path, &next.path);
    }
    jc_path_release(&next.path);
}

/* A wider beam, or one for another objective, is at times luckier. So `thorough` takes the routes
 * of the lesser efforts as rivals, and `time` that of the fewest jumps. Going from the quickest
 * also leaves a route to give when the time is up. */
static struct attempt best_attempt(const struct jc_query *query, struct jc_rules *rules,
                                   const struct jc_request *request)
{
    const bool is_auto = request->algorithm == JC_ALGORITHM_AUTO;
    const bool climbs = is_auto && (request->effort == JC_EFFORT_THOROUGH ||
                                    query->budget->limits->time_s < HURRIED_S);
    struct attempt best = {.status = JC_E_GAVE_UP};

    for (enum jc_effort effort = climbs ? JC_EFFORT_QUICK : request->effort;
         effort <= request->effort && (best.status == JC_OK || best.status == JC_E_GAVE_UP);
         effort++) {
        if (request->objective == JC_LEAST_TIME)
            keep_better(query, rules, request, &best,
                        attempt(query, *request, effort, JC_FEWEST_JUMPS));
        if (best.status == JC_OK || best.status == JC_E_GAVE_UP)
            keep_better(query, rules, request, &best,
                        attempt(query, *request, effort, request->objective));
    }
    return best;
}

static bool promises_proof(const struct jc_request *request)
{
    return !jc_ship_burns(&request->ship) && request->algorithm != JC_ALGORITHM_AUTO &&
           request->algorithm != JC_ALGORITHM_GREEDY &&
           (request->algorithm != JC_ALGORITHM_ASTAR || request->greediness <= 1);
}

/* Turns what a search came to into a route or a refusal, and releases the path. */
static enum jc_status conclude(const struct jc_query *query, enum jc_status status,
                               struct jc_path *path, struct jc_route *route)
{
    if (status == JC_OK)
        status = jc_describe_route(query, path, route);
    jc_path_release(path);
    if (status == JC_E_NO_ROUTE && !query->rules->request->is_brief)
        return jc_diagnose(query, route);
    return status;
}

enum jc_status jc_plot(const struct jc_view *view, const struct jc_request *request,
                       const struct jc_plot_limits *limits, struct jc_route *route,
                       struct jc_error *err)
{
    struct jc_budget budget = jc_budget_start(limits);
    struct jc_rules rules;
    const struct jc_query query = {view, &rules, &budget, err};
    struct attempt best = best_attempt(&query, &rules, request);

    *route = (struct jc_route){0};
    if (best.status == JC_OK) {
        const uint32_t jumps = jc_path_jumps(&best.path), proved = best.proved;

        /* The hops are settled, so this is the one place that knows of every limit they met. */
        route->cut_short =
            budget.expired || budget.cancelled || (budget.out_of_room && proved < jumps);
        route->lower_bound = jumps == 1 ? 1 : jc_lower_bound(&query);
        route->lower_bound = JC_MAX(route->lower_bound, proved);
        route->unproved = promises_proof(request) && rules.injection != JC_BOOST_NONE &&
                          route->lower_bound < jumps;
        assert(route->lower_bound <= jumps);
    }
    return conclude(&query, best.status, &best.path, route);
}

enum jc_status jc_plot_trial(const struct jc_query *larger, const struct jc_request *request,
                             struct jc_route *route)
{
    struct jc_rules rules = {0};
    const struct jc_query query = jc_query_under(larger, &rules);
    struct attempt best = best_attempt(&query, &rules, request);

    *route = (struct jc_route){0};
    if (best.status == JC_OK)
        best.status = jc_describe_route(&query, &best.path, route);
    jc_path_release(&best.path);
    return best.status;
}

enum jc_status jc_plot_in_tree(const struct jc_view *view, const struct jc_tree *tree,
                               const struct jc_request *request,
                               const struct jc_plot_limits *limits, struct jc_route *route,
                               struct jc_error *err)
{
    struct jc_budget budget = jc_budget_start(limits);
    struct jc_rules rules;
    const struct jc_query query = {view, &rules, &budget, err};
    struct jc_path path = {0};

    *route = (struct jc_route){0};
    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, 0);
    return conclude(&query, jc_tree_follow(&query, tree, &path, &route->lower_bound), &path, route);
}
