/* Checks a whole store, which may be in use: its generation, its log, and that the two agree. */
#ifndef JC_STORE_VERIFY_H
#define JC_STORE_VERIFY_H

#include "base/progress.h"
#include "store/store.h"

/* What was found sound. */
struct jc_verified {
    uint64_t generation;
    struct jc_cursor cursor;
    uint64_t systems, changes;
    uint64_t files, bytes; /* Of the generation. */
};

/* Fails with JC_E_CORRUPT at the first fault, and names its file. The progress may be NULL. */
JC_MUST_USE enum jc_status jc_store_verify(struct jc_store *store,
                                           const struct jc_progress *progress,
                                           struct jc_verified *verified, struct jc_error *err);

#endif
