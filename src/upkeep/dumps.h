/* A thread that keeps a store complete from a host of dumps: it seeds the store, merges each day's
 * dump, and fills the feed's gaps. */
#ifndef JC_UPKEEP_DUMPS_H
#define JC_UPKEEP_DUMPS_H

#include "store/store.h"
#include "wire/health.h"

enum { JC_DUMPS_URL_BUFFER = 1024 };

struct jc_dumps_options {
    char url[JC_DUMPS_URL_BUFFER]; /* Of the folder; empty for none. */
    double every_s;                /* How often it is looked at. */
    bool wants_galaxy, has_feed;   /* See struct jc_dump_needs. */
};

struct jc_dumps;

/* The store is borrowed. */
JC_MUST_USE enum jc_status jc_dumps_start(struct jc_store *store,
                                          const struct jc_dumps_options *options,
                                          struct jc_dumps **out, struct jc_error *err);

/* Abandons a dump that has yet to commit, and keeps what has come of it. Accepts NULL. */
void jc_dumps_stop(struct jc_dumps *dumps);

/* Has it look at the host as soon as it is free, whatever failed before. Accepts NULL. */
void jc_dumps_hurry(struct jc_dumps *dumps);

/* Adds its progress and its faults. Any thread may ask. Accepts NULL. */
void jc_dumps_report(struct jc_dumps *dumps, struct jc_health *health);

#endif
