#include "store/store.h"

#include <stdio.h>
#include <stdlib.h>

#include "store/manifest.h"
#include "view/stack.h"

bool jc_is_snapshot(const char *dir)
{
    return jc_file_exists(dir, JC_MANIFEST_NAME) && !jc_changelog_exists(dir);
}

enum jc_status jc_refuse_snapshot(const char *dir, struct jc_error *err)
{
    if (!jc_is_snapshot(dir))
        return JC_OK;
    return jc_fail(err, JC_E_READ_ONLY,
                   "%s is a snapshot, which never changes: `jetcone restore` makes a store of it",
                   dir);
}

static enum jc_status open_snapshot(struct jc_store *store, const char *dir, struct jc_error *err)
{
    struct jc_generation *generation = NULL;
    struct jc_manifest manifest;

    snprintf(store->index_dir, sizeof store->index_dir, "%s", dir);
    enum jc_status status = jc_manifest_load(&manifest, dir, err);
    if (status == JC_OK)
        status = jc_manifest_open(&manifest, dir, &generation, err);
    if (status == JC_OK)
        status = jc_view_open(generation, manifest.cursor, &store->view, err);
    store->snapshot_coverage = manifest.coverage;
    store->head = (struct jc_head){.format = JC_FORMAT,
                                   .origin = JC_ORIGIN_RESTORED,
                                   .history = manifest.cursor.history,
                                   .generation = manifest.generation,
                                   .root = manifest.root};
    store->head.oldest = store->head.covered = store->head.latest = manifest.cursor.number;
    jc_generation_unpin(generation);
    jc_manifest_release(&manifest);
    return status;
}

static enum jc_status open_parts(struct jc_store *store, const char *dir, enum jc_store_mode mode,
                                 struct jc_error *err)
{
    JC_TRY(jc_path_join(store->index_dir, dir, JC_INDEX_DIR, err));
    snprintf(store->dir, sizeof store->dir, "%s", dir);
    if (jc_is_snapshot(dir))
        return mode == JC_STORE_READ ? open_snapshot(store, dir, err)
                                     : jc_refuse_snapshot(dir, err);
    if (mode == JC_STORE_CREATE) {
        JC_TRY(jc_dir_make(store->index_dir, err));
        return jc_changelog_open(dir, true, &store->log, &store->created, err);
    }

    const enum jc_status status = jc_changelog_open(dir, false, &store->log, &store->created, err);
    if (status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_INPUT,
                       "there is no store in %s: make one with `jetcone import`, or give --data",
                       dir);
    if (status != JC_OK || mode == JC_STORE_READ)
        return status;
    jc_changelog_close(store->log);
    return jc_changelog_open(dir, true, &store->log, &store->created, err);
}

enum jc_status jc_store_open(const char *dir, enum jc_store_mode mode, struct jc_store **out,
                             struct jc_error *err)
{
    struct jc_store *store = calloc(1, sizeof *store);

    *out = NULL;
    if (store == NULL)
        return jc_fail_nomem(err);
    pthread_mutex_init(&store->mutex, NULL);

    const enum jc_status status = open_parts(store, dir, mode, err);
    if (status == JC_OK)
        *out = store;
    else
        jc_store_close(store);
    return status;
}

void jc_store_close(struct jc_store *store)
{
    if (store == NULL)
        return;
    jc_view_unpin(store->view);
    jc_changelog_close(store->log);
    pthread_mutex_destroy(&store->mutex);
    free(store);
}

/* After a restore the same numbers may stand for other files, or an earlier cursor. */
static bool has_generation_of(const struct jc_store *store, const struct jc_head *head)
{
    return store->view != NULL && store->head.history == head->history &&
           store->head.generation == head->generation && store->head.covered == head->covered &&
           store->head.latest <= head->latest && store->head.seeding == head->seeding &&
           jc_digest_equal(&store->head.root, &head->root);
}

/* Copies the head, and the changes that the store's view lacks, in one short transaction. */
static enum jc_status read_news(const struct jc_store *store, struct jc_head *head,
                                struct jc_batch *deltas, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *head = txn.head;
    const enum jc_status status = jc_txn_read(
        &txn, has_generation_of(store, head) ? store->head.latest : head->covered, deltas, err);
    jc_txn_end(&txn);
    return status;
}

static enum jc_status open_base(const struct jc_store *store, const struct jc_head *head,
                                struct jc_view **base, struct jc_error *err)
{
    struct jc_generation *generation;

    if (has_generation_of(store, head)) {
        *base = jc_view_pin(store->view);
        return JC_OK;
    }
    JC_TRY(jc_generation_open(store->index_dir, &head->root,
                              store->view != NULL ? jc_view_generation(store->view) : NULL,
                              &generation, err));
    const enum jc_status status =
        jc_view_open(generation, (struct jc_cursor){head->history, head->covered}, base, err);
    if (status == JC_OK)
        (*base)->seeding = head->seeding;
    jc_generation_unpin(generation);
    return status;
}

static enum jc_status try_catching_up(struct jc_store *store, struct jc_head *head,
                                      struct jc_error *err)
{
    struct jc_view *base = NULL, *view = NULL;
    struct jc_batch deltas = {0};

    enum jc_status status = read_news(store, head, &deltas, err);
    if (status == JC_OK)
        status = open_base(store, head, &base, err);
    if (status == JC_OK && deltas.entries.count == 0)
        view = jc_view_pin(base);
    else if (status == JC_OK)
        status = jc_view_extend(base, &deltas, (struct jc_cursor){head->history, head->latest},
                                &view, err);
    if (status == JC_OK) {
        jc_view_unpin(store->view);
        store->view = view;
        store->head = *head;
    }
    jc_view_unpin(base);
    jc_batch_release(&deltas);
    return status;
}

/* A compaction elsewhere may delete the files between our reading the head and opening them. Only
 * if the head still names them are they truly missing. */
static enum jc_status catch_up(struct jc_store *store, struct jc_error *err)
{
    struct jc_head head = {0};

    for (uint64_t tried = UINT64_MAX; head.generation != tried;) {
        tried = head.generation;

        const enum jc_status status = try_catching_up(store, &head, err);
        if (status != JC_E_NOT_FOUND)
            return status;
    }
    return JC_E_CORRUPT;
}

enum jc_status jc_store_current(struct jc_store *store, struct jc_view **view, struct jc_head *head,
                                struct jc_error *err)
{
    pthread_mutex_lock(&store->mutex);
    const enum jc_status status = store->log != NULL ? catch_up(store, err) : JC_OK;
    *view = status == JC_OK ? jc_view_pin(store->view) : NULL;
    *head = store->head;
    pthread_mutex_unlock(&store->mutex);
    return status;
}

enum jc_status jc_store_view(struct jc_store *store, struct jc_view **view, struct jc_error *err)
{
    return jc_store_current(store, view, &(struct jc_head){0}, err);
}
