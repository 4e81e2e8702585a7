/* The second half of an import: committing what a spool holds, all of it or none, while the feed
 * goes on.
 *
 * A modest import is appended to the log, so that whoever follows the changes sees it, and is then
 * compacted. A larger one is written straight into a generation and begins a new history. Either
 * way it is worked out against the generation alone, and in the commit reconciled with each system
 * that the feed has changed since. */
#ifndef JC_STORE_IMPORT_H
#define JC_STORE_IMPORT_H

#include "base/coverage.h"
#include "store/spool.h"
#include "store/store.h"

enum { JC_IMPORT_LOGGED_MAX = 1000000 };

struct jc_import_options {
    uint64_t logged_max;                /* The most changes that go through the log. */
    const struct jc_progress *progress; /* May be NULL. */

    /* What the files are known to cover, which commits with them. NULL if that is nothing. */
    const struct jc_cover *cover;

    bool is_fetched; /* By the server itself. Such an import cannot be undone. */
    bool is_forced;  /* Whatever jc_import_check_counts() says. */

    /* May be NULL. Once it is true, the import soon fails with JC_E_BUSY, or commits. */
    bool (*cancelled)(void *context);
    void *context;
};

JC_MUST_USE enum jc_status jc_store_import(struct jc_store *store, struct jc_spool *spool,
                                           const struct jc_import_options *options,
                                           struct jc_import_counts *counts, struct jc_error *err);

/* Works it out, and changes nothing. It fills an empty batch with a few entries as examples, which
 * the caller releases, on failure too. */
JC_MUST_USE enum jc_status jc_import_preview(struct jc_view *view, struct jc_spool *spool,
                                             const struct jc_import_options *options,
                                             struct jc_import_counts *counts,
                                             struct jc_batch *examples, struct jc_error *err);

/* Fails with JC_E_INPUT if it is at odds with too many of the known systems that it names. */
JC_MUST_USE enum jc_status jc_import_check_counts(const struct jc_import_counts *counts,
                                                  struct jc_error *err);

#endif
