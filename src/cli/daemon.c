#include "cli/daemon.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/phrase.h"
#include "cli/instance.h"
#include "store/compact.h"
#include "store/coverage.h"

/* Puts a part's successor in its place, and leaves the old one in `other` to be stopped. */
#define SWAP_PART(daemon, part, other)                \
    do {                                              \
        pthread_mutex_lock(&(daemon)->mutex);         \
        __typeof__(other) replaced_ = (daemon)->part; \
        (daemon)->part = (other);                     \
        (other) = replaced_;                          \
        pthread_mutex_unlock(&(daemon)->mutex);       \
    } while (0)

struct jc_daemon_options jc_daemon_defaults(const char *dir)
{
    return (struct jc_daemon_options){
        .dir = dir,
        .relays.silence_s = 60,
        .dumps.every_s = 3600,
        .backup.keep = 7,
        .compact_every_s = 3600,
        .keep_changes_s = JC_KEEP_CHANGES_S,
        .limits = jc_default_limits(),
    };
}

static void report(void *context, struct jc_health *health)
{
    struct jc_daemon *daemon = context;
    const struct jc_fault compaction = jc_compactor_fault(daemon->compactor);

    pthread_mutex_lock(&daemon->mutex);
    health->feed = jc_feed_counts(daemon->feed);
    jc_health_add_fault(health, JC_COMPONENT_FEED, &health->feed.fault);
    jc_health_add_fault(health, JC_COMPONENT_COMPACTION, &compaction);
    jc_dumps_report(daemon->dumps, health);
    jc_backups_report(daemon->backups, health);
    jc_replica_report(daemon->replica, health);
    jc_health_add_fault(health, JC_COMPONENT_CONFIG, &daemon->config_fault);
    pthread_mutex_unlock(&daemon->mutex);
}

static bool are_same_relays(const struct jc_relays *a, const struct jc_relays *b)
{
    bool same = a->count == b->count && a->silence_s == b->silence_s;

    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->endpoints[i], b->endpoints[i]) == 0;
    return same;
}

/* The new feed starts first, so that a bad endpoint leaves the old one running. */
static enum jc_status set_relays(struct jc_daemon *daemon, const struct jc_relays *relays,
                                 const struct jc_blocked_senders *blocked, struct jc_error *err)
{
    struct jc_feed *feed = NULL;

    if (daemon->feed != NULL && are_same_relays(relays, &daemon->options.relays)) {
        jc_feed_block(daemon->feed, blocked);
        return JC_OK;
    }
    if (relays->count > 0)
        JC_TRY(jc_feed_start(daemon->service.store, relays, blocked, &feed, err));
    SWAP_PART(daemon, feed, feed);
    jc_feed_stop(feed);
    daemon->options.relays = *relays;
    return JC_OK;
}

static enum jc_status set_dumps(struct jc_daemon *daemon, const struct jc_dumps_options *options,
                                struct jc_error *err)
{
    const struct jc_dumps_options *old = &daemon->options.dumps;
    struct jc_dumps *dumps = NULL;

    if (daemon->dumps != NULL && strcmp(options->url, old->url) == 0 &&
        options->every_s == old->every_s && options->wants_galaxy == old->wants_galaxy &&
        options->has_feed == old->has_feed) {
        jc_dumps_hurry(daemon->dumps);
        return JC_OK;
    }
    SWAP_PART(daemon, dumps, dumps);
    jc_dumps_stop(dumps);
    daemon->options.dumps = *options;

    JC_TRY(jc_store_expect_seed(daemon->service.store, options->url[0] != '\0', err));
    if (options->url[0] != '\0') {
        JC_TRY(jc_dumps_start(daemon->service.store, options, &dumps, err));
        SWAP_PART(daemon, dumps, dumps);
    }
    return JC_OK;
}

/* Starting afresh also tries again at once after a failure. */
static enum jc_status set_backup(struct jc_daemon *daemon, const struct jc_backup_options *options,
                                 struct jc_error *err)
{
    struct jc_backups *backups = NULL;

    SWAP_PART(daemon, backups, backups);
    jc_backups_stop(backups);
    if (options->dir[0] != '\0') {
        JC_TRY(jc_backups_start(daemon->service.store, options, &backups, err));
        SWAP_PART(daemon, backups, backups);
    }
    return JC_OK;
}

static enum jc_status take_up(struct jc_daemon *daemon, const struct jc_daemon_options *options,
                              struct jc_error *err)
{
    struct jc_service *service = &daemon->service;

    if (daemon->replica == NULL) {
        JC_TRY(set_relays(daemon, &options->relays, &options->blocked, err));
        JC_TRY(set_dumps(daemon, &options->dumps, err));
    }
    service->shares_snapshots = options->shares_snapshots;
    jc_service_set_origins(service, &options->origins);
    jc_service_set_limits(service, &options->limits);
    jc_compactor_set_period(daemon->compactor, options->compact_every_s);
    JC_TRY(jc_store_keep_changes(service->store, (uint32_t)ceil(options->keep_changes_s), err));
    return set_backup(daemon, &options->backup, err);
}

static enum jc_status open_store(struct jc_daemon *daemon, struct jc_error *err)
{
    const struct jc_daemon_options *options = &daemon->options;
    struct jc_store **store = &daemon->service.store;
    struct jc_view *view;

    JC_TRY(jc_store_open(options->dir, JC_STORE_CREATE, store, err));
    JC_TRY(jc_instance_claim(options->dir, options->socket, &daemon->lock, err));
    JC_TRY(jc_store_view(*store, &view, err));
    jc_log(JC_LOG_INFO, "jetcone " JC_VERSION " is serving %s, with %s", options->dir,
           jc_counted(jc_view_total(view).counts[JC_TALLY_SYSTEMS], "system").text);
    jc_view_unpin(view);
    return JC_OK;
}

static enum jc_status start_sources(struct jc_daemon *daemon, struct jc_error *err)
{
    const struct jc_daemon_options *options = &daemon->options;
    struct jc_store *store = daemon->service.store;

    if (options->primary != NULL)
        return jc_replica_start(store, options->primary, &daemon->service.replica, &daemon->replica,
                                err);
    JC_TRY(jc_promote(store, err));
    JC_TRY(jc_store_expect_seed(store, options->dumps.url[0] != '\0', err));
    if (options->journal != NULL && !options->shares_journal) {
        jc_private_stars_init(&daemon->private_stars, store);
        daemon->service.private_stars = &daemon->private_stars;
    }
    if (options->journal != NULL) {
        JC_TRY(jc_follower_start(store, daemon->service.private_stars, options->journal,
                                 &daemon->follower, err));
        JC_TRY(jc_cockpit_open(options->journal, &daemon->service.cockpit, err));
    }
    if (options->relays.count == 0)
        jc_log(JC_LOG_WARNING, "there is no feed, so no %s will arrive%s: give --relay live",
               options->journal != NULL ? "other pilots' stars" : "new stars",
               options->dumps.url[0] != '\0' ? " until the next dump" : "");
    return JC_OK;
}

/* The Unix socket comes last, so that whoever finds it finds everything up. */
static enum jc_status start_servers(struct jc_daemon *daemon, struct jc_error *err)
{
    const struct jc_daemon_options *options = &daemon->options;
    int listener;

    if (options->listen != NULL) {
        JC_TRY(jc_listen_tcp(options->listen, &listener, daemon->address, err));
        JC_TRY(jc_server_start(&daemon->service, listener, false, &daemon->remote, err));
        jc_log(JC_LOG_INFO, "listening on http://%s", daemon->address);
    }
    if (options->socket != NULL)
        snprintf(daemon->socket, sizeof daemon->socket, "%s", options->socket);
    else
        JC_TRY(jc_path_join(daemon->socket, options->dir, JC_SOCKET_NAME, err));
    JC_TRY(jc_listen_unix(daemon->socket, &listener, err));
    JC_TRY(jc_server_start(&daemon->service, listener, true, &daemon->local, err));
    jc_log(JC_LOG_INFO, "listening on %s", daemon->socket);
    return JC_OK;
}

enum jc_status jc_daemon_start(struct jc_daemon *daemon, const struct jc_daemon_options *options,
                               struct jc_error *err)
{
    struct jc_service *service = &daemon->service;

    *daemon = (struct jc_daemon){.options = *options, .lock = -1};
    pthread_mutex_init(&daemon->mutex, NULL);
    jc_service_init(service);
    service->report = report;
    service->context = daemon;

    JC_TRY(jc_jobs_open(JC_USUAL_JOB_LIMITS, &service->jobs, err));
    JC_TRY(open_store(daemon, err));
    JC_TRY(start_sources(daemon, err));
    JC_TRY(jc_compactor_start(service->store, options->compact_every_s, &daemon->compactor, err));
    JC_TRY(take_up(daemon, options, err));
    return start_servers(daemon, err);
}

static void warn_if_changed(const char *key, const char *running, const char *wanted)
{
    if (strcmp(running != NULL ? running : "", wanted != NULL ? wanted : "") != 0)
        jc_log(JC_LOG_WARNING, "the change to %s needs a restart", key);
}

enum jc_status jc_daemon_reload(struct jc_daemon *daemon, const struct jc_daemon_options *options,
                                struct jc_error *err)
{
    const struct jc_daemon_options *running = &daemon->options;

    /* The other settings were written for the other role. */
    if ((running->primary != NULL) != (options->primary != NULL))
        return jc_fail(err, JC_E_REQUEST, "to become a replica, or cease to be, needs a restart");
    /* A warning would be too little for one who believes that the journal is now private. */
    if (running->journal != NULL && running->shares_journal != options->shares_journal)
        return jc_fail(err, JC_E_REQUEST, "the change to share-journal needs a restart");
    warn_if_changed("data", running->dir, options->dir);
    warn_if_changed("socket", running->socket, options->socket);
    warn_if_changed("listen", running->listen, options->listen);
    warn_if_changed("journal", running->journal, options->journal);
    warn_if_changed("replica-of", running->primary, options->primary);
    return take_up(daemon, options, err);
}

void jc_daemon_set_config_fault(struct jc_daemon *daemon, const struct jc_fault *fault)
{
    pthread_mutex_lock(&daemon->mutex);
    daemon->config_fault = *fault;
    pthread_mutex_unlock(&daemon->mutex);
}

void jc_daemon_stop(struct jc_daemon *daemon)
{
    daemon->service.stopping = true;
    if (daemon->local != NULL)
        unlink(daemon->socket);
    jc_server_stop(daemon->remote);
    jc_server_stop(daemon->local);
    jc_jobs_close(daemon->service.jobs);

    /* These may take seconds, in which the feed had best go on. */
    jc_dumps_stop(daemon->dumps);
    jc_backups_stop(daemon->backups);
    jc_feed_stop(daemon->feed);
    jc_follower_stop(daemon->follower);
    jc_cockpit_close(daemon->service.cockpit);
    jc_replica_stop(daemon->replica);
    jc_compactor_stop(daemon->compactor);
    if (daemon->service.private_stars != NULL)
        jc_private_stars_release(daemon->service.private_stars);
    jc_store_close(daemon->service.store);
    jc_service_release(&daemon->service);
    pthread_mutex_destroy(&daemon->mutex);
    if (daemon->lock >= 0)
        close(daemon->lock);
}
