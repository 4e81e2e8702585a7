/* What the service says of itself. */
#ifndef JC_WIRE_STATUS_H
#define JC_WIRE_STATUS_H

#include <jansson.h>

#include "base/outages.h"
#include "galaxy/report.h"
#include "view/view.h"

#define JC_VERSION "0.1.0"

/* Since the server started. A message is counted once it is dealt with, so `received` is the sum
 * of the other four, and whatever it counts is already visible. */
struct jc_feed_counts {
    uint64_t received;
    uint64_t accepted; /* It told of a system, whether or not that was news. */
    uint64_t ignored;  /* It was sound, and told of none. */
    uint64_t rejected[JC_REJECT_COUNT];
    uint64_t dropped; /* It found the queue full. */
    uint64_t reconnects;
    double last_message_age_s; /* Negative if there has been none. */
    unsigned relays, connected;
    size_t queued_bytes;
    struct jc_hearing hearing;
    struct jc_fault fault;
};

#define JC_NO_FEED ((struct jc_feed_counts){.last_message_age_s = -1})

enum jc_replica_state {
    JC_REPLICA_NONE,
    JC_REPLICA_CATCHING_UP,
    JC_REPLICA_FOLLOWING,
    JC_REPLICA_CUT_OFF, /* From its primary. It answers from what it has. */
};

struct jc_health {
    bool serving;
    struct jc_feed_counts feed;
    struct jc_outages outages;
    struct jc_fault compaction;
    enum jc_replica_state replica;
};

/* All return NULL when memory is short. */

/* The reasons whose counts are not zero. */
json_t *jc_wire_rejections(const uint64_t counts[JC_REJECT_COUNT]);

json_t *jc_wire_cursor(struct jc_cursor cursor);

json_t *jc_wire_status(const struct jc_view *view, uint64_t generation, uint64_t oldest,
                       const struct jc_health *health);

json_t *jc_wire_compaction(uint64_t generation, struct jc_cursor cursor, size_t systems,
                           double seconds);

#endif
