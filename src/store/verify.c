#include "store/verify.h"

#include <inttypes.h>

#include "index/lookup.h"
#include "index/verify.h"
#include "store/notes.h"
#include "view/stack.h"

/* A long reader would keep the writer from using freed pages again. */
enum { CHANGES_PER_TRANSACTION = 100000 };

struct log_check {
    uint64_t after, count;
};

static enum jc_status count_change(void *context, const struct jc_entry *entry,
                                   struct jc_error *err)
{
    struct log_check *check = context;

    if (!entry->has_delta)
        return JC_OK;
    if (entry->number != ++check->after)
        return jc_fail(err, JC_E_CORRUPT, "changes.mdb is damaged: it lacks change %" PRIu64,
                       check->after);
    return ++check->count % CHANGES_PER_TRANSACTION == 0 ? JC_E_BUSY : JC_OK;
}

/* Reads on, passing over whatever has been trimmed meanwhile. JC_E_BUSY says that there is more. */
static enum jc_status check_some_entries(const struct jc_store *store, struct log_check *check,
                                         struct jc_error *err)
{
    struct jc_entry missing;
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    check->after = JC_MAX(check->after, txn.head.oldest);
    enum jc_status status = jc_txn_each(&txn, check->after, count_change, check, err);
    if (status == JC_OK && check->after < txn.head.latest)
        status = jc_txn_get(&txn, check->after + 1, &missing, err);
    if (status == JC_OK)
        status = jc_notes_check(&txn.rows, err);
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

    struct log_check check = {0};
    enum jc_status status = JC_E_BUSY;
    while (status == JC_E_BUSY)
        status = check_some_entries(store, &check, err);
    *count = check.count;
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
        if (found != delta.replaces || (found && !jc_star_equal(&system.star, &delta.before.star)))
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
