/* What the endpoints serve. One is shared by every listener, and outlives them. */
#ifndef JC_HTTP_SERVICE_H
#define JC_HTTP_SERVICE_H

#include "http/turnstile.h"
#include "store/store.h"
#include "wire/status.h"

struct jc_service {
    struct jc_store *store;
    struct jc_plot_limits limits; /* Of one plot. */
    struct jc_turnstile turnstile;

    struct jc_feed_counts (*feed_counts)(void *context);
    void *context;

    atomic_uint followers; /* Of the changes. */
    atomic_bool stopping;  /* Long work for a client should end. */
};

#endif
