#include "search/named.h"

#include "bound/reachability.h"
#include "graph/trace.h"
#include "search/astar.h"
#include "search/bfs.h"
#include "search/exact.h"

/* With no fuel and no injections to carry over, each leg stands alone. */
static enum jc_status by_bfs(const struct jc_query *query, struct jc_path *path, uint32_t *proved)
{
    const struct jc_rules *rules = query->rules;

    for (size_t leg = 0; leg < rules->last_stop; leg++) {
        const struct jc_node *from = jc_leg_start(rules, leg), *to = &rules->stops[leg + 1];
        struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);

        jc_trace_node(&task, path, from);
        JC_TRY(jc_task_finish(&task, from->id64 == to->id64 ||
                                         (rules->request->algorithm == JC_ALGORITHM_BIDIRECTIONAL
                                              ? jc_bidirectional_leg(&task, from, to, path)
                                              : jc_bfs_leg(&task, NULL, NULL, from, to, path))));
    }
    if (jc_path_jumps(path) > JC_JUMPS_MAX)
        return jc_fail(query->err, JC_E_GAVE_UP, "the route has over %d jumps", JC_JUMPS_MAX);
    *proved = jc_path_jumps(path);
    return JC_OK;
}

/* With so little greediness A* gives the fewest jumps, and visits every system whose score is less.
 * Where those are many, the exact search gets to the same number far sooner. */
static enum jc_status by_admissible_astar(const struct jc_query *query, double greediness,
                                          struct jc_path *path, uint32_t *proved)
{
    struct jc_astar options = {greediness, .most_work = JC_FIRST_WORK};
    enum jc_status status = jc_astar(query, &options, path);

    if (status == JC_OK && options.finished) {
        *proved = jc_path_jumps(path);
        return JC_OK;
    }
    options = (struct jc_astar){jc_steady_greediness(query->rules), .most_work = JC_ANY_ROUTE_WORK};
    if (status == JC_E_GAVE_UP)
        status = jc_astar(query, &options, path);
    if (status == JC_E_GAVE_UP)
        return by_bfs(query, path, proved);
    return status == JC_OK ? jc_exact(query, path, proved) : status;
}

static enum jc_status by_name(const struct jc_query *query, struct jc_path *path, uint32_t *proved)
{
    const struct jc_request *request = query->rules->request;
    const double greediness = request->algorithm == JC_ALGORITHM_GREEDY  ? JC_SHEER_GREEDINESS
                              : request->algorithm == JC_ALGORITHM_ASTAR ? request->greediness
                                                                         : 0;
    struct jc_astar options = {greediness, JC_ENDLESS_WORK, .skips_revisits = true};

    if (!jc_rules_are_stateless(query->rules) || greediness > 1)
        return jc_astar(query, &options, path);
    return greediness > 0 ? by_admissible_astar(query, greediness, path, proved)
                          : by_bfs(query, path, proved);
}

enum jc_status jc_named_search(const struct jc_query *query, struct jc_path *path, uint32_t *proved)
{
    enum jc_status status = jc_reachability(query, JC_REACH_WORK, NULL);

    if (status == JC_OK || status == JC_E_GAVE_UP)
        status = by_name(query, path, proved);
    if (status != JC_OK)
        jc_path_release(path);
    return status;
}
