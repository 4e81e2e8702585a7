#include "search/path_tree.h"

#include <stdlib.h>

#include "base/text.h"
#include "bound/lower_bound.h"
#include "bound/reachability.h"
#include "graph/id_sort.h"
#include "graph/trace.h"
#include "search/bfs.h"

typedef JC_ARRAY(uint64_t) id_array;

static bool is_in_sphere(const void *context, struct jc_box box, double reach_ly, uint32_t jumps)
{
    const struct jc_sphere *sphere = context;

    (void)reach_ly;
    (void)jumps;
    return jc_distance_ly(sphere->centre, jc_box_nearest(box, sphere->centre)) <= sphere->radius_ly;
}

/* While they are sorted, parents are numbers in the search. Of a system that came twice, the
 * earlier has the lower one. */
static size_t list_entries(const struct jc_bfs *bfs, struct jc_tree_entry *entries)
{
    const struct jc_bfs_entry *reached = bfs->reached.items;
    size_t count = 0;

    for (size_t i = 0; i < bfs->reached.count; i++)
        entries[i] = (struct jc_tree_entry){reached[i].id64, reached[i].parent};
    jc_sort_by_id64(bfs->task, entries, bfs->reached.count, sizeof *entries);
    for (size_t i = 0; i < bfs->reached.count; i++) {
        if (count > 0 && entries[count - 1].id64 == entries[i].id64)
            entries[count - 1].parent = JC_MIN(entries[count - 1].parent, entries[i].parent);
        else
            entries[count++] = entries[i];
    }
    for (size_t i = 0; i < count; i++)
        entries[i].parent = reached[entries[i].parent].id64;
    return count;
}

static const struct jc_tree_entry *find_entry(const struct jc_tree *tree, uint64_t id64)
{
    return bsearch(&(struct jc_tree_entry){.id64 = id64}, tree->entries, tree->count,
                   sizeof *tree->entries, jc_compare_by_id64);
}

/* Lists the systems from that one back to the root. False if the tree has no such chain. */
static bool climb(struct jc_task *task, const struct jc_tree *tree, uint64_t id64, id_array *chain)
{
    chain->count = 0;
    for (const struct jc_tree_entry *entry = find_entry(tree, id64);
         entry != NULL && chain->count < JC_JUMPS_MAX && jc_task_spend(task, 1) &&
         JC_TASK_PUSH(task, chain, entry->id64);
         entry = find_entry(tree, entry->parent))
        if (entry->id64 == task->rules->start.id64)
            return true;
    return false;
}

/* The last layer may hold nothing but systems that came before. */
static uint32_t most_jumps(struct jc_task *task, const struct jc_bfs *bfs,
                           const struct jc_tree *tree)
{
    const size_t repeats = bfs->reached.count - tree->count;
    id_array chain = {0};
    size_t longest = 1;

    for (size_t i = bfs->reached.count - 1 - repeats; i < bfs->reached.count; i++)
        if (climb(task, tree, bfs->reached.items[i].id64, &chain))
            longest = JC_MAX(longest, chain.count);
    return (uint32_t)longest - 1;
}

enum jc_status jc_tree_build(struct jc_task *task, double radius_ly, struct jc_tree *tree)
{
    const struct jc_sphere sphere = {task->rules->start.at, radius_ly};
    struct jc_bfs bfs = {task, false, is_in_sphere, .context = &sphere};

    jc_bfs_start(&bfs, &task->rules->start);
    while (jc_bfs_advance(&bfs)) {
    }

    struct jc_tree_entry *entries = jc_task_alloc(task, bfs.reached.count, sizeof *entries);

    if (entries != NULL) {
        *tree = (struct jc_tree){entries, list_entries(&bfs, entries), radius_ly,
                                 jc_view_cursor(task->view), 0};
        tree->most_jumps = most_jumps(task, &bfs, tree);
    }
    if (task->status == JC_E_GAVE_UP)
        return jc_fail(task->query->err, JC_E_GAVE_UP,
                       "the tree is unfinished after %zu system%s: %s; give a smaller radius",
                       bfs.reached.count, jc_plural(bfs.reached.count), task->err.text);
    if (task->status != JC_OK)
        *task->query->err = task->err;
    return task->status;
}

bool jc_tree_is_stale(const struct jc_tree *tree, const struct jc_view *view)
{
    const struct jc_cursor now = jc_view_cursor(view);

    return now.history != tree->cursor.history || now.number != tree->cursor.number;
}

/* For an end that is locked, or newer than the tree: the best system that is one jump before it. */
static uint64_t best_predecessor(struct jc_task *task, const struct jc_tree *tree,
                                 const struct jc_node *end, id_array *chain)
{
    struct jc_bfs bfs = {task, .backward = true};
    size_t shortest = SIZE_MAX;
    uint64_t best = end->id64;

    jc_bfs_start(&bfs, end);
    jc_bfs_advance(&bfs);
    for (size_t i = 1; i < bfs.reached.count; i++) {
        if (climb(task, tree, bfs.reached.items[i].id64, chain) && chain->count < shortest) {
            shortest = chain->count;
            best = bfs.reached.items[i].id64;
        }
    }
    return best;
}

static bool fly(struct jc_task *task, const id_array *chain, const struct jc_node *end,
                struct jc_path *path)
{
    struct jc_state state;

    for (size_t i = chain->count; i-- > 0;)
        if (!jc_trace_id64(task, path, chain->items[i]))
            return false;
    jc_trace_node(task, path, end);
    return jc_path_fly(task->rules, path, &state);
}

/* A shorter route than the tree's would have to go through newer stars, or out and back in. */
static uint32_t proved_jumps(const struct jc_query *query, const struct jc_tree *tree,
                             uint32_t jumps, double from_root_ly)
{
    const uint32_t bound = jc_lower_bound(query, NULL);
    const double by_outside = query->rules->request->gate_count > 0 && isfinite(tree->radius_ly)
                                  ? 0
                                  : ceil((2 * tree->radius_ly - from_root_ly) /
                                         fmax(query->rules->longest_ly, JC_LEAST_REACH_LY));

    return jc_tree_is_stale(tree, query->view) ? bound
                                               : (uint32_t)fmax(bound, fmin(jumps, by_outside));
}

enum jc_status jc_tree_follow(const struct jc_query *query, const struct jc_tree *tree,
                              struct jc_path *path, uint32_t *proved)
{
    const struct jc_node *end = &query->rules->stops[1];
    const double from_root_ly = jc_distance_ly(query->rules->start.at, end->at);
    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);
    id_array chain = {0};

    if (from_root_ly > tree->radius_ly)
        return jc_fail(query->err, JC_E_GAVE_UP,
                       "that system is %.1f ly away, outside the tree's radius of %g ly",
                       from_root_ly, tree->radius_ly);

    const bool is_known = climb(&task, tree, end->id64, &chain) ||
                          climb(&task, tree, best_predecessor(&task, tree, end, &chain), &chain);
    const bool holds = is_known && fly(&task, &chain, end, path);

    JC_TRY(jc_task_finish(&task, true));
    if (holds) {
        *proved = proved_jumps(query, tree, jc_path_jumps(path), from_root_ly);
        return JC_OK;
    }

    const enum jc_status status = jc_reachability(query, JC_REACH_WORK, NULL);

    if (status != JC_OK && status != JC_E_GAVE_UP)
        return status;
    if (is_known || jc_tree_is_stale(tree, query->view))
        return jc_fail(query->err, JC_E_GAVE_UP,
                       "the tree has no route there that holds among today's stars; rebuild it");
    return jc_fail(query->err, JC_E_GAVE_UP,
                   "no route there stays inside the tree's radius; build a larger tree");
}
