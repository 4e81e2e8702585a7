#include "plan/plot.h"

#include "bound/lower_bound.h"
#include "plan/attempt.h"
#include "plan/crossover.h"
#include "plan/describe.h"
#include "plan/diagnose.h"
#include "plan/fallback.h"
#include "plan/legs.h"
#include "plan/refuel_stops.h"
#include "search/exact.h"
#include "search/path_tree.h"

/* With less time than this, `normal` may well not finish. */
static const double HURRIED_S = 2;

/* The objective `fuel` may take this many times the fewest jumps. */
static const double JUMPS_TO_SAVE_FUEL = 1.25;

static enum jc_status save_fuel(const struct jc_query *query, struct jc_path *path)
{
    JC_TRY(jc_place_refuels(query, path));
    JC_TRY(jc_legs_save_fuel(query, path));
    return jc_fallback_improve(query, path);
}

/* An earlier route has spent jumps on saving fuel, so it cannot say how few will do. */
static struct jc_attempt attempt_least_fuel(const struct jc_query *plot,
                                            const struct jc_request *request, enum jc_effort effort,
                                            const struct jc_attempt *earlier)
{
    const struct jc_attempt routeless = {JC_E_GAVE_UP, .ruled_out = earlier->ruled_out};
    struct jc_attempt made = jc_attempt(plot, request, effort, JC_FEWEST_JUMPS, &routeless);
    struct jc_rules rules;
    const struct jc_query query = jc_query_under(plot, &rules);

    if (made.status != JC_OK)
        return made;
    made.most_jumps = (uint32_t)fmin(JUMPS_TO_SAVE_FUEL * jc_path_jumps(&made.path), JC_JUMPS_MAX);
    jc_rules_init(&rules, request, JC_LEAST_FUEL, made.relaxed);
    rules.effort = effort;
    rules.most_jumps = made.most_jumps;
    made.status = save_fuel(&query, &made.path);
    return made;
}

/* Keeps the better in `best`, and leaves the query's rules as they were for that. A route that
 * needs less relaxed is better whatever it costs, and so is one within the jumps allowed. */
static void keep_better(const struct jc_query *query, struct jc_rules *rules,
                        const struct jc_request *request, struct jc_attempt *best,
                        struct jc_attempt next)
{
    const bool both_route = best->status == JC_OK && next.status == JC_OK;
    const bool are_alike = both_route && best->relaxed == next.relaxed;
    const uint32_t most_jumps = are_alike ? JC_MIN(best->most_jumps, next.most_jumps) : 0;

    if (best->status != JC_OK || !jc_is_verdict(next.status) ||
        (both_route && next.relaxed < best->relaxed) ||
        (are_alike && jc_path_jumps(&best->path) > most_jumps)) {
        jc_path_release(&best->path);
        *best = next;
        next.path = (struct jc_path){0};
    }
    best->ruled_out = next.ruled_out;
    jc_rules_init(rules, request, request->objective, best->relaxed);
    if (are_alike && next.path.count > 0 && jc_path_jumps(&next.path) <= most_jumps) {
        best->status = jc_place_refuels(query, &best->path);
        best->most_jumps = most_jumps;
        if (best->status == JC_OK)
            best->status = jc_place_refuels(query, &next.path);
        if (best->status == JC_OK)
            best->status = jc_cross_over(query, &best->path, &next.path);
    }
    jc_path_release(&next.path);
}

/* Going from the quickest leaves a route to give when the time is up. */
static enum jc_effort first_effort(const struct jc_query *query, const struct jc_request *request)
{
    const bool is_by_beam =
        request->algorithm == JC_ALGORITHM_AUTO ||
        (request->algorithm == JC_ALGORITHM_EXACT && jc_ship_burns(&request->ship));

    if (!is_by_beam)
        return request->effort;
    if (query->budget->limits->time_s < HURRIED_S || !jc_attempt_covers_quick(request))
        return JC_EFFORT_QUICK;
    return JC_MIN(request->effort, JC_EFFORT_NORMAL);
}

/* A narrower beam, or one for another objective, is at times luckier. So each effort begins as the
 * one below it does, `time` takes the route of the fewest jumps as a rival, and `fuel` both. */
static struct jc_attempt best_attempt(const struct jc_query *query, struct jc_rules *rules,
                                      const struct jc_request *request)
{
    const bool saves_fuel = request->objective == JC_LEAST_FUEL && jc_ship_burns(&request->ship);
    const bool tries_time = saves_fuel || request->objective == JC_LEAST_TIME;
    struct jc_attempt best = {.status = JC_E_GAVE_UP};

    for (enum jc_effort effort = first_effort(query, request); effort <= request->effort;
         effort++) {
        if (best.status == JC_OK || best.status == JC_E_GAVE_UP)
            keep_better(query, rules, request, &best,
                        saves_fuel ? attempt_least_fuel(query, request, effort, &best)
                                   : jc_attempt(query, request, effort, JC_FEWEST_JUMPS, &best));
        if (best.status == JC_OK && tries_time)
            keep_better(query, rules, request, &best,
                        jc_attempt(query, request, effort, JC_LEAST_TIME, &best));
    }
    return best;
}

static bool promises_proof(const struct jc_request *request)
{
    if (jc_ship_burns(&request->ship))
        return request->algorithm == JC_ALGORITHM_EXACT;
    return request->algorithm != JC_ALGORITHM_AUTO && request->algorithm != JC_ALGORITHM_GREEDY &&
           (request->algorithm != JC_ALGORITHM_ASTAR || request->greediness <= 1);
}

/* That a search of real stars may keep, to raise the bound. */
static size_t proof_stars(const struct jc_rules *rules)
{
    const struct jc_request *request = rules->request;

    if (request->algorithm == JC_ALGORITHM_EXACT)
        return jc_rules_are_stateless(rules) ? 0 : SIZE_MAX;
    return request->algorithm == JC_ALGORITHM_AUTO && request->effort == JC_EFFORT_THOROUGH
               ? JC_PROOF_STARS
               : 0;
}

/* The hops are settled, so this is the one place that knows of every limit they met. */
static void set_bound(const struct jc_query *query, const struct jc_attempt *best,
                      struct jc_route *route)
{
    const struct jc_budget *budget = query->budget;
    const uint32_t jumps = jc_path_jumps(&best->path);
    const size_t stars = proof_stars(query->rules);
    uint32_t proved = best->proved;

    if (stars > 0 && jumps > 1 && proved < jumps)
        proved = jc_exact_bound(query, &best->path, stars);
    route->cut_short =
        budget->expired || budget->cancelled || (budget->out_of_room && proved < jumps);

    const uint32_t bound = jumps == 1 ? 1 : stars > 0 ? 0 : jc_lower_bound(query, NULL);

    route->lower_bound = JC_MAX(proved, bound);
    route->unproved = promises_proof(query->rules->request) && !route->cut_short &&
                      !jc_rules_are_stateless(query->rules) && route->lower_bound < jumps;
    assert(route->lower_bound <= jumps);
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
    struct jc_attempt best = best_attempt(&query, &rules, request);

    *route = (struct jc_route){0};
    if (best.status == JC_OK)
        set_bound(&query, &best, route);
    return conclude(&query, best.status, &best.path, route);
}

enum jc_status jc_plot_trial(const struct jc_query *larger, const struct jc_request *request,
                             struct jc_route *route)
{
    struct jc_rules rules = {0};
    const struct jc_query query = jc_query_under(larger, &rules);
    struct jc_attempt best = best_attempt(&query, &rules, request);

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
