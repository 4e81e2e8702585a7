#include "beam/step_tree.h"

#include <stdlib.h>

enum { LAYERS_BETWEEN_SWEEPS = 16 };

bool jc_trail_needs_sweeping(const struct jc_trail *trail, uint32_t width)
{
    return trail->prints.count > 2 * trail->swept_count + LAYERS_BETWEEN_SWEEPS * width;
}

bool jc_trail_sweep(struct jc_trail *trail, struct jc_task *task)
{
    struct jc_footprint *prints = trail->prints.items;
    uint32_t kept = 0;

    if (!JC_TASK_RESERVE(task, &trail->new_numbers, trail->prints.count))
        return false;

    /* A parent comes before its children, so one pass each way does it. */
    for (size_t i = trail->prints.count; i-- > 0;)
        if (prints[i].wanted && prints[i].parent != JC_NO_PARENT)
            prints[prints[i].parent].wanted = true;
    for (size_t i = 0; i < trail->prints.count; i++) {
        if (!prints[i].wanted)
            continue;
        prints[i].wanted = false;
        if (prints[i].parent != JC_NO_PARENT)
            prints[i].parent = trail->new_numbers.items[prints[i].parent];
        trail->new_numbers.items[i] = kept;
        prints[kept++] = prints[i];
    }
    trail->swept_count = trail->prints.count = kept;
    return true;
}

bool jc_trail_follow(const struct jc_trail *trail, struct jc_task *task, uint32_t last,
                     struct jc_path *path)
{
    const struct jc_footprint *prints = trail->prints.items, *print = &prints[last];
    uint8_t leaves_by = JC_BOOST_NONE;
    size_t jumps = 0;

    for (uint32_t at = last; prints[at].parent != JC_NO_PARENT; at = prints[at].parent)
        jumps++;
    if (!JC_TASK_RESERVE(task, path, jumps))
        return false;
    path->count += jumps;
    for (struct jc_step *step = &path->items[path->count - 1];; step--) {
        *step = (struct jc_step){print->site, leaves_by, print->refuel};
        if (print->parent == JC_NO_PARENT)
            return true;
        leaves_by = print->came_by;
        print = &prints[print->parent];
    }
}

void jc_trail_release(struct jc_trail *trail)
{
    free(trail->prints.items);
    free(trail->new_numbers.items);
}
