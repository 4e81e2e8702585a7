#include "search/near_fuel.h"

#include <stdlib.h>

#include "graph/hash_map.h"
#include "graph/slices.h"

struct label {
    struct jc_node node;
    struct jc_state state;
    uint32_t parent, jumps;
    uint8_t came_by;
    bool is_beaten; /* By another of as many jumps. */
};

struct find {
    uint32_t jumps, label;
    int64_t distance_sq;
    uint64_t id64;
};

struct search {
    struct jc_task task;
    size_t limit;
    JC_ARRAY(struct label) labels; /* In order of jumps. */
    struct jc_hash_map fullest;    /* Each system's label, plus one. */
    JC_ARRAY(struct find) finds;
    struct jc_nodes nodes;
};

static void keep(struct search *search, struct label label)
{
    struct jc_task *task = &search->task;
    const uint32_t index = (uint32_t)search->labels.count;
    uint32_t *number = jc_hash_map_at(task, &search->fullest, label.node.id64);

    if (number == NULL)
        return;

    const bool is_new = *number == 0;

    if (!is_new) {
        struct label *rival = &search->labels.items[*number - 1];

        if (label.state.fuel <= rival->state.fuel)
            return;
        rival->is_beaten |= rival->jumps == label.jumps;
    }
    if (!JC_TASK_PUSH(task, &search->labels, label))
        return;
    *number = index + 1;
    if (is_new && label.node.has_fuel)
        (void)JC_TASK_PUSH(
            task, &search->finds,
            ((struct find){label.jumps, index, jc_distance_sq(task->rules->start.at, label.node.at),
                           label.node.id64}));
}

/* A supercharge saves fuel for later, so only the last jump may as well do without. */
static void jump(struct search *search, uint32_t index, const struct jc_node *to)
{
    const struct jc_rules *rules = search->task.rules;
    const struct label *from = &search->labels.items[index];
    const bool may_decline = to->has_fuel && (index > 0 || !jc_starts_charged(rules));
    struct label label = {*to, from->state, index, from->jumps + 1, JC_BOOST_NONE, false};

    if (!may_decline || !jc_state_jump(rules, &label.state, &from->node, JC_BOOST_NONE, to)) {
        label.came_by = from->node.boost;
        if (!jc_state_jump(rules, &label.state, &from->node, label.came_by, to))
            return;
    }
    keep(search, label);
}

static bool goes_on(const struct search *search)
{
    return search->finds.count < search->limit && jc_task_goes_on(&search->task);
}

/* Slices that face the start give the systems nearest to it first. */
static void expand(struct search *search, uint32_t index)
{
    struct jc_task *task = &search->task;
    const struct label label = search->labels.items[index];
    const double reach_ly = jc_state_reach_ly(task->rules, &label.state, label.node.boost);
    struct jc_slices slices = {
        JC_TABLE_SYSTEMS, {label.node.at, reach_ly + JC_SLACK_LY}, task->rules->start.at, 0};

    while (isfinite(slices.depth_ly) && goes_on(search)) {
        jc_slices_next(task, &slices, NULL, &search->nodes);
        for (size_t i = 0; i < search->nodes.count && jc_task_goes_on(task); i++)
            jump(search, index, &search->nodes.items[i]);
    }
}

static int compare_finds(const void *left, const void *right)
{
    const struct find *a = left, *b = right;

    return a->jumps != b->jumps               ? JC_ORDER(a->jumps, b->jumps)
           : a->distance_sq != b->distance_sq ? JC_ORDER(a->distance_sq, b->distance_sq)
                                              : JC_ORDER(a->id64, b->id64);
}

static bool trace(const struct search *search, struct find find, struct jc_path *path)
{
    const struct label *label = &search->labels.items[find.label];
    uint8_t boost = JC_BOOST_NONE;

    *path = (struct jc_path){0};
    if (!JC_ARRAY_RESERVE(path, find.jumps + 1))
        return false;
    path->count = find.jumps + 1;
    for (size_t i = path->count; i-- > 0; label = &search->labels.items[label->parent]) {
        path->items[i] = (struct jc_step){label->node, boost, false};
        boost = label->came_by;
    }
    return true;
}

enum jc_status jc_near_fuel_find(const struct jc_query *query, struct jc_near_fuel *found)
{
    struct search search = {jc_task_start(query, JC_REACH_WORK), .limit = found->limit};
    bool traced = true;

    keep(&search, (struct label){.node = query->rules->start, jc_state_start(query->rules)});
    for (uint32_t i = 0; i < search.labels.count && goes_on(&search); i++)
        if (i == 0 || !(search.labels.items[i].is_beaten || search.labels.items[i].node.scoopable))
            expand(&search, i);
    if (search.finds.count > 0)
        qsort(search.finds.items, search.finds.count, sizeof *search.finds.items, compare_finds);
    for (found->count = 0; found->count < JC_MIN(search.finds.count, found->limit) && traced;
         found->count++)
        traced = trace(&search, search.finds.items[found->count], &found->paths[found->count]);

    const enum jc_status status = jc_task_finish(&search.task, true);

    found->cut_short = status == JC_E_GAVE_UP;
    if (!jc_is_verdict(status))
        return status;
    return traced ? JC_OK : jc_fail_nomem(query->err);
}
