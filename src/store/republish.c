#include "store/republish.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* So many publications back. */
static enum jc_status manifest_path(const char *dir, size_t age, char path[PATH_MAX],
                                    struct jc_error *err)
{
    char name[sizeof JC_MANIFEST_NAME + 24] = JC_MANIFEST_NAME;

    if (age > 0)
        snprintf(name, sizeof name, "manifest.%zu.json", age);
    return jc_path_join(path, dir, name, err);
}

static enum jc_status move_in(const char *from, const char *out, const char *name,
                              struct jc_error *err)
{
    char source[PATH_MAX], target[PATH_MAX];

    JC_TRY(jc_path_join(source, from, name, err));
    JC_TRY(jc_path_join(target, out, name, err));
    return jc_rename(source, target, err);
}

/* The current one is linked, so that readers never find it missing. */
static enum jc_status age_manifests(const char *out, size_t keep, struct jc_error *err)
{
    char younger[PATH_MAX], older[PATH_MAX];

    for (size_t age = keep; age > 0; age--) {
        JC_TRY(manifest_path(out, age - 1, younger, err));
        JC_TRY(manifest_path(out, age, older, err));
        unlink(older);
        if (link(younger, older) != 0 && errno != ENOENT)
            return jc_fail_errno(err, "create", older);
    }
    return JC_OK;
}

struct kept {
    struct jc_manifest manifests[1 + JC_EARLIER_SNAPSHOTS_MAX];
    size_t count;
};

/* Whatever else the folder holds is its owner's. */
static bool is_wanted(const void *context, const char *name)
{
    const struct kept *kept = context;

    for (size_t age = 0; age < kept->count; age++)
        for (size_t i = 0; i < kept->manifests[age].files.count; i++)
            if (strcmp(kept->manifests[age].files.items[i].name, name) == 0)
                return true;
    return !jc_is_index_file(name, &(struct jc_digest){0});
}

static enum jc_status choose_kept(const char *out, size_t keep, struct kept *kept,
                                  struct jc_error *err)
{
    char path[PATH_MAX];

    for (size_t age = 0; age <= JC_EARLIER_SNAPSHOTS_MAX; age++) {
        JC_TRY(manifest_path(out, age, path, err));
        if (age > keep)
            unlink(path);
        else if (age == 0 || access(path, F_OK) == 0)
            JC_TRY(jc_manifest_load_file(&kept->manifests[kept->count++], path, err));
    }
    return JC_OK;
}

static enum jc_status prune(const char *out, size_t keep, struct jc_error *err)
{
    struct kept *kept = calloc(1, sizeof *kept);

    if (kept == NULL)
        return jc_fail_nomem(err);

    const enum jc_status status = choose_kept(out, keep, kept, err);
    if (status == JC_OK)
        jc_dir_sweep(out, is_wanted, kept);
    else
        jc_error_set(err, "the snapshot is published, but nothing was pruned: %s", err->text);
    for (size_t age = 0; age < kept->count; age++)
        jc_manifest_release(&kept->manifests[age]);
    free(kept);
    return status;
}

enum jc_status jc_republish(const char *from, const struct jc_manifest *manifest, const char *out,
                            size_t keep, struct jc_error *err)
{
    struct jc_manifest current;

    /* Publishing the same files again must not push out those that a reader still needs. */
    const enum jc_status status = jc_manifest_load(&current, out, err);
    const bool has_news = !jc_digest_equal(&current.root, &manifest->root);
    jc_manifest_release(&current);
    JC_TRY(status);

    for (size_t i = 0; i < manifest->files.count; i++)
        JC_TRY(move_in(from, out, manifest->files.items[i].name, err));
    if (has_news)
        JC_TRY(age_manifests(out, keep, err));
    JC_TRY(jc_dir_sync(out, err));
    JC_TRY(move_in(from, out, JC_MANIFEST_NAME, err));
    JC_TRY(jc_dir_sync(out, err));
    return prune(out, keep, err);
}
