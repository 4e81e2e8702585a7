/* The least number seen for each key, in a table of fixed size. A new key pushes out an old one,
 * which suits a beam: it moves on, and what it forgets can only cost it time. */
#ifndef JC_GRAPH_MIN_CACHE_H
#define JC_GRAPH_MIN_CACHE_H

#include "graph/task.h"

struct jc_marks {
    struct jc_mark {
        uint32_t tag; /* 0 while unused. */
        float least;
    } * slots; /* free() releases them. */
    uint32_t mask;
};

/* Keys must be well mixed, but those that follow each other share a cache line. */
static inline bool jc_marks_init(struct jc_marks *marks, struct jc_task *task, uint32_t least_slots)
{
    marks->mask = UINT32_MAX >> __builtin_clz(least_slots);
    marks->slots = jc_task_alloc(task, (size_t)marks->mask + 1, sizeof *marks->slots);
    return marks->slots != NULL;
}

/* Infinite for an unknown key. */
static inline float jc_marks_least(const struct jc_marks *marks, uint32_t key)
{
    const struct jc_mark mark = marks->slots[key & marks->mask];

    return mark.tag == (key | 1) ? mark.least : INFINITY;
}

/* False, with nothing changed, unless the number is the least so far. */
static inline bool jc_marks_lower(struct jc_marks *marks, uint32_t key, float number)
{
    if (number >= jc_marks_least(marks, key))
        return false;
    marks->slots[key & marks->mask] = (struct jc_mark){key | 1, number};
    return true;
}

#endif
