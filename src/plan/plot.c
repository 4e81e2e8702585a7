#include "plan/plot.h"

#include "bound/lower_bound.h"
#include "plan/describe.h"
#include "plan/diagnose.h"
#include "plan/objectives.h"
#include "search/exact.h"
#include "search/path_tree.h"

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
    struct jc_attempt best = jc_best_attempt(&query, request, &rules);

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
    struct jc_attempt best = jc_best_attempt(&query, request, &rules);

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
