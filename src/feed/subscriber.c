#include "feed/subscriber.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zmq.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/thread.h"
#include "feed/eddn.h"

enum {
    POLL_MS = 50,
    BURST_FRAMES = 4096, /* From one relay, before the others get a turn. */

    /* A frame over this costs the connection, so it is well above the limit that is counted. */
    WIRE_FRAME_MAX = 8 * JC_EDDN_FRAME_MAX,
};

/* libzmq retries a lost connection at once or, if a protocol error ended it, never. */
#define RETRY_WAIT_S 0.25

/* It backs off from a port that refuses, but not from a peer that accepts and then hangs up. */
#define REBUFFED_WAIT_S 1

/* A store's first connection may take this long before it counts as an outage. */
#define GRACE_S 2

struct link {
    const char *endpoint;
    void *socket, *monitor; /* Both NULL while it waits to be rebuilt. */
    double heard_s;
    double rebuild_s; /* When to stop relying on libzmq to connect. */
    bool connected;
};

struct jc_subscriber {
    void *zmq;
    struct jc_relays relays;
    struct link links[JC_RELAYS_MAX];
    unsigned monitors_made;
    struct jc_inbox *inbox;
    struct jc_thread thread;
    atomic_bool stopping;
    _Atomic uint64_t reconnects;
    atomic_uint connected;
    _Atomic double turned_s;
};

static void close_link(struct link *link)
{
    if (link->socket != NULL) {
        zmq_socket_monitor(link->socket, NULL, 0);
        zmq_close(link->socket);
    }
    if (link->monitor != NULL)
        zmq_close(link->monitor);
    link->socket = link->monitor = NULL;
}

/* Heartbeats stay off: with a full queue they abort libzmq 4.3.4. */
static bool configure(void *socket)
{
    static const struct {
        int option, value;
    } OPTIONS[] = {
        {ZMQ_LINGER, 0},
        {ZMQ_IPV6, 1},
        {ZMQ_RECONNECT_IVL_MAX, 2000},
        {ZMQ_TCP_KEEPALIVE, 1},
        {ZMQ_TCP_KEEPALIVE_IDLE, 30},
        {ZMQ_TCP_KEEPALIVE_INTVL, 10},
        {ZMQ_TCP_KEEPALIVE_CNT, 3},
    };
    const int64_t frame_max = WIRE_FRAME_MAX;

    for (size_t i = 0; i < JC_COUNT(OPTIONS); i++)
        if (zmq_setsockopt(socket, OPTIONS[i].option, &OPTIONS[i].value, sizeof(int)) != 0)
            return false;
    return zmq_setsockopt(socket, ZMQ_MAXMSGSIZE, &frame_max, sizeof frame_max) == 0 &&
           zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0) == 0;
}

static enum jc_status open_link(struct jc_subscriber *subscriber, struct link *link,
                                struct jc_error *err)
{
    const int events =
        ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_CONNECT_RETRIED;
    char address[48];

    snprintf(address, sizeof address, "inproc://monitor-%u", subscriber->monitors_made++);
    *link = (struct link){link->endpoint,
                          zmq_socket(subscriber->zmq, ZMQ_SUB),
                          zmq_socket(subscriber->zmq, ZMQ_PAIR),
                          jc_monotonic_s(),
                          INFINITY,
                          false};
    if (link->socket != NULL && link->monitor != NULL && configure(link->socket) &&
        zmq_socket_monitor(link->socket, address, events) == 0 &&
        zmq_connect(link->monitor, address) == 0 && zmq_connect(link->socket, link->endpoint) == 0)
        return JC_OK;

    const int cause = zmq_errno();
    close_link(link);
    if (cause == EINVAL || cause == EPROTONOSUPPORT || cause == ENOCOMPATPROTO)
        return jc_fail(err, JC_E_REQUEST,
                       "relay: \"%.200s\" is not an endpoint; give tcp://HOST:PORT, or live",
                       link->endpoint);
    return jc_fail(err, JC_E_IO, "subscribe to %.200s: %s", link->endpoint, zmq_strerror(cause));
}

static void receive_frames(struct jc_subscriber *subscriber, struct link *link)
{
    zmq_msg_t frame;

    zmq_msg_init(&frame);
    for (int i = 0; i < BURST_FRAMES && zmq_msg_recv(&frame, link->socket, ZMQ_DONTWAIT) >= 0;
         i++) {
        jc_inbox_put(subscriber->inbox, zmq_msg_data(&frame), zmq_msg_size(&frame));
        link->heard_s = jc_monotonic_s();
    }
    zmq_msg_close(&frame);
}

static void set_connected(struct jc_subscriber *subscriber, struct link *link, bool connected)
{
    if (connected && !link->connected) {
        jc_inbox_hear(subscriber->inbox, jc_wall_ms());
        subscriber->connected++;
    }
    if (!connected && link->connected)
        subscriber->connected--;
    if (subscriber->connected == 0)
        jc_inbox_deafen(subscriber->inbox);
    link->connected = connected;
}

/* An event is two frames: its number first, and then an address that we know. */
static void receive_events(struct jc_subscriber *subscriber, struct link *link)
{
    uint16_t event;

    while (zmq_recv(link->monitor, &event, sizeof event, ZMQ_DONTWAIT) >= 0) {
        zmq_recv(link->monitor, NULL, 0, ZMQ_DONTWAIT);
        if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED)
            jc_log(JC_LOG_INFO, "connected to the relay %s", link->endpoint);
        if (event == ZMQ_EVENT_DISCONNECTED && !link->connected) {
            close_link(link);
            link->rebuild_s = jc_monotonic_s() + REBUFFED_WAIT_S;
            return;
        }
        if (event == ZMQ_EVENT_DISCONNECTED) {
            jc_log(JC_LOG_WARNING, "lost the relay %s", link->endpoint);
            subscriber->reconnects++;
        }
        set_connected(subscriber, link, event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED);
        link->rebuild_s =
            event == ZMQ_EVENT_DISCONNECTED ? jc_monotonic_s() + RETRY_WAIT_S : INFINITY;
    }
}

static void tend(struct jc_subscriber *subscriber, struct link *link)
{
    struct jc_error err;

    if (link->socket != NULL) {
        receive_frames(subscriber, link);
        receive_events(subscriber, link);
    }

    const double now_s = jc_monotonic_s();
    if (now_s >= link->heard_s + subscriber->relays.silence_s) {
        jc_log(JC_LOG_WARNING, "nothing from the relay %s for %g s; connecting again",
               link->endpoint, subscriber->relays.silence_s);
        subscriber->reconnects++;
    } else if (now_s < link->rebuild_s) {
        return;
    }
    set_connected(subscriber, link, false);
    close_link(link);
    if (open_link(subscriber, link, &err) != JC_OK)
        jc_log(JC_LOG_ERROR, "%s", err.text);
}

static void await_news(const struct jc_subscriber *subscriber)
{
    zmq_pollitem_t items[2 * JC_RELAYS_MAX];
    int count = 0;

    for (const struct link *link = subscriber->links;
         link < subscriber->links + subscriber->relays.count; link++) {
        if (link->socket != NULL) {
            items[count++] = (zmq_pollitem_t){link->socket, 0, ZMQ_POLLIN, 0};
            items[count++] = (zmq_pollitem_t){link->monitor, 0, ZMQ_POLLIN, 0};
        }
    }
    zmq_poll(items, count, POLL_MS);
}

static void *run(void *context)
{
    struct jc_subscriber *subscriber = context;
    const int64_t started_ms = jc_wall_ms();
    double grace_ends_s = jc_monotonic_s() + GRACE_S;

    for (bool last = false; !last;) {
        await_news(subscriber);
        last = subscriber->stopping;
        for (size_t i = 0; i < subscriber->relays.count; i++)
            tend(subscriber, &subscriber->links[i]);
        subscriber->turned_s = jc_monotonic_s();

        if (subscriber->turned_s >= grace_ends_s) {
            grace_ends_s = INFINITY;
            if (jc_inbox_counts(subscriber->inbox).heard.count == 0) {
                jc_inbox_hear(subscriber->inbox, started_ms);
                jc_inbox_deafen(subscriber->inbox);
            }
        }
    }
    return NULL;
}

enum jc_status jc_subscriber_start(const struct jc_relays *relays, struct jc_inbox *inbox,
                                   struct jc_subscriber **out, struct jc_error *err)
{
    struct jc_subscriber *subscriber = calloc(1, sizeof *subscriber);

    *out = NULL;
    if (subscriber == NULL)
        return jc_fail_nomem(err);
    subscriber->inbox = inbox;
    subscriber->turned_s = jc_monotonic_s();
    subscriber->relays = *relays;
    subscriber->zmq = zmq_ctx_new();

    enum jc_status status = subscriber->zmq != NULL ? JC_OK : jc_fail_errno(err, "start", "ZeroMQ");
    for (size_t i = 0; status == JC_OK && i < relays->count; i++) {
        subscriber->links[i].endpoint = subscriber->relays.endpoints[i];
        status = open_link(subscriber, &subscriber->links[i], err);
    }
    if (status == JC_OK)
        status = jc_thread_start(&subscriber->thread, run, subscriber, err);
    if (status == JC_OK)
        *out = subscriber;
    else
        jc_subscriber_stop(subscriber);
    return status;
}

void jc_subscriber_stop(struct jc_subscriber *subscriber)
{
    if (subscriber == NULL)
        return;
    subscriber->stopping = true;
    jc_thread_join(&subscriber->thread);
    for (size_t i = 0; i < subscriber->relays.count; i++)
        close_link(&subscriber->links[i]);
    if (subscriber->zmq != NULL)
        zmq_ctx_term(subscriber->zmq);
    free(subscriber);
}

uint64_t jc_subscriber_reconnects(const struct jc_subscriber *subscriber)
{
    return subscriber->reconnects;
}

unsigned jc_subscriber_connected(const struct jc_subscriber *subscriber)
{
    return subscriber->connected;
}

double jc_subscriber_turned_s(const struct jc_subscriber *subscriber)
{
    return subscriber->turned_s;
}
