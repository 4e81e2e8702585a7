/* What the endpoints serve. One is shared by every listener, and outlives them. */
#ifndef JC_HTTP_SERVICE_H
#define JC_HTTP_SERVICE_H

#include "http/jobs.h"
#include "http/origins.h"
#include "http/plot_queue.h"
#include "http/traffic.h"
#include "journal/cockpit.h"
#include "store/private_stars.h"
#include "wire/status.h"

enum { JC_CONNECTION_IDLE_S = 30 };

struct jc_service {
    struct jc_store *store;
    struct jc_private_stars *private_stars; /* NULL if no journal is kept private. */
    struct jc_cockpit *cockpit;             /* NULL if no journal is followed. */
    unsigned idle_s; /* A connection on which nothing moves is then closed. */
    struct jc_plot_queue plots;
    struct jc_traffic traffic;
    struct jc_jobs *jobs;

    /* Adds what the server's other parts say of themselves. */
    void (*report)(void *context, struct jc_health *health);
    void *context;

    atomic_bool shares_snapshots; /* Over TCP too. */
    _Atomic enum jc_replica_state replica;

    atomic_uint followers; /* Of the changes. */
    atomic_uint exports;
    atomic_bool stopping; /* Long work for a client should end. */

    pthread_mutex_t settings_mutex;
    struct jc_plot_limits limits;
    struct jc_origins origins;
    atomic_bool allows_origins;
};

void jc_service_init(struct jc_service *service);
void jc_service_release(struct jc_service *service);

/* What one plot may use. It may change while plots run. */
struct jc_plot_limits jc_service_limits(struct jc_service *service);
void jc_service_set_limits(struct jc_service *service, const struct jc_plot_limits *limits);

/* As jc_origins_match(), among origins that may change too. */
struct jc_web_origin jc_service_allowed_origin(struct jc_service *service, const char *origin);
void jc_service_set_origins(struct jc_service *service, const struct jc_origins *origins);

/* With a view that shows all that the feed has counted, which the caller unpins, and its head. */
JC_MUST_USE enum jc_status jc_service_health(const struct jc_service *service,
                                             struct jc_health *health, struct jc_view **view,
                                             struct jc_head *head, struct jc_error *err);

/* The current stars, which for the pilot include the private ones. The caller unpins them. */
JC_MUST_USE enum jc_status jc_service_view(const struct jc_service *service, bool for_pilot,
                                           struct jc_view **view, struct jc_error *err);

/* jc_wire_route() on those, once its turn has come. */
JC_MUST_USE enum jc_status jc_service_route(struct jc_service *service, bool for_pilot,
                                            const json_t *request, bool (*cancelled)(void *context),
                                            void *context, json_t **reply, struct jc_error *err);

#endif
