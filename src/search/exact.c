#include "search/exact.h"

#include "bound/boost_graph.h"
#include "bound/lower_bound.h"
#include "graph/trace.h"
#include "search/bfs.h"

enum { FIRST_STEP_SHARE = 8 }; /* Of the gap between a bound and the route. */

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

/* The jumps of the leg that begins at that step. */
static uint32_t leg_jumps(const struct jc_path *path, size_t first, const struct jc_node *end)
{
    size_t last = first;

    while (last + 1 < path->count && path->items[last].node.id64 != end->id64)
        last++;
    return (uint32_t)(last - first);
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

        last += leg_jumps(known, first, to);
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
    *proved = jc_lower_bound(query, NULL);
    if (*proved == jc_path_jumps(path))
        return JC_OK;

    const enum jc_status status = shorten_legs(query, path, &shortest, proved);

    jc_path_release(status == JC_OK ? path : &shortest);
    if (status == JC_OK)
        *path = shortest;
    return status;
}

/* The least jumps of a leg, or one more than the most if it takes more. The graph alone may raise
 * *proved, even if the task then fails. */
static uint32_t least_jumps(struct jc_task *task, const struct jc_node *from,
                            const struct jc_node *to, uint32_t *proved, uint32_t most)
{
    struct jc_boost_graph graph;
    const struct limit limit = {&graph, most};
    struct jc_path path = {0};

    jc_boost_graph_build(&graph, task, from, to, most);
    while (
        *proved <= most && jc_task_goes_on(task) &&
        !jc_boost_graph_allows(&graph, jc_box_of(from->at), graph.reach_ly[from->boost], *proved))
        ++*proved;
    jc_trace_node(task, &path, from);

    const bool found = *proved <= most && jc_task_goes_on(task) &&
                       jc_bfs_leg(task, is_in_time, &limit, from, to, &path);
    const uint32_t jumps = found ? jc_path_jumps(&path) : most + 1;

    jc_path_release(&path);
    return jumps;
}

/* The work grows fast with the jumps that are allowed, so it allows twice as many more each time.
 */
static uint32_t raise_bound(struct jc_task *task, const struct jc_node *from,
                            const struct jc_node *to, uint32_t proved, uint32_t known)
{
    for (uint32_t step = 1 + (known - proved) / FIRST_STEP_SHARE; proved < known; step *= 2) {
        const uint32_t most = JC_MIN(proved + step, known) - 1;
        const uint32_t jumps = least_jumps(task, from, to, &proved, most);

        jc_task_free_since(task, 0);
        if (!jc_task_goes_on(task))
            break;
        proved = JC_MAX(proved, jumps);
        if (jumps <= most)
            break;
    }
    return proved;
}

uint32_t jc_exact_bound(const struct jc_query *query, const struct jc_path *path, size_t most_stars)
{
    struct jc_rules rules = {0};
    const struct jc_query loosest = jc_query_under(query, &rules);
    uint32_t legs[JC_STOPS_MAX], jumps = 0;
    const uint32_t whole = jc_lower_bound(query, legs);

    jc_rules_init_loosest(&rules, query->rules->request);
    for (size_t leg = 0, first = 0; leg < rules.last_stop && whole < jc_path_jumps(path); leg++) {
        const struct jc_node *from = jc_leg_start(&rules, leg), *to = &rules.stops[leg + 1];
        const uint32_t known = leg_jumps(path, first, to);
        struct jc_task task = jc_task_start(&loosest, JC_ENDLESS_WORK);

        task.spare_stars = most_stars / rules.last_stop;
        jumps += raise_bound(&task, from, to, legs[leg], known);
        jc_task_end(&task);
        first += known;
    }
    return JC_MAX(whole, jumps);
}
