/* A thread that may not have started, so that half-built objects can be torn down. */
#ifndef JC_BASE_THREAD_H
#define JC_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

#include "base/status.h"

/* A zeroed one has not started. */
struct jc_thread {
    pthread_t id;
    bool started;
};

JC_MUST_USE static inline enum jc_status
jc_thread_start(struct jc_thread *thread, void *(*run)(void *), void *context, struct jc_error *err)
{
    thread->started = pthread_create(&thread->id, NULL, run, context) == 0;
    return thread->started ? JC_OK : jc_fail(err, JC_E_NOMEM, "cannot start a thread");
}

static inline void jc_thread_join(struct jc_thread *thread)
{
    if (thread->started)
        pthread_join(thread->id, NULL);
    thread->started = false;
}

#endif
