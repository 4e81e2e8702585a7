#include "beam/step_tree.h"

enum { LAYERS_BETWEEN_PRUNINGS = 16 };

bool jc_step_tree_is_overgrown(const struct jc_step_tree *tree, uint32_t width)
{
    return tree->count > 2 * tree->pruned_count + LAYERS_BETWEEN_PRUNINGS * width;
}

bool jc_step_tree_prune(struct jc_task *task, struct jc_step_tree *tree)
{
    struct jc_tree_step *steps = tree->items;
    uint32_t kept = 0;

    if (!JC_TASK_RESERVE(task, &tree->new_numbers, tree->count))
        return false;

    /* A parent comes before its children, so one pass each way does it. */
    for (size_t i = tree->count; i-- > 0;)
        if (steps[i].wanted && steps[i].parent != JC_NO_PARENT)
            steps[steps[i].parent].wanted = true;
    for (size_t i = 0; i < tree->count; i++) {
        if (!steps[i].wanted)
            continue;
        steps[i].wanted = false;
        if (steps[i].parent != JC_NO_PARENT)
            steps[i].parent = tree->new_numbers.items[steps[i].parent];
        tree->new_numbers.items[i] = kept;
        steps[kept++] = steps[i];
    }
    tree->pruned_count = tree->count = kept;
    return true;
}

bool jc_step_tree_trace(struct jc_task *task, const struct jc_step_tree *tree,
                        const struct jc_path *start, uint32_t last, struct jc_path *path)
{
    const struct jc_tree_step *steps = tree->items;
    uint8_t leaves_by = JC_BOOST_NONE;
    size_t count = start->count;

    for (uint32_t at = last; steps[at].parent != JC_NO_PARENT; at = steps[at].parent)
        count++;
    if (jc_task_charge(task, count, sizeof *path->items) && !JC_ARRAY_RESERVE(path, count))
        task->status = jc_fail_nomem(&task->err);
    if (!jc_task_goes_on(task))
        return false;
    path->count = count;
    memcpy(path->items, start->items, start->count * sizeof *path->items);
    for (uint32_t at = last; at != JC_NO_PARENT; at = steps[at].parent) {
        path->items[--count] = (struct jc_step){steps[at].node, leaves_by, steps[at].refuel};
        leaves_by = steps[at].came_by;
    }
    return true;
}
