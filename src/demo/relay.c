#include "demo/relay.h"

#include <zlib.h>
#include <zmq.h>

#include "base/clock.h"

enum { SUBSCRIBER_WAIT_MS = 10000, MESSAGE_MAX = 2048 };

static enum jc_status fail_zmq(const char *operation, struct jc_error *err)
{
    return jc_fail(err, JC_E_IO, "the demo's relay cannot %s: %s", operation,
                   zmq_strerror(zmq_errno()));
}

enum jc_status jc_demo_relay_open(struct jc_demo_relay *relay, struct jc_error *err)
{
    size_t size = sizeof relay->endpoint;

    /* To a subscriber XPUB is PUB, but it tells us when one has come. */
    *relay = (struct jc_demo_relay){.zmq = zmq_ctx_new()};
    relay->socket = zmq_socket(relay->zmq, ZMQ_XPUB);
    if (relay->socket == NULL ||
        zmq_setsockopt(relay->socket, ZMQ_LINGER, &(int){0}, sizeof(int)) != 0 ||
        zmq_setsockopt(relay->socket, ZMQ_RCVTIMEO, &(int){SUBSCRIBER_WAIT_MS}, sizeof(int)) != 0 ||
        zmq_bind(relay->socket, "tcp://127.0.0.1:*") != 0 ||
        zmq_getsockopt(relay->socket, ZMQ_LAST_ENDPOINT, relay->endpoint, &size) != 0)
        return fail_zmq("start", err);
    return JC_OK;
}

void jc_demo_relay_close(struct jc_demo_relay *relay)
{
    if (relay->socket != NULL)
        zmq_close(relay->socket);
    if (relay->zmq != NULL)
        zmq_ctx_term(relay->zmq);
}

enum jc_status jc_demo_relay_await_subscriber(const struct jc_demo_relay *relay,
                                              struct jc_error *err)
{
    char subscription;

    return zmq_recv(relay->socket, &subscription, 1, 0) >= 0 ? JC_OK
                                                             : fail_zmq("find its subscriber", err);
}

static json_t *scan_of(const json_t *system, const char *star_class)
{
    const struct jc_utc now = jc_utc(jc_wall_ms());

    /* clang-format off */
    return json_pack("{ss s{ss ss ss} s{ss ss sO sO s[OOO] sO ss sf}}",
                     "$schemaRef", "https://eddn.edcd.io/schemas/journal/1",
                     "header",
                         "uploaderID", "demo",
                         "softwareName", "jetcone demo",
                         "gatewayTimestamp", now.text,
                     "message",
                         "timestamp", now.text,
                         "event", "Scan",
                         "StarSystem", json_object_get(system, "name"),
                         "SystemAddress", json_object_get(system, "id64"),
                         "StarPos", json_object_get(system, "x"), json_object_get(system, "y"),
                                    json_object_get(system, "z"),
                         "BodyName", json_object_get(system, "name"),
                         "StarType", star_class,
                         "DistanceFromArrivalLS", 0.0);
    /* clang-format on */
}

enum jc_status jc_demo_relay_report_scan(const struct jc_demo_relay *relay, const json_t *system,
                                         const char *star_class, struct jc_error *err)
{
    json_t *message = scan_of(system, star_class);
    char text[MESSAGE_MAX];
    Bytef frame[2 * MESSAGE_MAX];
    uLongf frame_size = sizeof frame;

    const size_t size = json_dumpb(message, text, sizeof text, JSON_COMPACT);
    json_decref(message);
    if (size == 0 || size > sizeof text ||
        compress(frame, &frame_size, (Bytef *)text, size) != Z_OK)
        return jc_fail_nomem(err);
    return zmq_send(relay->socket, frame, frame_size, 0) >= 0 ? JC_OK : fail_zmq("publish", err);
}
