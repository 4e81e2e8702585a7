#include "store/verify.h"

#include <inttypes.h>

#include "index/lookup.h"
#include "index/verify.h"
#include "store/notes.h"
#include "view/stack.h"

/* A long reader would keep the writer from using freed pages again. */
enum { CHANGES_PER_TRANSACTION = 100000 };

/* Reads on from *after, passing over whatever has been trimmed meanwhile. */
static enum jc_status check_some_changes(const struct jc_store *store, uint64_t *after,
                                         uint64_t last, uint64_t *count, struct jc_error *err)
{
    enum jc_status status = JC_OK;
    struct jc_delta delta;
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *after = JC_MAX(*after, txn.head.oldest);
    last = JC_MIN(last, *after + CHANGES_PER_TRANSACTION);
    for (; status == JC_OK && *after < last; ++*count)
        status = jc_txn_get(&txn, ++*after, &delta, err);
    jc_txn_end(&txn);
    return status;
}

static enum jc_status check_log(const struct jc_store *store, const struct jc_head *head,
                                uint64_t *count, struct jc_error *err)
{
    if (store->log == NULL)
        return JC_OK; /* A snapshot, whose manifest was checked on opening. */
    if (head->oldest > head->covered || head->covered > head->latest)
        return jc_fail(err, JC_E_CORRUPT, "the log in %s is damaged: its cursors are out of order",
                       store->dir);
    for (uint64_t after = head->oldest; after < head->latest;)
        JC_TRY(check_some_changes(store, &after, head->latest, count, err));

    struct jc_txn txn;
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    const enum jc_status status = jc_notes_check(&txn.rows, err);
    jc_txn_end(&txn);
    return status;
}

/* Views and compaction trust a change to say what it replaces. */
static enum jc_status check_replaced(const struct jc_store *store,
                                     const struct jc_generation *generation,
                                     const struct jc_batch *pending, struct jc_error *err)
{
    struct jc_system system;
    struct jc_delta delta;
    bool found;

    for (size_t i = 0; i < pending->entries.count; i++) {
        jc_deltas_get(pending, i, &delta);
        JC_TRY(jc_generation_get(generation, delta.after.star.id64, &system, &found, err));
        if (found != delta.replaces || (found && !jc_star_equal(&system.star, &delta.before)))
            return jc_fail(err, JC_E_CORRUPT,
                           "the log in %s is damaged: it and the index differ on system %" PRIu64,
                           store->dir, delta.after.star.id64);
    }
    return JC_OK;
}

static void count_files(const struct jc_generation *generation, struct jc_verified *verified)
{
    verified->files = generation->root.size > 0;
    verified->bytes = generation->root.size;
    for (uint32_t i = 0; i < generation->pack_count; i++) {
        verified->files += generation->entries[i].size > 0;
        verified->bytes += generation->entries[i].size;
    }
}

enum jc_status jc_store_verify(struct jc_store *store, const struct jc_progress *progress,
                               struct jc_verified *verified, struct jc_error *err)
{
    struct jc_batch pending = {0};
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_store_current(store, &view, &head, err));
    const struct jc_generation *generation = jc_view_generation(view);
    *verified = (struct jc_verified){.generation = head.generation,
                                     .cursor = jc_view_cursor(view),
                                     .systems = jc_view_total(view).counts[JC_TALLY_SYSTEMS]};
    count_files(generation, verified);

    enum jc_status status = jc_generation_verify(generation, store->index_dir, progress, err);
    if (status == JC_OK)
        status = check_log(store, &head, &verified->changes, err);
    if (status == JC_OK)
        status = jc_view_deltas(view, &pending, err);
    if (status == JC_OK)
        status = check_replaced(store, generation, &pending, err);
    jc_batch_release(&pending);
    jc_view_unpin(view);
    return status;
}
