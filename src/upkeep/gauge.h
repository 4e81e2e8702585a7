/* How far the taking in of a dump has got, and how long is left. It keeps the log informed, and any
 * thread may use it. */
#ifndef JC_UPKEEP_GAUGE_H
#define JC_UPKEEP_GAUGE_H

#include <pthread.h>

#include "wire/health.h"

struct jc_gauge {
    pthread_mutex_t mutex;
    struct jc_dump_progress progress;
    uint64_t records;
    double timed_s; /* Since when the present stage has gone at its present pace. */
    double log_due_s, log_every_s;
};

void jc_gauge_init(struct jc_gauge *gauge);
void jc_gauge_release(struct jc_gauge *gauge);

void jc_gauge_begin(struct jc_gauge *gauge, const char *url, uint64_t total_bytes);
void jc_gauge_end(struct jc_gauge *gauge);

/* The bytes that have been passed on, and how many of those came from the host and not the disk. */
void jc_gauge_download(struct jc_gauge *gauge, uint64_t bytes, uint64_t fetched);

/* The records that those bytes held. */
void jc_gauge_records(struct jc_gauge *gauge, uint64_t records);

void jc_gauge_merge(struct jc_gauge *gauge, uint64_t records_done, uint64_t records);

struct jc_dump_progress jc_gauge_read(struct jc_gauge *gauge);

#endif
