/* A thread that goes round a loop, resting in between, until it is told to stop. */
#ifndef JC_BASE_WORKER_H
#define JC_BASE_WORKER_H

#include <semaphore.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/thread.h"

/* A zeroed one has not started, and may be stopped all the same. */
struct jc_worker {
    struct jc_thread thread;
    sem_t alarm;
    atomic_bool stopping;
};

JC_MUST_USE static inline enum jc_status
jc_worker_start(struct jc_worker *worker, void *(*run)(void *), void *context, struct jc_error *err)
{
    sem_init(&worker->alarm, 0, 0);
    return jc_thread_start(&worker->thread, run, context, err);
}

/* For the thread itself. False if it is to stop instead, and must then not rest again. */
static inline bool jc_worker_rest(struct jc_worker *worker, double seconds)
{
    const struct timespec wake = jc_deadline_in(seconds);

    sem_clockwait(&worker->alarm, CLOCK_MONOTONIC, &wake);
    return !worker->stopping;
}

/* Cuts the thread's rest short, or else its next. */
static inline void jc_worker_wake(struct jc_worker *worker)
{
    sem_post(&worker->alarm);
}

static inline void jc_worker_stop(struct jc_worker *worker)
{
    if (!worker->thread.started)
        return;
    worker->stopping = true;
    jc_worker_wake(worker);
    jc_thread_join(&worker->thread);
    sem_destroy(&worker->alarm);
}

#endif
