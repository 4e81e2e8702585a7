#include "store/offer.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/coverage.h"
#include "view/stack.h"

#define OFFERS "offers"
#define STAMP "offered"

/* Of linking a generation before a compaction deletes it. */
enum { TRIES = 8 };

static enum jc_status stamp(const char *offer, struct jc_error *err)
{
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, offer, STAMP, err));
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return jc_fail_errno(err, "create", path);
    futimens(fd, NULL);
    close(fd);
    utimensat(AT_FDCWD, offer, NULL, 0);
    return JC_OK;
}

static enum jc_status hold(const struct jc_store *store, const struct jc_manifest *manifest,
                           struct jc_error *err)
{
    char offers[PATH_MAX], offer[PATH_MAX];

    if (manifest->files.count == 0)
        return JC_OK;
    JC_TRY(jc_path_join(offers, store->dir, OFFERS, err));
    JC_TRY(jc_path_join(offer, offers, manifest->files.items[0].name, err));
    JC_TRY(jc_dir_make(offer, err));
    JC_TRY(stamp(offer, err));
    for (size_t i = 0; i < manifest->files.count; i++)
        JC_TRY(jc_file_link(store->index_dir, offer, manifest->files.items[i].name, err));
    return JC_OK;
}

static enum jc_status try_offering(struct jc_store *store, struct jc_manifest *manifest,
                                   struct jc_error *err)
{
    struct jc_coverage coverage;
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_store_covered_view(store, JC_OF_GENERATION, &view, &head, &coverage, err));
    enum jc_status status = jc_view_check_seeded(view, "there is no snapshot yet", err);
    if (status == JC_OK)
        status = jc_manifest_describe(manifest, jc_view_generation(view), head.generation,
                                      (struct jc_cursor){head.history, head.covered}, err);
    manifest->coverage = coverage;
    jc_view_unpin(view);
    return status == JC_OK ? hold(store, manifest, err) : status;
}

enum jc_status jc_offer_current(struct jc_store *store, struct jc_manifest *manifest,
                                struct jc_error *err)
{
    *manifest = (struct jc_manifest){0};
    for (unsigned tries = 0; tries < TRIES; tries++) {
        jc_manifest_release(manifest);

        const enum jc_status status = try_offering(store, manifest, err);
        if (status != JC_E_NOT_FOUND)
            return status;
    }
    return JC_E_CORRUPT;
}

static void each_offer(const struct jc_store *store,
                       void (*visit)(const char *offer, void *context), void *context)
{
    char offers[PATH_MAX], offer[PATH_MAX];
    struct jc_error ignored;
    struct jc_digest root;

    DIR *listing =
        jc_path_join(offers, store->dir, OFFERS, &ignored) == JC_OK ? opendir(offers) : NULL;
    if (listing == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
        if (jc_is_index_file(entry->d_name, &root) &&
            jc_path_join(offer, offers, entry->d_name, &ignored) == JC_OK)
            visit(offer, context);
    closedir(listing);
}

struct search {
    const char *name;
    int fd;
};

static bool look_in(const char *dir, struct search *search)
{
    struct jc_error ignored;
    char path[PATH_MAX];

    if (jc_path_join(path, dir, search->name, &ignored) != JC_OK)
        return false;
    if (search->fd >= 0)
        return access(path, F_OK) == 0;
    search->fd = open(path, O_RDONLY | O_CLOEXEC);
    return search->fd >= 0;
}

static void renew_if_holding(const char *offer, void *search)
{
    if (look_in(offer, search))
        utimensat(AT_FDCWD, offer, NULL, 0);
}

enum jc_status jc_offer_open_file(const struct jc_store *store, const char *name, int *fd,
                                  struct jc_error *err)
{
    struct search search = {name, -1};
    struct jc_digest digest;

    if (jc_is_index_file(name, &digest)) {
        look_in(store->index_dir, &search);
        each_offer(store, renew_if_holding, &search);
    }
    *fd = search.fd;
    if (*fd < 0)
        return jc_fail(err, JC_E_NOT_FOUND,
                       "no snapshot on offer has the file %.100s; fetch " JC_MANIFEST_NAME " again",
                       name);
    return JC_OK;
}

static bool is_older(const char *dir, const char *name, int64_t age_s)
{
    struct jc_error ignored;
    char path[PATH_MAX];
    struct stat facts;

    return jc_path_join(path, dir, name, &ignored) == JC_OK && stat(path, &facts) == 0 &&
           jc_wall_s() - facts.st_mtime > age_s;
}

static void remove_if_over(const char *offer, void *context)
{
    (void)context;
    if (is_older(offer, ".", JC_OFFER_IDLE_S) || is_older(offer, STAMP, JC_OFFER_LONGEST_S))
        jc_dir_remove(offer);
}

void jc_offers_expire(const struct jc_store *store)
{
    each_offer(store, remove_if_over, NULL);
}
