#include "store/compactor.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "base/worker.h"
#include "store/compact.h"

static const double BACKLOG_POLL_S = 1, RETRY_S = 10;

struct jc_compactor {
    struct jc_store *store;
    _Atomic double period_s;
    struct jc_worker worker;

    pthread_mutex_t mutex;
    struct jc_fault fault;
};

static bool has_backlog(const struct jc_store *store)
{
    struct jc_error ignored;
    struct jc_txn txn;

    if (jc_txn_begin(store->log, false, &txn, &ignored) != JC_OK)
        return false;
    const bool crowded = jc_txn_is_crowded(&txn);
    jc_txn_end(&txn);
    return crowded || txn.head.latest - txn.head.covered >= JC_BACKLOG_MAX;
}

static bool compact(struct jc_compactor *compactor)
{
    struct jc_compaction result;
    struct jc_error err = {""};

    const enum jc_status status = jc_store_compact(compactor->store, 0, &result, &err);
    if (status == JC_E_BUSY)
        return false;
    if (status == JC_OK && result.systems > 0)
        jc_log(JC_LOG_INFO, "compacted %zu system%s into generation %" PRIu64 " in %.2f s",
               result.systems, jc_plural(result.systems), result.generation, result.seconds);
    else if (status != JC_OK && status != compactor->fault.status)
        jc_log(JC_LOG_ERROR, "compaction failed, and will be tried again: %s", err.text);

    pthread_mutex_lock(&compactor->mutex);
    compactor->fault = (struct jc_fault){status, err};
    pthread_mutex_unlock(&compactor->mutex);
    return status == JC_OK;
}

static void *run(void *context)
{
    struct jc_compactor *compactor = context;
    double tried_s = jc_monotonic_s(), rest_s = 0;
    bool failed = false;

    while (jc_worker_rest(&compactor->worker, fmin(rest_s, BACKLOG_POLL_S))) {
        const double period_s = fmin(compactor->period_s, failed ? RETRY_S : INFINITY);

        rest_s = tried_s + period_s - jc_monotonic_s();
        if (rest_s <= 0 || (!failed && has_backlog(compactor->store))) {
            failed = !compact(compactor);
            tried_s = jc_monotonic_s();
            rest_s = 0;
        }
    }
    return NULL;
}

enum jc_status jc_compactor_start(struct jc_store *store, double period_s,
                                  struct jc_compactor **out, struct jc_error *err)
{
    struct jc_compactor *compactor = calloc(1, sizeof *compactor);

    *out = NULL;
    if (compactor == NULL)
        return jc_fail_nomem(err);
    compactor->store = store;
    compactor->period_s = period_s;
    pthread_mutex_init(&compactor->mutex, NULL);

    const enum jc_status status = jc_worker_start(&compactor->worker, run, compactor, err);
    if (status == JC_OK)
        *out = compactor;
    else
        jc_compactor_stop(compactor);
    return status;
}

void jc_compactor_stop(struct jc_compactor *compactor)
{
    if (compactor == NULL)
        return;
    jc_worker_stop(&compactor->worker);
    pthread_mutex_destroy(&compactor->mutex);
    free(compactor);
}

void jc_compactor_set_period(struct jc_compactor *compactor, double period_s)
{
    compactor->period_s = period_s;
    jc_worker_wake(&compactor->worker);
}

struct jc_fault jc_compactor_fault(struct jc_compactor *compactor)
{
    if (compactor == NULL)
        return (struct jc_fault){.status = JC_OK};

    pthread_mutex_lock(&compactor->mutex);
    const struct jc_fault fault = compactor->fault;
    pthread_mutex_unlock(&compactor->mutex);
    return fault;
}
