/* Taking changes back. Each system that they touched is worked out again from the log without them,
 * and the difference is appended as an ordinary change. */
#ifndef JC_STORE_REVERT_H
#define JC_STORE_REVERT_H

#include "store/commit.h"

/* The entries that meet all of these. A zeroed one is all of the log. */
struct jc_selection {
    const char *sender; /* See jc_source_matches(). */
    uint64_t after;     /* A number. */
    int64_t since_s;

    uint64_t last_imported; /* Unless 0: only an import's, up to that number. */
};

enum { JC_EXAMPLES_MAX = 10 };

/* A zeroed one is empty. The caller releases the examples, on failure too. */
struct jc_reverted {
    uint64_t changes;           /* That were taken back. */
    uint64_t systems, removals; /* That are different for it, and of those, that are gone. */
    struct jc_batch examples;   /* Entries. */
    int64_t log_begins_s;       /* The time of its oldest entry, or 0. */
    struct jc_cursor cursor;
};

/* With no sender, the time that is taken back becomes a gap. A dry run commits nothing. */
JC_MUST_USE enum jc_status jc_store_revert(struct jc_store *store,
                                           const struct jc_selection *selection, bool is_dry_run,
                                           struct jc_reverted *reverted, struct jc_error *err);

/* The same within a commit, and leaving the coverage alone. *uncovered_ms is where the first thing
 * that it took back began to cover. */
JC_MUST_USE enum jc_status jc_commit_revert(struct jc_commit *commit,
                                            const struct jc_selection *selection,
                                            struct jc_reverted *reverted, int64_t *uncovered_ms,
                                            struct jc_error *err);

#endif
