#include "store/ingest.h"

#include <stdlib.h>

#include "base/random.h"
#include "view/stack.h"

/* The latest change to a system in this commit, which no view shows yet. */
struct recent {
    uint64_t id64;
    uint64_t number; /* 0 for a free slot. */
};

struct commit {
    struct jc_txn txn;
    struct jc_view *view;
    struct recent *recent; /* A hash table that is never more than half full. */
    size_t slots;
};

static struct recent *slot_for(const struct commit *commit, uint64_t id64)
{
    size_t at = jc_mix(id64) % commit->slots;

    while (commit->recent[at].number != 0 && commit->recent[at].id64 != id64)
        at = (at + 1) % commit->slots;
    return &commit->recent[at];
}

/* Starts a change to the system: one that leaves it as it is, if it is known. */
static enum jc_status load(const struct commit *commit, uint64_t id64, struct jc_delta *delta,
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

static enum jc_status save(struct commit *commit, const struct jc_delta *delta,
                           struct jc_error *err)
{
    const uint64_t id64 = delta->after.star.id64;

    JC_TRY(jc_txn_append(&commit->txn, delta, err));
    *slot_for(commit, id64) = (struct recent){id64, commit->txn.head.latest};
    return JC_OK;
}

static enum jc_status displace_stand_in(struct commit *commit, struct jc_system *real,
                                        struct jc_error *err)
{
    struct jc_delta stand_in;

    JC_TRY(load(commit, jc_id64_stand_in(real->star.at), &stand_in, err));
    if (!stand_in.replaces || (stand_in.before.flags & JC_REMOVED) != 0)
        return JC_OK;
    jc_merge_stand_in(real, &stand_in.after);
    return save(commit, &stand_in, err);
}

static enum jc_status merge(struct commit *commit, const struct jc_report *report,
                            enum jc_merged *outcome, struct jc_error *err)
{
    struct jc_delta delta;

    JC_TRY(load(commit, report->system.star.id64, &delta, err));
    bool known = delta.replaces;
    *outcome = jc_merge(&delta.after, &known, report);
    if (*outcome != JC_MERGED_ADDED && *outcome != JC_MERGED_CHANGED)
        return JC_OK;
    if (jc_delta_arrives(&delta))
        JC_TRY(displace_stand_in(commit, &delta.after, err));
    return save(commit, &delta, err);
}

enum jc_status jc_store_ingest(struct jc_store *store, const struct jc_report *reports,
                               size_t count, enum jc_merged *outcomes, struct jc_error *err)
{
    struct commit commit = {.slots = 4 * count + 1}; /* A report makes at most two changes. */

    commit.recent = calloc(commit.slots, sizeof *commit.recent);
    if (commit.recent == NULL)
        return jc_fail_nomem(err);

    /* While we hold the write transaction nobody else commits, so the view stays the latest. */
    enum jc_status status = jc_txn_begin(store->log, true, &commit.txn, err);
    if (status == JC_OK)
        status = jc_store_view(store, &commit.view, err);
    for (size_t i = 0; status == JC_OK && i < count; i++)
        status = merge(&commit, &reports[i], &outcomes[i], err);
    if (status == JC_OK && commit.txn.head.latest != jc_view_cursor(commit.view).number)
        status = jc_txn_commit(&commit.txn, err);

    jc_txn_end(&commit.txn);
    jc_view_unpin(commit.view);
    free(commit.recent);
    return status;
}
