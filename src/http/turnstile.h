/* Bounds how many plots run at once, and how many wait. More run than there are cores, and the
 * kernel shares them out, so a long plot never holds up a short one. */
#ifndef JC_HTTP_TURNSTILE_H
#define JC_HTTP_TURNSTILE_H

#include <semaphore.h>
#include <stdatomic.h>

#include "base/status.h"
#include "flight/limits.h"

enum { JC_PLOTS_RUNNING_MAX = 16, JC_PLOTS_WAITING_MAX = 32, JC_PLOT_WAIT_S = 10 };

struct jc_turnstile {
    sem_t places;
    atomic_uint waiting;
};

void jc_turnstile_init(struct jc_turnstile *turnstile);
void jc_turnstile_release(struct jc_turnstile *turnstile);

/* Fails with JC_E_BUSY: at once if the queue is full, or when the wait is over or cancelled. */
JC_MUST_USE enum jc_status jc_turnstile_enter(struct jc_turnstile *turnstile,
                                              const struct jc_plot_limits *limits,
                                              struct jc_error *err);
void jc_turnstile_leave(struct jc_turnstile *turnstile);

#endif
