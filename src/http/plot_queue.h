/* Bounds how many plots run at once, and how many wait. More run than there are cores, and the
 * kernel shares them out, but those that have run for a while give way to those that have not. When
 * every place is taken, each waiting plot still gets one brief try. So long plots never hold up a
 * short one. Any number of threads may call. */
#ifndef JC_HTTP_PLOT_QUEUE_H
#define JC_HTTP_PLOT_QUEUE_H

#include <jansson.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/status.h"
#include "model/limits.h"

enum {
    JC_PLOTS_RUNNING_MAX = 16,
    JC_PLOTS_WAITING_MAX = 32,
    JC_PLOTS_TRYING_MAX = 4, /* Of those that wait. */
    JC_PLOT_WAIT_S = 10,
    JC_PLOT_TRY_S = 1,
};

struct jc_plot_queue {
    sem_t places, tries;
    atomic_uint running, waiting;
    atomic_uint young, old; /* Of those at work, brief tries included. */
    unsigned cores;
};

void jc_plot_queue_init(struct jc_plot_queue *queue);
void jc_plot_queue_release(struct jc_plot_queue *queue);

/* Work that sets *reply as the functions of wire/ do. It may be cancelled and started again. */
struct jc_turn {
    enum jc_status (*take)(void *context, const struct jc_plot_limits *limits, json_t **reply,
                           struct jc_error *err);
    void *context;
};

/* Fails as the turn does, or with JC_E_BUSY: at once if the queue is full, or when the wait is over
 * or cancelled. */
JC_MUST_USE enum jc_status jc_plot_queue_run(struct jc_plot_queue *queue, struct jc_turn turn,
                                             const struct jc_plot_limits *limits, json_t **reply,
                                             struct jc_error *err);

#endif
