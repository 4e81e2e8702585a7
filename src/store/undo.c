#include "store/undo.h"

#include <unistd.h>

#include "base/clock.h"
#include "store/compact.h"
#include "store/coverage.h"
#include "store/last_import.h"

static enum jc_status go_back_a_generation(const struct jc_store *store, struct jc_commit *commit,
                                           const struct jc_last_import *last, struct jc_error *err)
{
    struct jc_generation *replaced;

    JC_TRY(jc_generation_open(store->index_dir, &last->replaced_root, NULL, &replaced, err));
    const enum jc_status status = jc_commit_rebase(commit, replaced, last->after, err);
    jc_generation_unpin(replaced);
    JC_TRY(status);

    /* That generation's own coverage is long forgotten, and the next compaction gives it one. */
    struct jc_coverage none = {0};
    jc_coverage_doubt(&none);
    return jc_txn_set_coverage(&commit->txn, JC_OF_GENERATION, &none, NULL, err);
}

/* After the first day, reports that only repeated the import were not kept. */
static enum jc_status uncover(struct jc_txn *txn, const struct jc_last_import *last,
                              struct jc_error *err)
{
    const struct jc_span unkept = {1000 * ((int64_t)last->time_s + JC_IMPORT_RECENT_S),
                                   jc_wall_ms()};

    if (last->cover.to_ms > 0)
        JC_TRY(jc_txn_uncover(txn, last->cover, err));
    return unkept.from_ms < unkept.to_ms ? jc_txn_uncover(txn, unkept, err) : JC_OK;
}

static enum jc_status undo(const struct jc_store *store, struct jc_commit *commit,
                           struct jc_undone *undone, struct jc_error *err)
{
    struct jc_last_import last;

    JC_TRY(jc_head_check_writable(&commit->txn.head, err));
    JC_TRY(jc_txn_last_import(&commit->txn, &last, err));
    if (last.time_s == 0)
        return jc_fail(err, JC_E_NOT_FOUND,
                       "there is no import to undo: only the latest can be, once, and only while "
                       "the log holds all that has happened since");
    undone->imported_s = last.time_s;
    undone->began_history = last.replaced_a_generation != 0;

    const struct jc_selection selection = {.after = last.after, .last_imported = last.last};
    if (undone->began_history)
        JC_TRY(go_back_a_generation(store, commit, &last, err));
    else if (last.last > last.after)
        JC_TRY(jc_commit_revert(commit, &selection, &undone->reverted, &(int64_t){0}, err));
    JC_TRY(uncover(&commit->txn, &last, err));
    return jc_txn_set_last_import(&commit->txn, NULL, err);
}

enum jc_status jc_store_undo_import(struct jc_store *store, bool is_dry_run,
                                    struct jc_undone *undone, struct jc_error *err)
{
    struct jc_compaction compaction;
    struct jc_error ignored;
    struct jc_commit commit;
    int lock;

    JC_TRY(jc_store_lock_index(store, JC_INDEX_LOCK_WAIT_S, &lock, err));
    enum jc_status status = jc_commit_begin(&commit, store, err);
    if (status == JC_OK)
        status = undo(store, &commit, undone, err);
    commit.has_news = !is_dry_run;
    status = jc_commit_end(&commit, status, err);

    /* The undo stands without this, and the next compaction would do as well. */
    if (status == JC_OK && !is_dry_run &&
        jc_store_compact_locked(store, &compaction, &ignored) != JC_OK)
        jc_store_sweep(store);
    close(lock);
    return status;
}
