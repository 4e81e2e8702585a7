#include "search/exact.h"

#include "bound/boost_graph.h"
#include "bound/lower_bound.h"
#include "graph/trace.h"
#include "search/bfs.h"

struct limit {
    struct jc_boost_graph *graph;
    uint32_t jumps;
};

static bool is_in_time(const void *context, struct jc_box box, double reach_ly, uint32_t jumps)
{
    const struct limit *limit = context;

    return jumps < limit->jumps &&
           jc_boost_graph_allows(limit->graph, box, reach_ly, limit->jumps - jumps);
}

/* Tries the least that the graph allows, and then one jump more each time. Extends the path if it
 * beats `known` jumps, and returns those that it has proved. */
static uint32_t shorten(struct jc_task *task, const struct jc_node *from, const struct jc_node *to,
                        uint32_t known, struct jc_path *path)
{
    struct jc_boost_graph graph;
    struct limit limit = {&graph, 1};

    if (known <= 1)
        return known;
    jc_boost_graph_build(&graph, task, from, to, known - 1);
    for (; limit.jumps < known && jc_task_goes_on(task); limit.jumps++)
        if (is_in_time(&limit, jc_box_of(from->at), graph.reach_ly[from->boost], 0) &&
            (jc_bfs_leg(task, is_in_time, &limit, from, to, path) || !jc_task_goes_on(task)))
            break;
    return limit.jumps;
}

static enum jc_status shorten_legs(const struct jc_query *query, const struct jc_path *known,
                                   struct jc_path *path, uint32_t *proved)
{
    const struct jc_rules *rules = query->rules;
    size_t first = 0, last = 0;

    *proved = 0;
    for (size_t leg = 0; leg < rules->last_stop; leg++, first = last) {
        const struct jc_node *from = jc_leg_start(rules, leg), *to = &rules->stops[leg + 1];
        struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);

        while (last + 1 < known->count && known->items[last].node.id64 != to->id64)
            last++;
        jc_trace_node(&task, path, from);

        const size_t count_before = path->count;

        *proved += shorten(&task, from, to, (uint32_t)(last - first), path);
        if (task.status == JC_E_GAVE_UP || path->count == count_before) {
            path->count = count_before;
            for (size_t i = first + 1; i <= last; i++)
                jc_trace_node(&task, path, &known->items[i].node);
        }

        const enum jc_status status = jc_task_finish(&task, true);

        if (!jc_is_verdict(status))
            return status;
    }
    return JC_OK;
}

enum jc_status jc_exact(const struct jc_query *query, struct jc_path *path, uint32_t *proved)
{
    struct jc_path shortest = {0};

    assert(jc_rules_are_stateless(query->rules) && path->count > 0);
    *proved = jc_lower_bound(query);
    if (*proved == jc_path_jumps(path))
        return JC_OK;

    const enum jc_status status = shorten_legs(query, path, &shortest, proved);

    jc_path_release(status == JC_OK ? path : &shortest);
    if (status == JC_OK)
        *path = shortest;
    return status;
}
