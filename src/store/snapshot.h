/* Writing a snapshot: a folder that holds one generation and its manifest.
 *
 * Pending changes are built into a generation in the snapshot's own folder, so the store is only
 * read, and no lock of its is taken. A new folder gets its name last, in one rename. */
#ifndef JC_STORE_SNAPSHOT_H
#define JC_STORE_SNAPSHOT_H

#include "base/progress.h"
#include "store/manifest.h"
#include "store/store.h"

struct jc_snapshot_options {
    const char *out;                    /* A new or empty folder, or one that `replaces` allows. */
    bool copies;                        /* Share no file with the store. */
    const struct jc_progress *progress; /* In bytes. May be NULL. */

    /* A snapshot in `out` is succeeded as in republish.h, with so many earlier ones kept. Only a
     * forced one succeeds a much larger one. */
    bool replaces, is_forced;
    size_t keep;
};

/* The caller releases the manifest, on failure too. *linked_bytes is how much of the snapshot is
 * shared with the store. */
JC_MUST_USE enum jc_status jc_store_snapshot(struct jc_store *store,
                                             const struct jc_snapshot_options *options,
                                             struct jc_manifest *manifest, uint64_t *linked_bytes,
                                             struct jc_error *err);

#endif
