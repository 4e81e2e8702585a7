#include "upkeep/backups.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/log.h"
#include "base/phrase.h"
#include "base/worker.h"
#include "store/snapshot.h"

#define NAME_FORMAT "nightly-%F"
#define NAME_PATTERN "nightly-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

static const double POLL_S = 5, RETRY_S = 1800;

struct jc_backups {
    struct jc_store *store;
    struct jc_backup_options options;
    struct jc_worker worker;
    char done[32]; /* The name of the newest, so that a backup disk may sleep all day. */

    pthread_mutex_t mutex;
    struct jc_fault fault;
    int64_t taken_ms;
};

static int is_ours(const struct dirent *entry)
{
    return fnmatch(NAME_PATTERN, entry->d_name, 0) == 0 ||
           fnmatch("." NAME_PATTERN ".partial", entry->d_name, 0) == 0;
}

/* A store that has lost its stars must not push out the backups that have them. */
static bool is_outdated_by(const char *path, uint32_t systems)
{
    struct jc_manifest manifest;
    struct jc_error ignored;
    const bool is_outdated = jc_manifest_load(&manifest, path, &ignored) == JC_OK &&
                             !jc_is_much_smaller(systems, manifest.counts.counts[JC_TALLY_SYSTEMS]);

    jc_manifest_release(&manifest);
    return is_outdated;
}

/* The names sort by date, after those of backups that were never finished. */
static void prune(const struct jc_backup_options *options, const char *newest, uint32_t systems)
{
    struct dirent **entries;
    const int count = scandir(options->dir, &entries, is_ours, alphasort);

    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const bool is_surplus = (size_t)(count - i) > options->keep && strcmp(name, newest) != 0;
        struct jc_error ignored;
        char path[PATH_MAX];

        if (jc_path_join(path, options->dir, name, &ignored) == JC_OK &&
            (name[0] == '.' || (is_surplus && is_outdated_by(path, systems))))
            jc_dir_remove(path);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static enum jc_status take(const struct jc_backups *backups, const char *name, const char *path,
                           struct jc_error *err)
{
    struct jc_manifest manifest;
    uint64_t linked_bytes;

    const enum jc_status status =
        jc_store_snapshot(backups->store, &(struct jc_snapshot_options){path, .copies = true},
                          &manifest, &linked_bytes, err);
    if (status == JC_OK) {
        const uint32_t systems = manifest.counts.counts[JC_TALLY_SYSTEMS];

        jc_log(JC_LOG_INFO, "backed up %s to %s", jc_counted(systems, "system").text, path);
        prune(&backups->options, name, systems);
    }
    jc_manifest_release(&manifest);
    return status;
}

static bool has_stars(struct jc_store *store)
{
    struct jc_error ignored;
    struct jc_view *view;

    if (jc_store_view(store, &view, &ignored) != JC_OK)
        return true; /* The backup will say what is wrong. */
    const bool has = !jc_view_is_seeding(view) && jc_view_total(view).counts[JC_TALLY_SYSTEMS] > 0;
    jc_view_unpin(view);
    return has;
}

static enum jc_status ensure_todays(struct jc_backups *backups, int64_t *taken_ms,
                                    struct jc_error *err)
{
    const time_t now = jc_wall_s();
    char name[sizeof backups->done], path[PATH_MAX];
    struct stat facts;
    struct tm parts;

    strftime(name, sizeof name, NAME_FORMAT, localtime_r(&now, &parts));
    if (strcmp(name, backups->done) == 0 || !has_stars(backups->store))
        return JC_OK;
    JC_TRY(jc_path_join(path, backups->options.dir, name, err));
    if (!jc_file_exists(path, JC_MANIFEST_NAME))
        JC_TRY(take(backups, name, path, err));
    if (stat(path, &facts) != 0)
        return jc_fail_errno(err, "examine", path);
    *taken_ms = facts.st_mtime * 1000;
    memcpy(backups->done, name, sizeof name);
    return JC_OK;
}

static void *run(void *context)
{
    struct jc_backups *backups = context;
    struct jc_fault fault = {0};
    int64_t taken_ms = 0;

    do {
        fault.status = ensure_todays(backups, &taken_ms, &fault.error);
        if (fault.status != JC_OK)
            jc_log(JC_LOG_ERROR, "the backup failed, and will be tried again: %s",
                   fault.error.text);
        pthread_mutex_lock(&backups->mutex);
        backups->fault = fault;
        backups->taken_ms = taken_ms;
        pthread_mutex_unlock(&backups->mutex);
    } while (jc_worker_rest(&backups->worker, fault.status == JC_OK ? POLL_S : RETRY_S));
    return NULL;
}

enum jc_status jc_backups_start(struct jc_store *store, const struct jc_backup_options *options,
                                struct jc_backups **out, struct jc_error *err)
{
    struct jc_backups *backups = calloc(1, sizeof *backups);

    *out = NULL;
    if (backups == NULL)
        return jc_fail_nomem(err);
    backups->store = store;
    backups->options = *options;
    pthread_mutex_init(&backups->mutex, NULL);

    const enum jc_status status = jc_worker_start(&backups->worker, run, backups, err);
    if (status == JC_OK)
        *out = backups;
    else
        jc_backups_stop(backups);
    return status;
}

void jc_backups_stop(struct jc_backups *backups)
{
    if (backups == NULL)
        return;
    jc_worker_stop(&backups->worker);
    pthread_mutex_destroy(&backups->mutex);
    free(backups);
}

void jc_backups_report(struct jc_backups *backups, struct jc_health *health)
{
    if (backups == NULL)
        return;
    pthread_mutex_lock(&backups->mutex);
    health->backup_ms = backups->taken_ms;
    jc_health_add_fault(health, JC_COMPONENT_BACKUP, &backups->fault);
    pthread_mutex_unlock(&backups->mutex);
}
