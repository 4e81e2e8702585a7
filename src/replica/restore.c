#include "replica/restore.h"

#include <unistd.h>

#include "store/changes.h"
#include "store/compact.h"
#include "store/coverage.h"

#define WORK_DIR "incoming"

/* A replica tries again by itself, and must be able to stop meanwhile. */
enum { REPLICA_LOCK_WAIT_S = 1 };

static enum jc_status check_nothing_is_lost(const char *dir, const struct jc_head *head,
                                            const struct jc_manifest *manifest,
                                            struct jc_error *err)
{
    if (!jc_head_has_own_changes(head) ||
        (head->history == manifest->cursor.history && head->latest <= manifest->cursor.number))
        return JC_OK;
    return jc_fail(err, JC_E_INPUT,
                   "%s holds changes that the snapshot lacks; give --force to discard them", dir);
}

static enum jc_status check_present_store(const char *dir, const struct jc_manifest *manifest,
                                          bool force, struct jc_error *err)
{
    struct jc_store *store;
    struct jc_head head;

    if (!jc_changelog_exists(dir))
        return JC_OK;

    enum jc_status status = jc_store_open(dir, JC_STORE_READ, &store, err);
    if (status == JC_OK)
        status = jc_store_head(store, &head, err);
    jc_store_close(store);
    if (status == JC_E_CORRUPT)
        return force ? JC_OK : jc_fail(err, status, "%s; give --force to discard it", err->text);
    return status != JC_OK || force ? status : check_nothing_is_lost(dir, &head, manifest, err);
}

static enum jc_status bring_files(const char *dir, struct jc_fetch *fetch, struct jc_error *err)
{
    char work_dir[PATH_MAX], index_dir[PATH_MAX];
    struct jc_generation *generation;

    JC_TRY(jc_path_join(work_dir, dir, WORK_DIR, err));
    JC_TRY(jc_path_join(index_dir, dir, JC_INDEX_DIR, err));
    JC_TRY(jc_dir_make(index_dir, err));
    JC_TRY(jc_fetch_files(fetch, work_dir, index_dir, err));
    JC_TRY(jc_manifest_open(&fetch->manifest, index_dir, &generation, err));
    jc_generation_unpin(generation);
    return JC_OK;
}

static enum jc_status commit(struct jc_store *store, const struct jc_manifest *manifest,
                             enum jc_origin origin, bool force, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));

    /* A correction may have come in during the download. */
    enum jc_status status =
        force ? JC_OK : check_nothing_is_lost(store->dir, &txn.head, manifest, err);
    if (status == JC_OK)
        status = jc_txn_adopt_history(&txn, manifest->cursor.history, manifest->cursor.number,
                                      origin, err);
    if (status == JC_OK)
        status = jc_txn_set_coverage(&txn, JC_OF_STORE, &manifest->coverage, NULL, err);
    if (status == JC_OK)
        status = jc_txn_set_coverage(&txn, JC_OF_GENERATION, &manifest->coverage, NULL, err);
    if (status == JC_OK) {
        txn.head.generation = manifest->generation;
        txn.head.root = manifest->root;
        status = jc_txn_commit(&txn, err);
    }
    jc_txn_end(&txn);
    if (status == JC_OK)
        jc_store_sweep(store);
    return status;
}

static enum jc_status open_and_commit(const char *dir, const struct jc_manifest *manifest,
                                      bool force, struct jc_error *err)
{
    struct jc_store *store;

    JC_TRY(jc_store_open(dir, JC_STORE_CREATE, &store, err));
    const enum jc_status status = commit(store, manifest, JC_ORIGIN_RESTORED, force, err);
    jc_store_close(store);
    return status;
}

enum jc_status jc_restore(const char *dir, struct jc_fetch *fetch, bool force, struct jc_error *err)
{
    int lock;

    JC_TRY(check_present_store(dir, &fetch->manifest, force, err));
    JC_TRY(jc_lock(dir, JC_INDEX_LOCK, JC_INDEX_LOCK_WAIT_S, &lock, err));

    enum jc_status status = bring_files(dir, fetch, err);
    if (status == JC_OK) {
        status = open_and_commit(dir, &fetch->manifest, force, err);
        if (status == JC_E_CORRUPT && force) {
            jc_changelog_delete(dir);
            status = open_and_commit(dir, &fetch->manifest, force, err);
        }
    }
    close(lock);
    return status;
}

enum jc_status jc_restore_replica(struct jc_store *store, struct jc_fetch *fetch,
                                  struct jc_error *err)
{
    int lock;

    JC_TRY(jc_store_lock_index(store, REPLICA_LOCK_WAIT_S, &lock, err));
    enum jc_status status = bring_files(store->dir, fetch, err);
    if (status == JC_OK)
        status = commit(store, &fetch->manifest, JC_ORIGIN_REPLICA, false, err);
    close(lock);
    return status;
}
