#include "store/compact.h"

#include <unistd.h>

#include "base/clock.h"
#include "index/builder.h"
#include "store/coverage.h"
#include "store/last_import.h"
#include "store/offer.h"
#include "view/stack.h"

enum jc_status jc_store_lock_index(struct jc_store *store, double wait_s, int *fd,
                                   struct jc_error *err)
{
    const enum jc_status status = jc_lock(store->dir, JC_INDEX_LOCK, wait_s, fd, err);

    if (status == JC_E_BUSY)
        return jc_fail(err, JC_E_BUSY, "an import or a compaction is under way in %s", store->dir);
    return status;
}

enum jc_status jc_build_pending(const struct jc_view *view, const char *dir, bool reclaims,
                                struct jc_generation **out, struct jc_error *err)
{
    struct jc_builder *builder = NULL;
    struct jc_batch deltas = {0};

    enum jc_status status = jc_view_deltas(view, &deltas, err);
    if (status == JC_OK)
        status = jc_builder_open(jc_view_generation(view), dir, &builder, err);
    if (status == JC_OK && !reclaims)
        jc_builder_forgo_reclaiming(builder);
    if (status == JC_OK)
        status = jc_deltas_apply(&deltas, builder, err);
    jc_batch_release(&deltas);
    if (status == JC_OK)
        status = jc_builder_finish(builder, NULL, out, err);
    jc_builder_close(builder);
    return status;
}

/* With no generation, the old one holds every change already. */
static enum jc_status commit_head(const struct jc_store *store,
                                  const struct jc_generation *generation, uint64_t covered,
                                  const struct jc_coverage *coverage, struct jc_error *err)
{
    bool changed = generation != NULL;
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    if (generation != NULL) {
        txn.head.root = generation->digest;
        txn.head.generation++;
        txn.head.covered = covered;
    }

    enum jc_status status = jc_txn_set_coverage(&txn, JC_OF_GENERATION, coverage, &changed, err);
    if (status == JC_OK)
        status = jc_txn_trim(&txn, &changed, err);
    if (status == JC_OK && changed)
        status = jc_txn_commit(&txn, err);
    jc_txn_end(&txn);
    return status;
}

enum jc_status jc_store_compact_locked(struct jc_store *store, struct jc_compaction *result,
                                       struct jc_error *err)
{
    const double started_s = jc_monotonic_s();
    struct jc_generation *generation = NULL;
    struct jc_coverage coverage;
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_store_covered_view(store, JC_OF_STORE, &view, &head, &coverage, err));
    const size_t pending = jc_view_pending(view);
    enum jc_status status =
        pending > 0 ? jc_build_pending(view, store->index_dir, true, &generation, err) : JC_OK;
    if (status == JC_OK)
        status = commit_head(store, generation, head.latest, &coverage, err);
    jc_store_sweep(store);

    *result = (struct jc_compaction){head.generation + (pending > 0), jc_view_cursor(view), pending,
                                     jc_monotonic_s() - started_s};
    jc_generation_unpin(generation);
    jc_view_unpin(view);
    return status;
}

enum jc_status jc_store_compact(struct jc_store *store, double wait_s, struct jc_compaction *result,
                                struct jc_error *err)
{
    int lock;

    JC_TRY(jc_store_lock_index(store, wait_s, &lock, err));
    const enum jc_status status = jc_store_compact_locked(store, result, err);
    close(lock);
    return status;
}

/* *replaced stays NULL unless an import that can be undone has replaced a generation. */
static enum jc_status open_replaced(const struct jc_store *store, struct jc_generation **replaced,
                                    struct jc_error *err)
{
    struct jc_last_import last;
    struct jc_txn txn;

    /* A writer that died in its commit may have left a head that only the next writer reveals. */
    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    enum jc_status status = jc_txn_last_import(&txn, &last, err);
    jc_txn_end(&txn);
    if (status == JC_OK && last.replaced_a_generation != 0)
        status = jc_generation_open(store->index_dir, &last.replaced_root, NULL, replaced, err);
    return status == JC_E_NOT_FOUND || status == JC_E_CORRUPT ? JC_OK : status;
}

void jc_store_sweep(struct jc_store *store)
{
    struct jc_generation *replaced = NULL;
    struct jc_view *view = NULL;
    struct jc_error ignored;

    if (open_replaced(store, &replaced, &ignored) == JC_OK &&
        jc_store_view(store, &view, &ignored) == JC_OK)
        jc_generation_sweep(jc_view_generation(view), replaced, store->index_dir);
    jc_generation_unpin(replaced);
    jc_view_unpin(view);
    jc_offers_expire(store);
}

enum jc_status jc_store_keep_changes(struct jc_store *store, uint32_t keep_s, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    if (txn.head.keep_s == keep_s) {
        jc_txn_end(&txn);
        return JC_OK;
    }
    txn.head.keep_s = keep_s;
    return jc_txn_commit(&txn, err);
}
