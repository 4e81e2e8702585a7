/* How a store and the parts of its server are faring, as status and metrics tell it. */
#ifndef JC_WIRE_HEALTH_H
#define JC_WIRE_HEALTH_H

#include "base/coverage.h"
#include "base/status.h"
#include "galaxy/report.h"
#include "galaxy/senders.h"

/* Since the feed started. A message is counted once it is dealt with, so `received` is the sum of
 * the other four, and whatever it counts is already visible. */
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
    struct jc_senders senders;
    struct jc_spans heard; /* The latest times in which nothing was missed. */
    bool hears;            /* The latest of those goes on. */
    struct jc_fault fault;
};

#define JC_NO_FEED ((struct jc_feed_counts){.last_message_age_s = -1})

enum jc_replica_state {
    JC_REPLICA_NONE,
    JC_REPLICA_CATCHING_UP,
    JC_REPLICA_FOLLOWING,
    JC_REPLICA_CUT_OFF, /* From its primary. It answers from what it has. */
};

enum jc_dump_stage { JC_DUMP_WAITING, JC_DUMP_DOWNLOADING, JC_DUMP_MERGING };

/* The dump that the server is taking in. A zeroed one is none. */
struct jc_dump_progress {
    enum jc_dump_stage stage;
    char url[320];
    uint64_t bytes, total_bytes; /* The total is 0 if the host does not say. */
    double share;                /* Of all the work, from 0 to 1. */
    double left_s;               /* 0 until there is an estimate. */
};

enum jc_component {
    JC_COMPONENT_FEED,
    JC_COMPONENT_COMPACTION,
    JC_COMPONENT_DUMPS,
    JC_COMPONENT_BACKUP,
    JC_COMPONENT_REPLICA,
    JC_COMPONENT_CONFIG,
    JC_COMPONENTS,
};

extern const char *const JC_PART_NAMES[JC_COMPONENTS];

enum { JC_FAULTS_MAX = 16 };

struct jc_health {
    bool serving;
    struct jc_feed_counts feed;
    struct jc_coverage coverage;
    enum jc_replica_state replica;
    struct jc_dump_progress dump;
    int64_t backup_ms; /* When the newest nightly backup was taken, or 0. */

    size_t fault_count;
    struct jc_part_fault {
        enum jc_component part;
        struct jc_fault fault;
    } faults[JC_FAULTS_MAX];
};

/* Passes over one that is JC_OK. */
void jc_health_add_fault(struct jc_health *health, enum jc_component part,
                         const struct jc_fault *fault);

/* The gaps in one of its coverage's sets. One that is still open ends at the present. */
struct jc_spans jc_health_gaps(const struct jc_health *health, const struct jc_spans *covered);

/* The time up to which no system is known to be missing, or 0. */
int64_t jc_health_complete_ms(const struct jc_health *health);

#endif
