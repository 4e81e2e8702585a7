#include "plan/attempt.h"

#include "bound/leg_reach.h"
#include "bound/reachability.h"
#include "bound/relaxed_fuel.h"
#include "plan/crossover.h"
#include "plan/fallback.h"
#include "plan/gate_stops.h"
#include "plan/refuel_stops.h"
#include "plan/replan.h"
#include "plan/shortcuts.h"
#include "search/exact.h"
#include "search/named.h"
#include "search/one_tank.h"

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

/* Most brief requests have no route, so they get a longer proof before the beams. */
static bool is_ruled_out_at_once(const struct jc_query *query)
{
    return jc_relaxed_runs_dry(query->rules) || jc_has_island_stop(query) ||
           (query->rules->request->is_brief &&
            jc_reachability(query, JC_GLANCE_WORK, NULL) == JC_E_NO_ROUTE);
}

/* After the first beam has died, as far as `partial`. If another has found a path, this is only a
 * rival, and gets no more work than at `quick`. */
static enum jc_status fall_back(const struct jc_query *query, struct jc_path *partial,
                                struct jc_path *path)
{
    struct jc_rules rules = *query->rules;
    const struct jc_query lesser = jc_query_under(query, &rules);
    struct jc_path rival = {0};

    if (path->count > 0)
        rules.effort = JC_EFFORT_QUICK;

    enum jc_status status = jc_fallback_find(&lesser, &rival);

    rules.effort = JC_EFFORT_QUICK;
    if (status == JC_OK)
        status = jc_replan_by_beams(&lesser, partial, &rival);
    if (status == JC_OK)
        status = jc_take_shortcuts(query, &rival);

    /* Only now, so that more effort begins from what `quick` comes to. */
    if (status == JC_OK && path->count == 0 && query->rules->effort != JC_EFFORT_QUICK)
        status = jc_replan_by_beams(query, NULL, &rival);
    if (status == JC_OK)
        status = jc_cross_over(query, path, &rival);
    jc_path_release(&rival);
    return path->count > 0 && jc_is_verdict(status) ? JC_OK : status;
}

/* With a route known already, the beams either better it or leave the path empty. */
static enum jc_status search(const struct jc_query *query, bool is_known, struct jc_path *path)
{
    struct jc_path partial = {0};
    enum jc_status status = jc_gate_stops_find(query, path, &partial);

    if (status == JC_OK && !is_known && (path->count == 0 || partial.count > 0))
        status = fall_back(query, &partial, path);
    jc_path_release(&partial);
    if (status != JC_OK || path->count == 0 || query->rules->effort == JC_EFFORT_QUICK)
        return status;
    return jc_replan_detours(query, path);
}

/* The same searches, but the fallback first, since it is quicker where it succeeds. The beam still
 * leads where the fallback would squander injections, or a tank that cannot be filled. */
static enum jc_status search_any(const struct jc_query *query, struct jc_path *path)
{
    const struct jc_rules *rules = query->rules;
    const bool must_save = rules->injection != JC_BOOST_NONE || jc_is_on_one_tank(rules);
    enum jc_status status = must_save ? JC_E_GAVE_UP : jc_fallback_find(query, path);

    if (status != JC_E_GAVE_UP)
        return status;
    JC_TRY(jc_gate_stops_find(query, path, NULL));
    if (path->count > 0)
        return JC_OK;
    return must_save ? jc_fallback_find(query, path) : status;
}

/* A ship that is taken to be full at a scoopable star loses no range by filling up there. So where
 * that costs next to nothing, the searches need not try both, and the needless refuels go after.
 * But a refuel ends the right to use the reserve. */
static enum jc_status find_by_beam(const struct jc_query *query, const struct jc_path *known,
                                   struct jc_path *path)
{
    struct jc_rules rules = *query->rules;
    const struct jc_query filling = jc_query_under(query, &rules);

    if (find_one_jump(query->rules, path))
        return JC_OK;
    if (known == NULL && is_ruled_out_at_once(query))
        return JC_E_NO_ROUTE;
    rules.fills_up |=
        rules.tops_up && rules.costs.counts_jumps && !(rules.relaxed & JC_USE_RESERVE);
    JC_TRY(rules.request->takes_any ? search_any(&filling, path)
                                    : search(&filling, known != NULL, path));
    for (size_t i = 1; rules.fills_up != query->rules->fills_up && i + 1 < path->count; i++)
        path->items[i].refuel |= path->items[i].node.scoopable;
    if (known != NULL && path->count == 0 && !jc_path_append(path, known->items, known->count))
        return jc_fail_nomem(query->err);
    JC_TRY(jc_one_tank_improve(query, path));
    JC_TRY(jc_place_refuels(query, path));
    return jc_fallback_improve(query, path);
}

static enum jc_status find(const struct jc_query *query, const struct jc_path *known,
                           struct jc_attempt *made)
{
    const enum jc_algorithm algorithm = query->rules->request->algorithm;

    JC_TRY(algorithm == JC_ALGORITHM_AUTO || algorithm == JC_ALGORITHM_EXACT
               ? find_by_beam(query, known, &made->path)
               : jc_named_search(query, &made->path, &made->proved));
    if (algorithm == JC_ALGORITHM_EXACT && jc_rules_are_stateless(query->rules))
        JC_TRY(jc_exact(query, &made->path, &made->proved));
    return jc_place_refuels(query, &made->path);
}

struct jc_attempt jc_attempt(const struct jc_query *plot, const struct jc_request *request,
                             enum jc_effort effort, enum jc_objective objective,
                             const struct jc_attempt *earlier)
{
    const unsigned open = jc_flown_relaxations(request);
    const unsigned tries[] = {0, open & JC_USE_RESERVE, open};
    struct jc_attempt made = {JC_E_NO_ROUTE, .ruled_out = earlier->ruled_out};
    struct jc_rules rules = {0};
    const struct jc_query query = jc_query_under(plot, &rules);

    for (unsigned i = made.ruled_out;
         i < JC_COUNT(tries) && made.status != JC_OK && jc_is_verdict(made.status); i++) {
        if (i == 0 || tries[i] != tries[i - 1]) {
            const bool is_known = earlier->status == JC_OK && earlier->relaxed == tries[i];

            jc_rules_init(&rules, request, objective, tries[i]);
            rules.effort = effort;
            made.status = find(&query, is_known ? &earlier->path : NULL, &made);
        }
        if (made.status == JC_E_NO_ROUTE)
            made.ruled_out = i + 1;
    }
    made.relaxed = rules.relaxed;
    return made;
}

/* The first beam of `normal` is that of `quick`. But later legs start from the best of all beams,
 * and a ship with no scoop grows more cautious only while none arrives. */
bool jc_attempt_covers_quick(const struct jc_request *request)
{
    return request->stop_count == 2 && request->gate_count == 0 &&
           (request->ship.scoop_rate > 0 || !jc_ship_burns(&request->ship));
}
