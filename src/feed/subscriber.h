/* A thread that only receives from relays, into an inbox, and keeps its connections alive. All of
 * the server's ZeroMQ is behind this file. */
#ifndef JC_FEED_SUBSCRIBER_H
#define JC_FEED_SUBSCRIBER_H

#include "base/status.h"
#include "feed/inbox.h"

enum { JC_RELAYS_MAX = 16, JC_ENDPOINT_BUFFER = 512 };

struct jc_relays {
    char endpoints[JC_RELAYS_MAX][JC_ENDPOINT_BUFFER];
    size_t count;
    double silence_s; /* After which a connection is rebuilt. */
};

struct jc_subscriber;

/* A relay need not be up yet, but an ill-formed endpoint is JC_E_REQUEST. */
JC_MUST_USE enum jc_status jc_subscriber_start(const struct jc_relays *relays,
                                               struct jc_inbox *inbox, struct jc_subscriber **out,
                                               struct jc_error *err);

/* Passes on what has already arrived. Accepts NULL. */
void jc_subscriber_stop(struct jc_subscriber *subscriber);

/* How often a connection was lost, or given up as silent. */
uint64_t jc_subscriber_reconnects(const struct jc_subscriber *subscriber);

unsigned jc_subscriber_connected(const struct jc_subscriber *subscriber);

/* When its thread last came round its loop, on the monotonic clock. */
double jc_subscriber_turned_s(const struct jc_subscriber *subscriber);

#endif
