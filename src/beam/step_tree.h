/* The tree of steps that a beam has taken. Most branches soon die, so it is pruned now and then:
 * mark what is still wanted, prune, and ask for the new numbers. */
#ifndef JC_BEAM_STEP_TREE_H
#define JC_BEAM_STEP_TREE_H

#include "graph/task.h"

#define JC_NO_PARENT UINT32_MAX

struct jc_tree_step {
    struct jc_node node;
    uint32_t parent;
    uint8_t came_by; /* The boost with which the parent was left. */
    bool refuel;
    bool wanted;
};

/* A zeroed one is empty. */
struct jc_step_tree {
    struct jc_tree_step *items;
    size_t count, capacity;
    size_t pruned_count;
    JC_ARRAY(uint32_t) new_numbers;
};

/* Returns the new step's number, or its parent's if the task fails. */
static inline uint32_t jc_step_tree_add(struct jc_task *task, struct jc_step_tree *tree,
                                        struct jc_tree_step step)
{
    assert(step.parent == JC_NO_PARENT || step.parent < tree->count);
    return JC_TASK_PUSH(task, tree, step) ? (uint32_t)tree->count - 1 : step.parent;
}

bool jc_step_tree_is_overgrown(const struct jc_step_tree *tree, uint32_t width);

/* Keeps the wanted steps and their ancestors, and sets new_numbers. */
bool jc_step_tree_prune(struct jc_task *task, struct jc_step_tree *tree);

/* Fills an empty path with `start` and the steps from its end to the last. False if the task has
 * failed. */
bool jc_step_tree_trace(struct jc_task *task, const struct jc_step_tree *tree,
                        const struct jc_path *start, uint32_t last, struct jc_path *path);

#endif
