/* The tree of steps that a beam has taken. Most branches soon die, so it is swept now and then:
 * mark what is still wanted, sweep, and ask for the new numbers. */
#ifndef JC_BEAM_STEP_TREE_H
#define JC_BEAM_STEP_TREE_H

#include "graph/task.h"
#include "model/path.h"

#define JC_NO_PARENT UINT32_MAX

struct jc_footprint {
    struct jc_site site;
    uint32_t parent;
    uint8_t came_by; /* The boost with which the parent was left. */
    bool refuel;
    bool wanted;
};

/* A zeroed one is empty. */
struct jc_trail {
    JC_ARRAY(struct jc_footprint) prints;
    JC_ARRAY(uint32_t) new_numbers;
    size_t swept_count;
};

/* Returns the new footprint's number, or its parent's if the task fails. */
static inline uint32_t jc_trail_add(struct jc_trail *trail, struct jc_task *task,
                                    struct jc_footprint print)
{
    return JC_TASK_PUSH(task, &trail->prints, print) ? (uint32_t)trail->prints.count - 1
                                                     : print.parent;
}

bool jc_trail_needs_sweeping(const struct jc_trail *trail, uint32_t width);

/* Keeps the wanted footprints and their ancestors, and sets new_numbers. */
bool jc_trail_sweep(struct jc_trail *trail, struct jc_task *task);

/* Continues a path, which ends at the footprint's root, as far as the footprint. */
bool jc_trail_follow(const struct jc_trail *trail, struct jc_task *task, uint32_t last,
                     struct jc_path *path);

void jc_trail_release(struct jc_trail *trail);

#endif
