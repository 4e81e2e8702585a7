#include "store/import.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "index/builder.h"
#include "index/lookup.h"
#include "store/compact.h"
#include "store/coverage.h"
#include "view/stack.h"

struct import {
    struct jc_store *store;
    const struct jc_import_options *options;
    struct jc_generation *base;

    /* The changes are in one or the other. */
    struct jc_batch few;
    struct jc_builder *many;
    struct jc_generation *built;

    /* In the commit. */
    struct jc_txn txn;
    struct jc_batch meanwhile; /* The feed's changes, folded. */
};

static enum jc_status open_base(struct import *import, struct jc_error *err)
{
    struct jc_compaction compaction;
    struct jc_view *view;

    JC_TRY(jc_store_compact_locked(import->store, &compaction, err));
    JC_TRY(jc_store_view(import->store, &view, err));
    import->base = jc_generation_pin(jc_view_generation(view));
    jc_view_unpin(view);
    return JC_OK;
}

static enum jc_status bypass_log(struct import *import, struct jc_error *err)
{
    JC_TRY(jc_builder_open(import->base, import->store->index_dir, &import->many, err));
    JC_TRY(jc_deltas_apply(&import->few, import->many, err));
    jc_batch_release(&import->few);
    return JC_OK;
}

static enum jc_status take_change(void *context, const struct jc_delta *delta, struct jc_error *err)
{
    struct import *import = context;

    if (import->many == NULL && import->few.entries.count == import->options->logged_max)
        JC_TRY(bypass_log(import, err));
    if (import->many != NULL)
        return jc_builder_change(import->many, jc_delta_before(delta), &delta->after, err);
    return jc_deltas_add(&import->few, delta, err);
}

static enum jc_status check_wanted(const struct jc_import_options *options, struct jc_error *err)
{
    if (options->cancelled != NULL && options->cancelled(options->context))
        return jc_fail(err, JC_E_BUSY, "the import was cancelled");
    return JC_OK;
}

static enum jc_status settle(void *context, uint64_t key, struct jc_error *err)
{
    struct import *import = context;

    JC_TRY(check_wanted(import->options, err));
    return import->many != NULL ? jc_builder_settle(import->many, key, err) : JC_OK;
}

/* Does to the feed's record of a system what the import did to the base's. */
static enum jc_status merge_again(const struct import *import, const struct jc_system *imported,
                                  struct jc_system *fed, struct jc_error *err)
{
    struct jc_report report;
    struct jc_system before;
    bool existed, known = true;

    JC_TRY(jc_generation_get(import->base, imported->star.id64, &before, &existed, err));
    if (existed && jc_system_equal(&before, imported))
        return JC_OK;
    jc_merge_difference(existed ? &before : NULL, imported, &report);
    jc_merge(fed, &known, &report);
    return JC_OK;
}

static enum jc_status append_few(struct import *import, struct jc_error *err)
{
    struct jc_delta delta, fed;

    for (size_t i = 0; i < import->few.entries.count; i++) {
        jc_deltas_get(&import->few, i, &delta);
        if (jc_deltas_find(&import->meanwhile, delta.after.star.id64, &fed)) {
            struct jc_system merged = fed.after;

            JC_TRY(merge_again(import, &delta.after, &merged, err));
            if (jc_system_equal(&merged, &fed.after))
                continue;
            delta = (struct jc_delta){true, fed.after.star, merged};
        }
        JC_TRY(jc_txn_append(&import->txn, &delta, err));
    }
    return JC_OK;
}

/* The feed's changes are the first of the new history, and now replace the imported records. */
static enum jc_status switch_to_built(struct import *import, struct jc_error *err)
{
    struct jc_system imported;
    struct jc_delta delta;

    JC_TRY(jc_txn_start_history(&import->txn, err));
    import->txn.head.root = import->built->digest;
    import->txn.head.generation++;
    for (size_t i = 0; i < import->meanwhile.entries.count; i++) {
        jc_deltas_get(&import->meanwhile, i, &delta);
        JC_TRY(jc_generation_get(import->built, delta.after.star.id64, &imported, &delta.replaces,
                                 err));
        if (delta.replaces) {
            delta.before = imported.star;
            JC_TRY(merge_again(import, &imported, &delta.after, err));
        }
        JC_TRY(jc_txn_append(&import->txn, &delta, err));
    }
    return JC_OK;
}

static enum jc_status cover(struct import *import, enum jc_coverage_of which, struct jc_error *err)
{
    const int64_t now_ms = jc_wall_ms();
    struct jc_txn *txn = &import->txn;
    struct jc_coverage coverage;

    JC_TRY(jc_txn_coverage(txn, which, &coverage, err));
    jc_coverage_doubt(&coverage);
    if (import->options->cover != NULL)
        jc_coverage_add(&coverage, *import->options->cover);
    if (jc_spans_end_ms(&coverage.systems) == 0) /* So that the gap has an end. */
        jc_spans_add(&coverage.systems, (struct jc_span){now_ms, now_ms}, 0);
    if (coverage.dumped_ms > 0)
        txn->head.seeding = false;
    return jc_txn_set_coverage(txn, which, &coverage, NULL, err);
}

static enum jc_status commit(struct import *import, struct jc_error *err)
{
    struct jc_txn *txn = &import->txn;

    JC_TRY(jc_txn_begin(import->store->log, true, txn, err));
    JC_TRY(jc_txn_read(txn, txn->head.covered, &import->meanwhile, err));
    JC_TRY(jc_deltas_fold(&import->meanwhile, err));
    JC_TRY(import->built != NULL ? switch_to_built(import, err) : append_few(import, err));
    JC_TRY(cover(import, JC_OF_STORE, err));
    if (import->few.entries.count == 0)
        JC_TRY(cover(import, JC_OF_GENERATION, err));
    return jc_txn_commit(txn, err);
}

/* A full dump reads each page of the base once, and would end with all of them resident. */
static void shed_and_tell(void *context, const char *stage, uint64_t done, uint64_t total)
{
    const struct import *import = context;

    jc_generation_shed(import->base);
    jc_progress_step(import->options->progress, stage, done, total);
}

static enum jc_status run(struct import *import, struct jc_spool *spool,
                          struct jc_import_counts *counts, struct jc_error *err)
{
    const struct jc_progress progress = {shed_and_tell, import};
    const struct jc_change_taker taker = {take_change, settle, import};
    struct jc_compaction compaction;

    JC_TRY(open_base(import, err));
    JC_TRY(jc_spool_merge(spool, import->base, taker, &progress, counts, err));
    if (import->many != NULL) {
        JC_TRY(jc_builder_finish(import->many, &progress, &import->built, err));
        return commit(import, err);
    }
    if (import->few.entries.count == 0) {
        const bool covers =
            import->options->cover != NULL && (counts->unchanged > 0 || counts->no_position == 0);

        return covers ? commit(import, err) : JC_OK;
    }

    JC_TRY(jc_deltas_fold(&import->few, err));
    JC_TRY(commit(import, err));
    jc_batch_release(&import->few);
    if (jc_store_compact_locked(import->store, &compaction, err) != JC_OK)
        jc_log(JC_LOG_WARNING, "the import is committed, but not yet compacted: %s", err->text);
    return JC_OK;
}

static enum jc_status lock_index(struct jc_store *store, const struct jc_import_options *options,
                                 int *lock, struct jc_error *err)
{
    enum jc_status status = JC_E_BUSY;

    for (int waited_s = 0; status == JC_E_BUSY && waited_s < JC_INDEX_LOCK_WAIT_S; waited_s++) {
        JC_TRY(check_wanted(options, err));
        status = jc_store_lock_index(store, 1, lock, err);
    }
    return status;
}

enum jc_status jc_store_import(struct jc_store *store, struct jc_spool *spool,
                               const struct jc_import_options *options,
                               struct jc_import_counts *counts, struct jc_error *err)
{
    struct import import = {.store = store, .options = options};
    int lock;

    JC_TRY(lock_index(store, options, &lock, err));
    const enum jc_status status = run(&import, spool, counts, err);
    jc_txn_end(&import.txn);
    jc_store_sweep(store);
    close(lock);

    jc_batch_release(&import.few);
    jc_batch_release(&import.meanwhile);
    jc_builder_close(import.many);
    jc_generation_unpin(import.built);
    jc_generation_unpin(import.base);
    return status;
}
