/* Merging reports into a store, through its log. */
#ifndef JC_STORE_INGEST_H
#define JC_STORE_INGEST_H

#include "galaxy/merge.h"
#include "store/store.h"

/* Merges them in order and commits once, durably, or not at all. A report that changes nothing
 * moves no cursor. Stores what became of each in outcomes[]. */
JC_MUST_USE enum jc_status jc_store_ingest(struct jc_store *store, const struct jc_report *reports,
                                           size_t count, enum jc_merged *outcomes,
                                           struct jc_error *err);

#endif
