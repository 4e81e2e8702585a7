/* A thread that compacts a store on a schedule, and sooner when the backlog is large. */
#ifndef JC_STORE_COMPACTOR_H
#define JC_STORE_COMPACTOR_H

#include "store/store.h"

/* Pending changes live in memory, so this many start a compaction whatever the schedule. */
enum { JC_BACKLOG_MAX = 500000 };

struct jc_compactor;

/* The period may be INFINITY. The store is borrowed. */
JC_MUST_USE enum jc_status jc_compactor_start(struct jc_store *store, double period_s,
                                              struct jc_compactor **out, struct jc_error *err);

/* Lets a compaction that is under way finish. Accepts NULL. */
void jc_compactor_stop(struct jc_compactor *compactor);

/* It counts from the last compaction. */
void jc_compactor_set_period(struct jc_compactor *compactor, double period_s);

/* Any thread may ask. Accepts NULL. */
struct jc_fault jc_compactor_fault(struct jc_compactor *compactor);

#endif
