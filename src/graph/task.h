/* A plot has a budget, and spends it on tasks. A task is one run of one search on one thread. It
 * owns all that it allocates. Its first failure sticks, so inner loops carry on harmlessly and the
 * outer one looks at the status. */
#ifndef JC_GRAPH_TASK_H
#define JC_GRAPH_TASK_H

#include <assert.h>

#include "base/array.h"
#include "graph/filter.h"
#include "graph/work.h"
#include "model/limits.h"
#include "model/path.h"
#include "view/view.h"

/* Only the thread that called jc_plot() uses it. */
struct jc_budget {
    const struct jc_plot_limits *limits;
    double deadline_s, next_question_s;
    bool expired, cancelled;
    bool out_of_room; /* Some task needed more memory or jumps than it may have. */
};

struct jc_budget jc_budget_start(const struct jc_plot_limits *limits);

/* Looks at the clock, and asks the caller. Once true, always true. */
bool jc_budget_says_stop(struct jc_budget *budget);

/* What a search is asked. */
struct jc_query {
    const struct jc_view *view;
    const struct jc_rules *rules;
    struct jc_budget *budget;
    struct jc_error *err;
};

static inline struct jc_query jc_query_under(const struct jc_query *query,
                                             const struct jc_rules *rules)
{
    return (struct jc_query){query->view, rules, query->budget, query->err};
}

struct jc_task {
    const struct jc_query *query;
    const struct jc_view *view;
    const struct jc_rules *rules;
    const struct jc_kernels *kernels;

    size_t spare_bytes; /* At first, all that the limits allow. */
    uint64_t work, most_work, next_check;
    size_t spare_stars; /* See jc_task_keep_star(). */
    unsigned scans;
    double give_way_s;                            /* When that is next due. */
    JC_ARRAY(struct jc_allocation *) allocations; /* In order of age. */

    enum jc_status status; /* JC_E_GAVE_UP at the end of work, time or memory. */
    bool out_of_room;
    struct jc_error err;
};

struct jc_task jc_task_start(const struct jc_query *query, uint64_t most_work);

/* Frees its memory. For the budget's thread. */
void jc_task_end(struct jc_task *task);

/* Ends it, and returns its failure, explained in the query's err; or else JC_OK or, unless
 * something was found, JC_E_NO_ROUTE. */
JC_MUST_USE enum jc_status jc_task_finish(struct jc_task *task, bool found);

/* Whether a search ended with one of its three answers, rather than by an error. */
static inline bool jc_is_verdict(enum jc_status status)
{
    return status == JC_OK || status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP;
}

static inline bool jc_task_goes_on(const struct jc_task *task)
{
    return task->status == JC_OK;
}

/* These do nothing to a task that has failed already. */
void jc_task_fail(struct jc_task *task, enum jc_status status, const char *why);
void jc_task_lacks_room(struct jc_task *task, const char *why);

/* For work that is not counted, on any thread: lets the caller's scheduler pause it. A tight loop
 * calls it once in so many turns. */
enum { JC_TURNS_PER_GIVING_WAY = 256 };
void jc_task_give_way(struct jc_task *task);

/* Both are false once the task has failed, and are for the budget's thread. */
bool jc_task_check(struct jc_task *task);

static inline bool jc_task_spend(struct jc_task *task, uint64_t work)
{
    task->work += work;
    return task->work < task->next_check ? jc_task_goes_on(task) : jc_task_check(task);
}

/* For a search whose work depends on how pages are cut, and whose result must not: it is limited
 * by the stars that it keeps instead. */
static inline void jc_task_keep_star(struct jc_task *task)
{
    if (task->spare_stars-- == 0)
        jc_task_fail(task, JC_E_GAVE_UP, "the work that this effort allows is spent");
}

/* Counts memory that is not the task's against it. False once the task has failed. */
bool jc_task_charge(struct jc_task *task, size_t count, size_t size);

/* Zeroed. NULL on failure. */
void *jc_task_alloc(struct jc_task *task, size_t count, size_t size);

/* Gives memory back early. Accepts NULL. */
void jc_task_free(struct jc_task *task, void *memory);

/* Gives back all that was first allocated since task->allocations.count was `mark`. */
void jc_task_free_since(struct jc_task *task, size_t mark);

bool jc_task_grow(struct jc_task *task, void *items, size_t *capacity, size_t needed, size_t size);

/* As their namesakes of base/array.h, for an array that the task owns. */
#define JC_TASK_RESERVE(task, array, extra)                                            \
    ((array)->count + (extra) <= (array)->capacity ||                                  \
     jc_task_grow(task, &(array)->items, &(array)->capacity, (array)->count + (extra), \
                  sizeof(__typeof__(*(array)->items))))

#define JC_TASK_PUSH(task, array, item) \
    (JC_TASK_RESERVE(task, array, 1) && ((array)->items[(array)->count++] = (item), true))

#endif
