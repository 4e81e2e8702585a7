#include "store/snapshot.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/phrase.h"
#include "store/compact.h"
#include "store/coverage.h"
#include "store/republish.h"
#include "view/stack.h"

struct snapshot {
    const struct jc_store *store;
    const struct jc_snapshot_options *options;
    char parent[PATH_MAX], partial[PATH_MAX];
    bool is_successor; /* Of a snapshot in the same folder. */
    struct jc_view *view;
    struct jc_head head;
    struct jc_manifest base;
};

/* A snapshot is published by a rename, which cannot replace these. */
static bool is_mounted_or_current(DIR *folder)
{
    struct stat own, parent, current;

    return fstat(dirfd(folder), &own) == 0 && fstatat(dirfd(folder), "..", &parent, 0) == 0 &&
           (own.st_dev != parent.st_dev ||
            (stat(".", &current) == 0 && own.st_dev == current.st_dev &&
             own.st_ino == current.st_ino));
}

static enum jc_status check_vacant(const char *out, struct jc_error *err)
{
    DIR *listing = opendir(out);
    unsigned entries = 0;

    if (listing == NULL && errno != ENOTDIR)
        return errno == ENOENT && out[0] != '\0' ? JC_OK : jc_fail_errno(err, "open", out);
    while (listing != NULL && entries <= 2 && readdir(listing) != NULL)
        entries++;

    const bool taken = listing == NULL || entries > 2 || is_mounted_or_current(listing);
    if (listing != NULL)
        closedir(listing);
    if (taken)
        return jc_fail(err, JC_E_INPUT,
                       "%s exists, and is no snapshot to replace: name a new folder", out);
    return JC_OK;
}

static enum jc_status lock_folder(const struct snapshot *snapshot, const char *dir, int flags,
                                  int *lock, struct jc_error *err)
{
    *lock = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);
    if (*lock < 0)
        return jc_fail_errno(err, "open", dir);
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return JC_OK;
    close(*lock);
    return jc_fail(err, JC_E_BUSY, "another snapshot is being written to %s",
                   snapshot->options->out);
}

/* The partial folder has a fixed name, so that the next try clears up after one that was killed.
 * Either claim locks the folder that ends up as `out`. */
static enum jc_status claim_new(struct snapshot *snapshot, int *lock, struct jc_error *err)
{
    char copy[PATH_MAX], name[PATH_MAX];

    JC_TRY(check_vacant(snapshot->options->out, err));
    snprintf(copy, sizeof copy, "%s", snapshot->options->out);
    snprintf(name, sizeof name, ".%.200s.partial", basename(copy));
    snprintf(snapshot->parent, sizeof snapshot->parent, "%s", dirname(copy));
    JC_TRY(jc_path_join(snapshot->partial, snapshot->parent, name, err));
    JC_TRY(jc_dir_make(snapshot->partial, err));
    JC_TRY(lock_folder(snapshot, snapshot->partial, O_NOFOLLOW, lock, err));
    jc_dir_empty(snapshot->partial);
    return JC_OK;
}

static enum jc_status claim_published(struct snapshot *snapshot, int *lock, struct jc_error *err)
{
    JC_TRY(jc_path_join(snapshot->partial, snapshot->options->out, ".partial", err));
    JC_TRY(lock_folder(snapshot, snapshot->options->out, 0, lock, err));
    jc_dir_remove(snapshot->partial);

    const enum jc_status status = jc_dir_make(snapshot->partial, err);
    if (status != JC_OK)
        close(*lock);
    return status;
}

/* A slip of --data must not cost a backup or a mirror its galaxy. */
static enum jc_status check_fit_successor(const struct snapshot *snapshot, struct jc_error *err)
{
    const uint32_t systems = jc_view_total(snapshot->view).counts[JC_TALLY_SYSTEMS];
    const char *out = snapshot->options->out;
    struct jc_manifest current;

    const enum jc_status status = jc_manifest_load(&current, out, err);
    const uint32_t had = current.counts.counts[JC_TALLY_SYSTEMS];
    jc_manifest_release(&current);
    if (status == JC_OK && !snapshot->options->is_forced && jc_is_much_smaller(systems, had))
        return jc_fail(err, JC_E_INPUT,
                       "%s holds %s, and the store only %s; give --force to replace it", out,
                       jc_counted(had, "system").text, jc_grouped(systems).text);
    return status;
}

/* A file that stays as it is keeps its time, so mirrors do not fetch it again. */
static bool take_over(const struct snapshot *snapshot, const struct jc_manifest_file *file)
{
    const char *out = snapshot->options->out;
    struct jc_error ignored;
    char path[PATH_MAX];
    struct stat facts;

    return snapshot->is_successor && jc_path_join(path, out, file->name, &ignored) == JC_OK &&
           stat(path, &facts) == 0 && facts.st_nlink == 1 && jc_manifest_file_is_in(file, out) &&
           jc_file_link(out, snapshot->partial, file->name, &ignored) == JC_OK;
}

/* The files of a manifest are the root, then the packs in order. */
static struct jc_mapping next_file(const struct jc_generation *generation, size_t index,
                                   uint32_t *pack)
{
    if (index == 0)
        return generation->root;
    while (generation->packs[*pack] == NULL)
        ++*pack;
    return generation->packs[(*pack)++]->contents;
}

/* A file that cannot be linked is on another file system, or a compaction has just deleted it.
 * Either way the view still has it mapped. */
static enum jc_status place_files(const struct snapshot *snapshot, struct jc_error *err)
{
    const struct jc_progress *progress = snapshot->options->progress;
    const char *index_dir = snapshot->store->index_dir;
    const struct jc_manifest *base = &snapshot->base;
    uint64_t done = 0;
    uint32_t pack = 0;

    for (size_t i = 0; i < base->files.count; i++) {
        const struct jc_manifest_file *file = &base->files.items[i];
        const struct jc_mapping contents = next_file(jc_view_generation(snapshot->view), i, &pack);

        if (progress != NULL)
            progress->tell(progress->context, "copying", done, jc_manifest_bytes(base));
        done += file->size;
        if (!snapshot->options->copies &&
            jc_file_link(index_dir, snapshot->partial, file->name, err) == JC_OK)
            continue;
        if (take_over(snapshot, file))
            continue;
        if (!jc_manifest_file_is(file, contents))
            return jc_fail(err, JC_E_CORRUPT, "%s/%s is damaged: its SHA-256 is not its name",
                           index_dir, file->name);
        JC_TRY(jc_file_publish(snapshot->partial, file->name, contents.bytes, contents.size, err));
    }
    return JC_OK;
}

static enum jc_status take_in_pending(const struct snapshot *snapshot, struct jc_manifest *manifest,
                                      struct jc_error *err)
{
    const struct jc_cursor cursor = jc_view_cursor(snapshot->view);
    const uint64_t number = snapshot->head.generation;
    struct jc_generation *built;

    if (jc_view_pending(snapshot->view) == 0)
        return jc_manifest_describe(manifest, jc_view_generation(snapshot->view), number, cursor,
                                    err);
    JC_TRY(jc_build_pending(snapshot->view, snapshot->partial, false, &built, err));
    jc_generation_sweep(built, NULL, snapshot->partial);
    const enum jc_status status = jc_manifest_describe(manifest, built, number + 1, cursor, err);
    jc_generation_unpin(built);
    return status;
}

static enum jc_status publish(const struct snapshot *snapshot, const struct jc_manifest *manifest,
                              struct jc_error *err)
{
    char *text = jc_manifest_spell(manifest);

    if (text == NULL)
        return jc_fail_nomem(err);
    const enum jc_status status =
        jc_file_publish(snapshot->partial, JC_MANIFEST_NAME, text, strlen(text), err);
    free(text);
    JC_TRY(status);
    if (snapshot->is_successor)
        return jc_republish(snapshot->partial, manifest, snapshot->options->out,
                            snapshot->options->keep, err);
    JC_TRY(jc_dir_sync(snapshot->partial, err));
    JC_TRY(jc_rename(snapshot->partial, snapshot->options->out, err));
    return jc_dir_sync(snapshot->parent, err);
}

static enum jc_status write_all(struct snapshot *snapshot, struct jc_store *store,
                                struct jc_manifest *manifest, struct jc_error *err)
{
    struct jc_coverage coverage;

    JC_TRY(jc_store_covered_view(store, JC_OF_STORE, &snapshot->view, &snapshot->head, &coverage,
                                 err));
    JC_TRY(jc_view_check_seeded(snapshot->view, "there is no snapshot yet", err));
    if (snapshot->is_successor)
        JC_TRY(check_fit_successor(snapshot, err));
    JC_TRY(jc_manifest_describe(&snapshot->base, jc_view_generation(snapshot->view), 0,
                                jc_view_cursor(snapshot->view), err));
    JC_TRY(place_files(snapshot, err));
    JC_TRY(take_in_pending(snapshot, manifest, err));
    manifest->coverage = coverage;
    return publish(snapshot, manifest, err);
}

static uint64_t count_linked(int dir, const struct jc_manifest *manifest)
{
    uint64_t bytes = 0;
    struct stat facts;

    for (size_t i = 0; i < manifest->files.count; i++)
        if (fstatat(dir, manifest->files.items[i].name, &facts, 0) == 0 && facts.st_nlink > 1)
            bytes += manifest->files.items[i].size;
    return bytes;
}

enum jc_status jc_store_snapshot(struct jc_store *store, const struct jc_snapshot_options *options,
                                 struct jc_manifest *manifest, uint64_t *linked_bytes,
                                 struct jc_error *err)
{
    struct snapshot snapshot = {.store = store, .options = options};
    int folder;

    *manifest = (struct jc_manifest){0};
    snapshot.is_successor = options->replaces && jc_is_snapshot(options->out);
    JC_TRY(snapshot.is_successor ? claim_published(&snapshot, &folder, err)
                                 : claim_new(&snapshot, &folder, err));

    const enum jc_status status = write_all(&snapshot, store, manifest, err);
    if (status != JC_OK || snapshot.is_successor)
        jc_dir_remove(snapshot.partial);
    if (status == JC_OK)
        *linked_bytes = count_linked(folder, manifest);
    close(folder);
    jc_manifest_release(&snapshot.base);
    jc_view_unpin(snapshot.view);
    return status;
}
