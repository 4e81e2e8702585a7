/* A stand-in for the EDDN relay, on loopback. It belongs to one thread. */
#ifndef JC_DEMO_RELAY_H
#define JC_DEMO_RELAY_H

#include <jansson.h>

#include "base/status.h"

struct jc_demo_relay {
    char endpoint[64];
    void *zmq, *socket;
};

/* Close the relay whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_demo_relay_open(struct jc_demo_relay *relay, struct jc_error *err);
void jc_demo_relay_close(struct jc_demo_relay *relay);

/* What is published before then is lost. */
JC_MUST_USE enum jc_status jc_demo_relay_await_subscriber(const struct jc_demo_relay *relay,
                                                          struct jc_error *err);

/* Publishes what a pilot's tools send on scanning a star of that class at the arrival point of that
 * system, which is as the API gives it. */
JC_MUST_USE enum jc_status jc_demo_relay_report_scan(const struct jc_demo_relay *relay,
                                                     const json_t *system, const char *star_class,
                                                     struct jc_error *err);

#endif
