/* One commit of changes to the log, in which each change sees those before it. */
#ifndef JC_STORE_COMMIT_H
#define JC_STORE_COMMIT_H

#include "store/store.h"

struct jc_commit {
    struct jc_txn txn;
    bool has_notes; /* Set by whoever changes one: it is then worth committing with no change. */

    /* The rest is private. */
    struct jc_view *view;
    struct jc_recent *recent; /* A hash table that is never more than half full. */
    size_t slots;
};

/* For at most `most` calls of jc_commit_save(). End it whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_commit_begin(struct jc_commit *commit, struct jc_store *store,
                                           size_t most, struct jc_error *err);

/* Starts a change to the system: one that leaves it as it is, if it is known. */
JC_MUST_USE enum jc_status jc_commit_load(const struct jc_commit *commit, uint64_t id64,
                                          struct jc_delta *delta, struct jc_error *err);

/* A system that arrives where a stand-in is takes its place. */
JC_MUST_USE enum jc_status jc_commit_save(struct jc_commit *commit, struct jc_delta *delta,
                                          struct jc_error *err);

/* Instead, for a replica: the primary's next change, as it is. */
JC_MUST_USE enum jc_status jc_commit_copy(struct jc_commit *commit, const struct jc_system *system,
                                          struct jc_error *err);

/* Commits, durably, if `status` is JC_OK and anything was saved. Returns how it all went. */
JC_MUST_USE enum jc_status jc_commit_end(struct jc_commit *commit, enum jc_status status,
                                         struct jc_error *err);

#endif
