/* One commit of changes to the log, in which each change sees those before it. */
#ifndef JC_STORE_COMMIT_H
#define JC_STORE_COMMIT_H

#include "store/store.h"

struct jc_commit {
    struct jc_txn txn;
    struct jc_view *view; /* Of the store as it was at the start. */
    bool has_news;        /* Whoever changes a note sets this, or it might not be committed. */

    /* The rest is private. */
    struct jc_recent *recent; /* A hash table that is never more than half full. */
    size_t slots, used;
};

/* End it whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_commit_begin(struct jc_commit *commit, struct jc_store *store,
                                           struct jc_error *err);

/* Starts a change to the system: one that leaves it as it is, if it is known. */
JC_MUST_USE enum jc_status jc_commit_load(const struct jc_commit *commit, uint64_t id64,
                                          struct jc_delta *delta, struct jc_error *err);

/* Whether any system, in this commit or before it, has the name that this one has. */
JC_MUST_USE enum jc_status jc_commit_has_namesake(const struct jc_commit *commit,
                                                  const struct jc_system *system, bool *has,
                                                  struct jc_error *err);

/* Appends the entry as it is. */
JC_MUST_USE enum jc_status jc_commit_append(struct jc_commit *commit, struct jc_entry *entry,
                                            struct jc_error *err);

/* If only systems that found the name taken still have it, it becomes the first one's. */
JC_MUST_USE enum jc_status jc_commit_pass_name_on(struct jc_commit *commit, const char *name,
                                                  const struct jc_source *source,
                                                  struct jc_error *err);

/* Lets the entry's system take the place of any stand-in where it is, and absorb what that knew. */
JC_MUST_USE enum jc_status jc_commit_displace(struct jc_commit *commit, struct jc_entry *entry,
                                              struct jc_error *err);

/* Does that if the system arrives there, and appends. */
JC_MUST_USE enum jc_status jc_commit_save(struct jc_commit *commit, struct jc_entry *entry,
                                          struct jc_error *err);

/* Does to its system as that is now what the entry did then, and saves any change. */
JC_MUST_USE enum jc_status jc_commit_replay(struct jc_commit *commit, const struct jc_entry *entry,
                                            struct jc_error *err);

/* Begins a new history on that generation, and replays in it the entries after that number. */
JC_MUST_USE enum jc_status jc_commit_rebase(struct jc_commit *commit,
                                            struct jc_generation *generation, uint64_t after,
                                            struct jc_error *err);

/* Commits, durably, if `status` is JC_OK and there is news. Returns how it all went. */
JC_MUST_USE enum jc_status jc_commit_end(struct jc_commit *commit, enum jc_status status,
                                         struct jc_error *err);

#endif
