#include "search/path_tree.h"

#include <stdlib.h>

#include "base/text.h"
#include "bound/lower_bound.h"
#include "bound/reachability.h"
#include "graph/id_sort.h"
#include "search/bfs.h"

enum { REFUSAL_WORK = 1 << 20 };

typedef JC_ARRAY(uint64_t) id_array;

static bool is_in_sphere(const void *context, struct jc_box box, double reach_ly, uint32_t jumps)
{
    const struct jc_sphere *sphere = context;

    (void)reach_ly;
    (void)jumps;
    return jc_distance_ly(sphere->centre, jc_box_nearest(box, sphere->centre)) <= sphere->radius_ly;
}

/* While they are sorted, parents are numbers of spots. Of a system that came twice, the earlier
 * has the lower one. */
static size_t pick_twigs(const struct jc_flood *flood, struct jc_twig *twigs)
{
    const struct jc_spot *spots = flood->spots.items;
    size_t count = 0;

    for (size_t i = 0; i < flood->spots.count; i++)
        twigs[i] = (struct jc_twig){spots[i].id64, spots[i].parent};
    jc_sort_by_id64(flood->trial, twigs, flood->spots.count, sizeof *twigs);
    for (size_t i = 0; i < flood->spots.count; i++) {
        if (count > 0 && twigs[count - 1].id64 == twigs[i].id64)
            twigs[count - 1].parent = JC_MIN(twigs[count - 1].parent, twigs[i].parent);
        else
            twigs[count++] = twigs[i];
    }
    for (size_t i = 0; i < count; i++)
        twigs[i].parent = spots[twigs[i].parent].id64;
    return count;
}

static const struct jc_twig *find_twig(const struct jc_tree *tree, uint64_t id64)
{
    return bsearch(&(struct jc_twig){.id64 = id64}, tree->twigs, tree->count, sizeof *tree->twigs,
                   jc_compare_by_id64);
}

/* Lists the systems from that one back to the root. False if the tree has no such chain. */
static bool climb(struct jc_trial *trial, const struct jc_tree *tree, uint64_t id64,
                  id_array *chain)
{
    chain->count = 0;
    for (const struct jc_twig *twig = find_twig(tree, id64);
         twig != NULL && chain->count < JC_JUMPS_MAX && jc_trial_spend(trial, 1) &&
         JC_TASK_PUSH(&trial->task, chain, twig->id64);
         twig = find_twig(tree, twig->parent))
        if (twig->id64 == trial->rules->start.id64)
            return true;
    return false;
}

/* The last layer may hold nothing but systems that came before. */
static uint32_t most_jumps(struct jc_trial *trial, const struct jc_flood *flood,
                           const struct jc_tree *tree)
{
    const size_t repeats = flood->spots.count - tree->count;
    id_array chain = {0};
    size_t longest = 1;

    for (size_t i = flood->spots.count - 1 - repeats; i < flood->spots.count; i++)
        if (climb(trial, tree, flood->spots.items[i].id64, &chain))
            longest = JC_MAX(longest, chain.count);
    free(chain.items);
    return (uint32_t)longest - 1;
}

enum jc_status jc_tree_grow(const struct jc_search *search, double radius_ly,
                            struct jc_twig **twigs, struct jc_tree *tree)
{
    const struct jc_sphere sphere = {search->rules->start.at, radius_ly};
    struct jc_trial trial = jc_trial_start(search, JC_ENDLESS_WORK);
    struct jc_flood flood = {&trial, false, is_in_sphere, .context = &sphere};

    jc_flood_start(&flood, &search->rules->start);
    while (jc_flood_spread(&flood)) {
    }
    *twigs = jc_trial_goes_on(&trial)
                 ? jc_task_alloc(&trial.task, flood.spots.count, sizeof **twigs)
                 : NULL;
    if (*twigs != NULL) {
        *tree = (struct jc_tree){*twigs, pick_twigs(&flood, *twigs), radius_ly,
                                 jc_view_cursor(search->view), 0};
        tree->most_jumps = most_jumps(&trial, &flood, tree);
    }
    jc_flood_release(&flood);
    if (trial.task.status == JC_E_GAVE_UP)
        return jc_fail(search->err, JC_E_GAVE_UP,
                       "the tree is unfinished after %zu system%s: %s; give a smaller radius",
                       flood.spots.count, jc_plural(flood.spots.count), trial.task.err.text);
    return jc_trial_verdict(&trial, true);
}

bool jc_tree_is_stale(const struct jc_tree *tree, const struct jc_view *view)
{
    const struct jc_cursor now = jc_view_cursor(view);

    return now.history != tree->cursor.history || now.number != tree->cursor.number;
}

/* For an end that is locked, or newer than the tree: the best system that is one jump before it. */
static uint64_t best_doorstep(struct jc_trial *trial, const struct jc_tree *tree,
                              const struct jc_site *end, id_array *chain)
{
    struct jc_flood flood = {trial, .backward = true};
    size_t shortest = SIZE_MAX;
    uint64_t best = end->id64;

    jc_flood_start(&flood, end);
    jc_flood_spread(&flood);
    for (size_t i = 1; i < flood.spots.count; i++) {
        if (climb(trial, tree, flood.spots.items[i].id64, chain) && chain->count < shortest) {
            shortest = chain->count;
            best = flood.spots.items[i].id64;
        }
    }
    jc_flood_release(&flood);
    return best;
}

static bool fly(struct jc_trial *trial, const id_array *chain, const struct jc_site *end,
                struct jc_path *path)
{
    struct jc_flight flight;

    for (size_t i = chain->count; i-- > 0;)
        if (!jc_path_extend_to(trial, path, chain->items[i]))
            return false;
    jc_path_extend(trial, path, end);
    return jc_path_fly(trial->rules, path, &flight);
}

/* A shorter route than the tree's would have to go through newer stars, or out and back in. */
static uint32_t proved_jumps(const struct jc_search *search, const struct jc_tree *tree,
                             uint32_t jumps, double from_root_ly)
{
    const uint32_t bound = jc_search_lower_bound(search);
    const double by_outside =
        search->rules->request->gate_count > 0 && isfinite(tree->radius_ly)
            ? 0
            : ceil((2 * tree->radius_ly - from_root_ly) / fmax(search->rules->longest_ly, 1e-3));

    return jc_tree_is_stale(tree, search->view) ? bound
                                                : (uint32_t)fmax(bound, fmin(jumps, by_outside));
}

enum jc_status jc_tree_follow(const struct jc_search *search, const struct jc_tree *tree,
                              struct jc_path *path, uint32_t *lower_bound)
{
    const struct jc_site *end = &search->rules->stops[1];
    const double from_root_ly = jc_distance_ly(search->rules->start.at, end->at);
    struct jc_trial trial = jc_trial_start(search, JC_ENDLESS_WORK);
    id_array chain = {0};

    if (from_root_ly > tree->radius_ly)
        return jc_fail(search->err, JC_E_GAVE_UP,
                       "that system is %.1f ly away, outside the tree's radius of %g ly",
                       from_root_ly, tree->radius_ly);

    const bool is_known = climb(&trial, tree, end->id64, &chain) ||
                          climb(&trial, tree, best_doorstep(&trial, tree, end, &chain), &chain);
    const bool holds = is_known && fly(&trial, &chain, end, path);

    free(chain.items);
    JC_TRY(jc_trial_verdict(&trial, true));
    if (holds) {
        *lower_bound = proved_jumps(search, tree, (uint32_t)path->count - 1, from_root_ly);
        return JC_OK;
    }

    const enum jc_status status = jc_reach(search, REFUSAL_WORK, NULL);

    if (status != JC_OK && status != JC_E_GAVE_UP)
        return status;
    if (is_known || jc_tree_is_stale(tree, search->view))
        return jc_fail(search->err, JC_E_GAVE_UP,
                       "the tree has no route there that holds among today's stars; rebuild it");
    return jc_fail(search->err, JC_E_GAVE_UP,
                   "no route there stays inside the tree's radius; build a larger tree");
}
