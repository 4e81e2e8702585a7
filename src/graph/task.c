#include "graph/task.h"

#include <stdlib.h>

#include "base/clock.h"

static const double QUESTION_EVERY_S = 0.003;

struct jc_task jc_task_start(const struct jc_view *view, const struct jc_plot_limits *limits,
                             size_t allowance_bytes)
{
    return (struct jc_task){.view = view,
                            .sieve = limits->portable ? &JC_SIEVE_PORTABLE : jc_sieve_fastest(),
                            .spare_bytes = allowance_bytes};
}

static void fail(struct jc_task *task, enum jc_status status, const char *why)
{
    if (task->status == JC_OK)
        task->status = jc_fail(&task->err, status, "%s", why);
}

static bool charge(struct jc_task *task, size_t count, size_t size)
{
    if (count > task->spare_bytes / size) {
        fail(task, JC_E_GAVE_UP, "the plot's memory is spent");
        return false;
    }
    task->spare_bytes -= count * size;
    return true;
}

void *jc_task_alloc(struct jc_task *task, size_t count, size_t size)
{
    if (!charge(task, count, size))
        return NULL;

    void *memory = calloc(count, size);

    if (memory == NULL)
        fail(task, JC_E_NOMEM, "out of memory");
    return memory;
}

bool jc_task_grow(struct jc_task *task, void *items, size_t *capacity, size_t needed, size_t size)
{
    const size_t before = *capacity;

    if (task->status != JC_OK)
        return false;
    if (!jc_array_grow(items, capacity, needed, size)) {
        fail(task, JC_E_NOMEM, "out of memory");
        return false;
    }

    /* Going over the allowance fails the task, but the caller has its room and must free it. */
    charge(task, *capacity - before, size);
    return true;
}

void jc_task_cards(struct jc_task *task, unsigned level, uint64_t block,
                   struct jc_card cards[JC_BLOCK_CARDS])
{
    if (task->status == JC_OK)
        task->status = jc_view_card_block(task->view, level, block, cards, &task->err);
    if (task->status != JC_OK)
        memset(cards, 0, JC_BLOCK_CARDS * sizeof *cards);
}

struct jc_watch jc_watch_start(const struct jc_plot_limits *limits)
{
    return (struct jc_watch){.limits = limits, .deadline_s = jc_monotonic_s() + limits->time_s};
}

bool jc_watch_says_stop(struct jc_watch *watch)
{
    const struct jc_plot_limits *limits = watch->limits;
    const double now = jc_monotonic_s();

    watch->expired |= now >= watch->deadline_s;
    if (limits->cancelled != NULL && !watch->cancelled && now >= watch->next_question_s) {
        watch->cancelled = limits->cancelled(limits->context);
        watch->next_question_s = now + QUESTION_EVERY_S;
    }
    return watch->expired || watch->cancelled;
}
