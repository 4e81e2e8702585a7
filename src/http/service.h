/* What the endpoints serve. One is shared by every listener, and outlives them. */
#ifndef JC_HTTP_SERVICE_H
#define JC_HTTP_SERVICE_H

#include "http/jobs.h"
#include "http/metrics.h"
#include "http/turnstile.h"
#include "store/compactor.h"
#include "wire/status.h"

enum { JC_CONNECTION_IDLE_S = 30 };

struct jc_service {
    struct jc_store *store;
    struct jc_plot_limits limits; /* Of one plot. */
    unsigned idle_s;              /* A connection on which nothing moves is then closed. */
    struct jc_turnstile turnstile;
    struct jc_traffic traffic;
    struct jc_compactor *compactor; /* May be NULL. */
    struct jc_jobs *jobs;

    struct jc_feed_counts (*feed_counts)(void *context);
    void *context;

    bool shares_snapshots; /* Over TCP too. */
    _Atomic enum jc_replica_state replica;

    atomic_uint followers; /* Of the changes. */
    atomic_bool stopping;  /* Long work for a client should end. */
};

/* Ask before taking a view, so that the view shows all that the feed has counted. */
JC_MUST_USE enum jc_status jc_service_health(const struct jc_service *service,
                                             struct jc_health *health, struct jc_error *err);

/* jc_wire_route() on the current stars, once the turnstile lets it in. */
JC_MUST_USE enum jc_status jc_service_route(struct jc_service *service, const json_t *request,
                                            bool (*cancelled)(void *context), void *context,
                                            json_t **reply, struct jc_error *err);

#endif
