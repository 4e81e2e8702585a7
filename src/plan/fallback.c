#include "plan/fallback.h"

#include "bound/reachability.h"
#include "plan/guided.h"
#include "search/astar.h"

/* A problem is small if the galaxy is, in systems, or the route, in jumps. */
enum { SMALL_GALAXY = 100000, SHORT_ROUTE = 16 };

/* By the late rounds a proof is far likelier than a find, so each search gets less than it does. */
enum { LATE_WORK_SHARE = 4 };

enum jc_status jc_fallback_improve(const struct jc_query *query, struct jc_path *path)
{
    const struct jc_request *request = query->rules->request;
    const bool is_small = jc_view_total(query->view).counts[JC_TALLY_SYSTEMS] <= SMALL_GALAXY;
    struct jc_astar options = {1, is_small ? JC_IMPROVE_WORK : JC_FIRST_WORK, .refines = true};

    if ((query->rules->effort != JC_EFFORT_THOROUGH && request->gate_count == 0) ||
        (!is_small && jc_path_jumps(path) > SHORT_ROUTE))
        return JC_OK;
    return jc_astar(query, &options, path);
}

static bool any_needs_work(const struct jc_astar *searches, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (searches[i].spent_work)
            return true;
    return false;
}

/* Each search gets that much work, unless more has been shown to be of no use to it. */
static enum jc_status try_each(const struct jc_query *query, struct jc_astar *searches,
                               size_t count, uint64_t work, struct jc_path *path)
{
    enum jc_status status = JC_E_GAVE_UP;

    for (size_t i = 0; i < count && status == JC_E_GAVE_UP; i++) {
        searches[i].most_work = work;
        if (searches[i].spent_work)
            status = jc_astar(query, &searches[i], path);

        /* It has seen every state, so no other would find more. */
        for (size_t j = 0; searches[i].finished && j < count; j++)
            searches[j].spent_work = false;
    }
    return status;
}

/* Rounds of ever more work, each shared between ruling a route out and looking for one. */
static enum jc_status find_any(const struct jc_query *query, struct jc_path *path)
{
    const struct jc_rules *rules = query->rules;
    struct jc_astar searches[] = {
        {1, .spent_work = true},
        {2 * jc_steady_greediness(rules), .skips_revisits = true, .spent_work = true},
        {JC_SHEER_GREEDINESS, .spent_work = true}};
    enum jc_status relaxed = JC_E_GAVE_UP, status = JC_E_GAVE_UP;
    struct jc_path rough = {0};

    for (uint64_t work = JC_FIRST_WORK; work <= jc_last_work(rules) && status == JC_E_GAVE_UP;
         work *= JC_WORK_GROWTH) {
        const bool is_late = work > JC_FIRST_WORK * JC_WORK_GROWTH;

        /* A rough route squanders injections, so then a better one is worth another round. */
        if (rough.count > 0 && (jc_rules_are_stateless(rules) || is_late))
            break;
        if (relaxed == JC_E_GAVE_UP)
            relaxed = jc_reachability(query, work, &rough);
        if (relaxed != JC_OK && relaxed != JC_E_GAVE_UP)
            return relaxed;
        searches[0].spent_work &= !is_late;
        if (relaxed == JC_OK && rules->scoops && !is_late &&
            any_needs_work(searches, JC_COUNT(searches)))
            status = jc_guided_find(query, work, path);
        if (status == JC_E_GAVE_UP)
            status = try_each(query, searches, JC_COUNT(searches),
                              is_late ? work / LATE_WORK_SHARE : work, path);
    }
    if (status == JC_E_GAVE_UP && rough.count > 0 && jc_path_jumps(&rough) <= rules->most_jumps) {
        *path = rough;
        return JC_OK;
    }
    jc_path_release(&rough);
    return status;
}

enum jc_status jc_fallback_find(const struct jc_query *query, struct jc_path *path)
{
    struct jc_rules rules = *query->rules;
    const struct jc_query by_jumps = jc_query_under(query, &rules);

    /* The bounds are on jumps, so that is the objective in which a route is easiest to find. */
    rules.costs = jc_costs_of(rules.request, JC_FEWEST_JUMPS, rules.star_boost);

    enum jc_status status = find_any(&by_jumps, path);

    if (status != JC_OK)
        jc_path_release(path);
    if (status == JC_E_GAVE_UP && jc_is_on_one_tank(&rules))
        jc_error_set(query->err, "%s; with no fuel scoop, the fuel may not last", query->err->text);
    return status;
}
