/* What one thread of a plot works with: the stars, an allowance of memory, and its first failure.
 * A failure sticks, so inner loops carry on harmlessly and the outer one looks at the status. */
#ifndef JC_GRAPH_TASK_H
#define JC_GRAPH_TASK_H

#include "base/array.h"
#include "graph/filter.h"
#include "model/limits.h"
#include "view/view.h"

struct jc_task {
    const struct jc_view *view;
    const struct jc_sieve *sieve;
    size_t spare_bytes;    /* Of the allowance. A task lasts only as long as its search. */
    enum jc_status status; /* JC_E_GAVE_UP when the allowance is spent. */
    struct jc_error err;
};

struct jc_task jc_task_start(const struct jc_view *view, const struct jc_plot_limits *limits,
                             size_t allowance_bytes);

/* Zeroed. NULL on failure. */
void *jc_task_alloc(struct jc_task *task, size_t count, size_t size);

bool jc_task_grow(struct jc_task *task, void *items, size_t *capacity, size_t needed, size_t size);

/* As their namesakes of base/array.h. */
#define JC_TASK_RESERVE(task, array, extra)                                            \
    ((array)->count + (extra) <= (array)->capacity ||                                  \
     jc_task_grow(task, &(array)->items, &(array)->capacity, (array)->count + (extra), \
                  sizeof(__typeof__(*(array)->items))))

#define JC_TASK_PUSH(task, array, item) \
    (JC_TASK_RESERVE(task, array, 1) && ((array)->items[(array)->count++] = (item), true))

/* Where a cube's card is in its block. */
static inline unsigned jc_block_place(uint32_t x, uint32_t y, uint32_t z)
{
    return (x & 1) | (y & 1) << 1 | (z & 1) << 2 | (x & 2) << 2 | (y & 2) << 3 | (z & 2) << 4;
}

/* Blank cards on failure. */
void jc_task_cards(struct jc_task *task, unsigned level, uint64_t block,
                   struct jc_card cards[JC_BLOCK_CARDS]);

/* The deadline and the caller's patience. Only the thread that called jc_plot() uses it. */
struct jc_watch {
    const struct jc_plot_limits *limits;
    double deadline_s, next_question_s;
    bool expired, cancelled;
};

struct jc_watch jc_watch_start(const struct jc_plot_limits *limits);

/* Once true, always true. */
bool jc_watch_says_stop(struct jc_watch *watch);

#endif
