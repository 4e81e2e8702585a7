#include "plan/plot.h"

#include "plan/describe.h"
#include "plan/gate_stops.h"
#include "plan/legs.h"
#include "plan/refuel_stops.h"
#include "search/named.h"

/* The objective `fuel` may take this many times the fewest jumps. */
static const double THRIFTY_JUMPS = 1.25;

static void polish(const struct jc_search *search, struct jc_path *path)
{
    const struct jc_plot_limits *limits = search->watch->limits;
    struct jc_task task = jc_task_start(search->view, limits, limits->memory_bytes);

    jc_polish(&task, search->rules, &(struct jc_arrival){.path = *path});
}

/* Nothing beats one plain jump, and to see that takes no look at the stars around. */
static bool find_one_jump(const struct jc_rules *rules, struct jc_path *path)
{
    struct jc_flight flight;

    if (rules->last_stop == 1 && rules->start.id64 != rules->stops[1].id64 &&
        rules->objective == JC_FEWEST_JUMPS && rules->request->charge == JC_BOOST_NONE &&
        rules->request->gate_count == 0 &&
        JC_ARRAY_PUSH(path, (struct jc_step){.site = rules->start}) &&
        JC_ARRAY_PUSH(path, (struct jc_step){.site = rules->stops[1]}) &&
        jc_path_fly(rules, path, &flight))
        return true;
    jc_path_release(path);
    return false;
}

static enum jc_status find_by_beam(const struct jc_search *search, struct jc_path *path,
                                   bool *cut_short)
{
    if (find_one_jump(search->rules, path))
        return JC_OK;
    if (jc_search_is_cut_off(search))
        return JC_E_NO_ROUTE;
    JC_TRY(jc_shortcut_find(search, path, cut_short));
    return path->count > 0 ? jc_search_improve(search, path) : jc_search_fallback(search, path);
}

/* Sets the route's cut_short, and its lower_bound to what the search itself has proved. */
static enum jc_status find(const struct jc_search *search, struct jc_path *path,
                           struct jc_route *route)
{
    const enum jc_algorithm algorithm = search->rules->request->algorithm;

    JC_TRY(algorithm == JC_ALGORITHM_AUTO || algorithm == JC_ALGORITHM_EXACT
               ? find_by_beam(search, path, &route->cut_short)
               : jc_search_named(search, path, route));
    if (algorithm == JC_ALGORITHM_EXACT)
        JC_TRY(jc_search_exact(search, path, route));
    route->cut_short |= search->watch->expired || search->watch->cancelled;
    polish(search, path);
    return JC_OK;
}

/* Stores the leeways that could help this request, strictest first, and returns how many. */
static size_t list_leeways(const struct jc_request *request, unsigned leeways[3])
{
    const bool starts_low =
        request->fuel < request->ship.tank && request->reserve > 0 && request->ship.scoop_rate > 0;
    size_t count = 1;

    leeways[0] = 0;
    if (starts_low)
        leeways[count++] = JC_USE_RESERVE;
    if (request->injections[0] + request->injections[1] + request->injections[2] > 0) {
        leeways[count] = leeways[count - 1] | JC_USE_INJECTIONS;
        count++;
    }
    return count;
}

/* Leaves the rules as they were for the last try. */
static enum jc_status find_with_least_leeway(const struct jc_search *search,
                                             const struct jc_request *request,
                                             struct jc_rules *rules, struct jc_path *path,
                                             struct jc_route *route)
{
    const enum jc_objective objective =
        request->objective == JC_LEAST_FUEL ? JC_FEWEST_JUMPS : request->objective;
    unsigned leeways[3];
    const size_t count = list_leeways(request, leeways);
    enum jc_status status = JC_E_NO_ROUTE;

    for (size_t i = 0; i < count && (status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP); i++) {
        jc_rules_init(rules, request, objective, leeways[i]);
        status = find(search, path, route);
    }
    if (status == JC_E_NO_ROUTE)
        return jc_search_explain(search, route);
    if (status != JC_OK || objective == request->objective || !jc_ship_burns(&request->ship))
        return status;
    jc_rules_init(rules, request, JC_LEAST_FUEL, rules->leeway);
    rules->most_jumps = (uint32_t)fmin(THRIFTY_JUMPS * jc_path_jumps(path), JC_JUMPS_MAX);
    polish(search, path);
    JC_TRY(jc_journey_save_fuel(search, path, &route->cut_short));
    return jc_search_improve(search, path);
}

enum jc_status jc_plot(const struct jc_view *view, const struct jc_request *request,
                       const struct jc_plot_limits *limits, struct jc_route *route,
                       struct jc_error *err)
{
    struct jc_watch watch = jc_watch_start(limits);
    struct jc_rules rules;
    const struct jc_search search = {view, &rules, &watch, err};
    struct jc_path path = {0};

    *route = (struct jc_route){0};

    enum jc_status status = find_with_least_leeway(&search, request, &rules, &path, route);

    if (status == JC_OK) {
        const uint32_t bound = jc_path_jumps(&path) == 1 ? 1 : jc_search_lower_bound(&search);

        route->lower_bound = JC_MAX(route->lower_bound, bound);
        status = jc_logbook_write(&search, &path, route);
    }
    jc_path_release(&path);
    return status;
}
