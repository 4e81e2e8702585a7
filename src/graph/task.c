#include "graph/task.h"

#include <stdlib.h>

#include "base/clock.h"

enum { WORK_BETWEEN_CHECKS = 2048 };

static const double QUESTION_EVERY_S = 0.003;

/* It lies just before the memory that is handed out, and keeps that aligned. */
struct jc_allocation {
    _Alignas(max_align_t) size_t number;
    size_t bytes;
};

struct jc_budget jc_budget_start(const struct jc_plot_limits *limits)
{
    return (struct jc_budget){.limits = limits, .deadline_s = jc_monotonic_s() + limits->time_s};
}

/* Returns whether it was due. */
static bool give_way(const struct jc_plot_limits *limits, double *due_s)
{
    if (jc_monotonic_s() < *due_s)
        return false;
    if (limits->give_way != NULL)
        limits->give_way(limits->scheduler);
    *due_s = jc_monotonic_s() + QUESTION_EVERY_S;
    return true;
}

bool jc_budget_says_stop(struct jc_budget *budget)
{
    const struct jc_plot_limits *limits = budget->limits;

    budget->expired |= jc_monotonic_s() >= budget->deadline_s;
    if (give_way(limits, &budget->next_question_s) && limits->cancelled != NULL &&
        !budget->cancelled)
        budget->cancelled = limits->cancelled(limits->context);
    return budget->expired || budget->cancelled;
}

void jc_task_give_way(struct jc_task *task)
{
    give_way(task->query->budget->limits, &task->give_way_s);
}

struct jc_task jc_task_start(const struct jc_query *query, uint64_t most_work)
{
    const struct jc_plot_limits *limits = query->budget->limits;

    return (struct jc_task){query,
                            query->view,
                            query->rules,
                            jc_kernels_for(limits->portable),
                            .spare_bytes = limits->memory_bytes,
                            .most_work = most_work,
                            .spare_stars = SIZE_MAX};
}

void jc_task_end(struct jc_task *task)
{
    jc_task_free_since(task, 0);
    free(task->allocations.items);
    task->query->budget->out_of_room |= task->out_of_room;
}

enum jc_status jc_task_finish(struct jc_task *task, bool found)
{
    struct jc_error *err = task->query->err;

    jc_task_end(task);
    if (task->status == JC_E_GAVE_UP)
        return jc_fail(err, JC_E_GAVE_UP, "no route was found or ruled out: %s", task->err.text);
    if (task->status != JC_OK)
        return jc_fail(err, task->status, "%s", task->err.text);
    return found ? JC_OK : jc_fail(err, JC_E_NO_ROUTE, "there is no route");
}

void jc_task_fail(struct jc_task *task, enum jc_status status, const char *why)
{
    if (task->status == JC_OK)
        task->status = jc_fail(&task->err, status, "%s", why);
}

void jc_task_lacks_room(struct jc_task *task, const char *why)
{
    task->out_of_room |= task->status == JC_OK;
    jc_task_fail(task, JC_E_GAVE_UP, why);
}

bool jc_task_check(struct jc_task *task)
{
    struct jc_budget *budget = task->query->budget;

    if (task->work >= task->most_work)
        jc_task_fail(task, JC_E_GAVE_UP, "the work that this effort allows is spent");
    if (task->status == JC_OK && jc_budget_says_stop(budget))
        jc_task_fail(task, JC_E_GAVE_UP,
                     budget->cancelled ? "the plot was cancelled" : "the time limit has passed");
    task->next_check = JC_MIN(task->work + WORK_BETWEEN_CHECKS, task->most_work);
    return task->status == JC_OK;
}

bool jc_task_charge(struct jc_task *task, size_t count, size_t size)
{
    if (count > JC_MIN(task->spare_bytes, PTRDIFF_MAX) / size)
        jc_task_lacks_room(task, "the plot's memory is spent");
    if (task->status == JC_OK)
        task->spare_bytes -= count * size;
    return task->status == JC_OK;
}

/* Memory that is new is zeroed. What is added to old memory is not. */
static void *enlarge(struct jc_task *task, void *memory, size_t more, size_t size)
{
    struct jc_allocation *old = memory != NULL ? (struct jc_allocation *)memory - 1 : NULL;
    const struct jc_allocation head = {old != NULL ? old->number : task->allocations.count,
                                       (old != NULL ? old->bytes : 0) + more * size};
    struct jc_allocation *new = NULL;

    assert(old == NULL || task->allocations.items[head.number] == old);
    if (!jc_task_charge(task, more, size))
        return NULL;
    if (old != NULL)
        new = realloc(old, sizeof head + head.bytes);
    else if (JC_ARRAY_PUSH(&task->allocations, NULL))
        new = calloc(1, sizeof head + head.bytes);
    if (new == NULL) {
        task->status = jc_fail_nomem(&task->err);
        return NULL;
    }
    *new = head;
    task->allocations.items[head.number] = new;
    return new + 1;
}

void *jc_task_alloc(struct jc_task *task, size_t count, size_t size)
{
    return enlarge(task, NULL, count, size);
}

bool jc_task_grow(struct jc_task *task, void *items, size_t *capacity, size_t needed, size_t size)
{
    const size_t grown = JC_MAX(needed, *capacity + *capacity / 2 + 16);
    void *memory;

    memcpy(&memory, items, sizeof memory);
    memory = enlarge(task, memory, grown - *capacity, size);
    if (memory == NULL)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

static void give_back(struct jc_task *task, size_t number)
{
    struct jc_allocation **allocation = &task->allocations.items[number];

    task->spare_bytes += *allocation != NULL ? (*allocation)->bytes : 0;
    free(*allocation);
    *allocation = NULL;
}

void jc_task_free(struct jc_task *task, void *memory)
{
    if (memory != NULL)
        give_back(task, ((struct jc_allocation *)memory - 1)->number);
}

void jc_task_free_since(struct jc_task *task, size_t mark)
{
    while (task->allocations.count > mark)
        give_back(task, --task->allocations.count);
}
