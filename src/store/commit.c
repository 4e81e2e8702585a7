#include "store/commit.h"

#include <stdlib.h>

#include "base/random.h"
#include "galaxy/merge.h"
#include "view/stack.h"

/* The latest change to a system in this commit, which no view shows yet. */
struct jc_recent {
    uint64_t id64;
    uint64_t number; /* 0 for a free slot. */
};

enum jc_status jc_commit_begin(struct jc_commit *commit, struct jc_store *store, size_t most,
                               struct jc_error *err)
{
    *commit = (struct jc_commit){.slots = 4 * most + 1}; /* Saving makes at most two changes. */
    commit->recent = calloc(commit->slots, sizeof *commit->recent);
    if (commit->recent == NULL)
        return jc_fail_nomem(err);

    /* While we hold the write transaction nobody else commits, so the view stays the latest. */
    JC_TRY(jc_txn_begin(store->log, true, &commit->txn, err));
    return jc_store_view(store, &commit->view, err);
}

static struct jc_recent *slot_for(const struct jc_commit *commit, uint64_t id64)
{
    size_t at = jc_mix(id64) % commit->slots;

    while (commit->recent[at].number != 0 && commit->recent[at].id64 != id64)
        at = (at + 1) % commit->slots;
    return &commit->recent[at];
}

enum jc_status jc_commit_load(const struct jc_commit *commit, uint64_t id64, struct jc_delta *delta,
                              struct jc_error *err)
{
    const uint64_t number = slot_for(commit, id64)->number;

    if (number != 0) {
        JC_TRY(jc_txn_get(&commit->txn, number, delta, err));
        delta->replaces = true;
    } else {
        JC_TRY(jc_view_record(commit->view, id64, &delta->after, &delta->replaces, err));
    }
    if (delta->replaces)
        delta->before = delta->after.star;
    return JC_OK;
}

static enum jc_status append(struct jc_commit *commit, const struct jc_delta *delta,
                             struct jc_error *err)
{
    const uint64_t id64 = delta->after.star.id64;

    JC_TRY(jc_txn_append(&commit->txn, delta, err));
    *slot_for(commit, id64) = (struct jc_recent){id64, commit->txn.head.latest};
    return JC_OK;
}

static enum jc_status displace_stand_in(struct jc_commit *commit, struct jc_system *real,
                                        struct jc_error *err)
{
    struct jc_delta stand_in;

    JC_TRY(jc_commit_load(commit, jc_id64_stand_in(real->star.at), &stand_in, err));
    return jc_delta_displace(&stand_in, real) ? append(commit, &stand_in, err) : JC_OK;
}

enum jc_status jc_commit_save(struct jc_commit *commit, struct jc_delta *delta,
                              struct jc_error *err)
{
    if (jc_delta_arrives(delta))
        JC_TRY(displace_stand_in(commit, &delta->after, err));
    return append(commit, delta, err);
}

enum jc_status jc_commit_copy(struct jc_commit *commit, const struct jc_system *system,
                              struct jc_error *err)
{
    struct jc_delta delta;

    JC_TRY(jc_commit_load(commit, system->star.id64, &delta, err));
    delta.after = *system;
    commit->txn.copies = true;
    return append(commit, &delta, err);
}

enum jc_status jc_commit_end(struct jc_commit *commit, enum jc_status status, struct jc_error *err)
{
    if (status == JC_OK &&
        (commit->has_notes || commit->txn.head.latest != jc_view_cursor(commit->view).number))
        status = jc_txn_commit(&commit->txn, err);
    jc_txn_end(&commit->txn);
    jc_view_unpin(commit->view);
    free(commit->recent);
    return status;
}
