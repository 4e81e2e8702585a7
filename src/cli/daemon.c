#include "cli/daemon.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/instance.h"
#include "store/changes.h"
#include "store/compact.h"

enum { WATCH_NS = 250000000, TRIM_EVERY_S = 10, LARGE_BLOCK_BYTES = 4 << 20 };

struct jc_daemon_options jc_daemon_defaults(const char *dir)
{
    return (struct jc_daemon_options){
        .dir = dir,
        .relays.silence_s = 60,
        .compact_every_s = 3600,
        .keep_changes_s = JC_KEEP_CHANGES_S,
        .limits = jc_default_limits(),
    };
}

static sigset_t stop_signals(void)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    return signals;
}

void jc_daemon_hold_signals(void)
{
    const sigset_t signals = stop_signals();

    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
}

static void log_stop(int received)
{
    jc_log(JC_LOG_INFO, "stopping on SIG%s", sigabbrev_np(received));
}

void jc_daemon_wait(void)
{
    const sigset_t signals = stop_signals();
    int received;

    sigwait(&signals, &received);
    log_stop(received);
}

/* Left to itself, glibc raises both thresholds with each large block freed, until every thread's
 * arena ends in up to 64 MB that malloc_trim() does not reach. */
static void fix_allocator_thresholds(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES);
}

/* glibc would keep for ever the most that each of its arenas has held. */
static void return_free_memory(double *due_s)
{
    if (jc_monotonic_s() < *due_s)
        return;
    malloc_trim(0);
    *due_s = jc_monotonic_s() + TRIM_EVERY_S;
}

enum jc_status jc_daemon_watch(struct jc_daemon *daemon, struct jc_error *err)
{
    const sigset_t signals = stop_signals();
    struct jc_store *store = daemon->service.store;
    double turned_s = 0, trim_due_s = 0;
    int received;

    sd_notify(false, "READY=1");
    while ((received = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = WATCH_NS})) < 0) {
        struct jc_view *view;
        struct jc_head head;

        /* Damage, or a failed write of LMDB's meta page, can close the log to this process for
         * good. */
        if (jc_store_head(store, &head, err) == JC_E_CORRUPT)
            return JC_E_CORRUPT;
        /* Any answer will do: a restart mends what hangs, but no full disk or damaged page. */
        if (jc_store_view(store, &view, err) == JC_OK)
            jc_view_unpin(view);
        if (jc_feed_turned_s(daemon->feed) > turned_s)
            sd_notify(false, "WATCHDOG=1");
        turned_s = jc_feed_turned_s(daemon->feed);
        return_free_memory(&trim_due_s);
    }
    sd_notify(false, "STOPPING=1");
    log_stop(received);
    return JC_OK;
}

/* The usual soft limit is below what two full listeners need. */
static void allow_more_files(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static enum jc_status open_store(struct jc_daemon *daemon, const struct jc_daemon_options *options,
                                 struct jc_error *err)
{
    struct jc_store **store = &daemon->service.store;
    struct jc_view *view;

    JC_TRY(jc_store_open(options->dir, JC_STORE_CREATE, store, err));
    JC_TRY(jc_instance_claim(options->dir, options->socket, &daemon->lock, err));
    JC_TRY(jc_store_keep_changes(*store, (uint32_t)ceil(options->keep_changes_s), err));
    JC_TRY(jc_store_view(*store, &view, err));
    const unsigned long long systems = jc_view_total(view).counts[JC_TALLY_SYSTEMS];
    jc_log(JC_LOG_INFO, "jetcone " JC_VERSION " is serving %s, with %llu system%s", options->dir,
           systems, jc_plural(systems));
    jc_view_unpin(view);
    return JC_OK;
}

static enum jc_status start_sources(struct jc_daemon *daemon,
                                    const struct jc_daemon_options *options, struct jc_error *err)
{
    if (options->primary != NULL)
        return jc_replica_start(daemon->service.store, options->primary, &daemon->service.replica,
                                &daemon->replica, err);
    JC_TRY(jc_promote(daemon->service.store, err));
    if (options->journal != NULL)
        JC_TRY(jc_follower_start(daemon->service.store, options->journal, &daemon->follower, err));
    if (options->relays.count > 0)
        return jc_feed_start(daemon->service.store, &options->relays, &daemon->feed, err);
    jc_log(JC_LOG_WARNING, "there is no feed, so no %s will arrive: give --relay live",
           options->journal != NULL ? "other pilots' stars" : "new stars");
    return JC_OK;
}

/* The Unix socket comes last, so that whoever finds it finds everything up. */
static enum jc_status start_servers(struct jc_daemon *daemon,
                                    const struct jc_daemon_options *options, struct jc_error *err)
{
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

static struct jc_feed_counts count_feed(void *context)
{
    return jc_feed_counts(((struct jc_daemon *)context)->feed);
}

enum jc_status jc_daemon_start(struct jc_daemon *daemon, const struct jc_daemon_options *options,
                               struct jc_error *err)
{
    *daemon = (struct jc_daemon){
        .lock = -1,
        .service = {.limits = options->limits, .feed_counts = count_feed, .context = daemon},
    };
    daemon->service.idle_s = JC_CONNECTION_IDLE_S;
    daemon->service.shares_snapshots = options->shares_snapshots;
    jc_turnstile_init(&daemon->service.turnstile);
    allow_more_files();
    fix_allocator_thresholds();

    JC_TRY(jc_jobs_open(JC_USUAL_JOB_LIMITS, &daemon->service.jobs, err));
    JC_TRY(open_store(daemon, options, err));
    JC_TRY(start_sources(daemon, options, err));
    JC_TRY(jc_compactor_start(daemon->service.store, options->compact_every_s,
                              &daemon->service.compactor, err));
    return start_servers(daemon, options, err);
}

void jc_daemon_stop(struct jc_daemon *daemon)
{
    daemon->service.stopping = true;
    if (daemon->local != NULL)
        unlink(daemon->socket);
    jc_server_stop(daemon->remote);
    jc_server_stop(daemon->local);
    jc_jobs_close(daemon->service.jobs);
    jc_feed_stop(daemon->feed);
    jc_follower_stop(daemon->follower);
    jc_replica_stop(daemon->replica);
    jc_compactor_stop(daemon->service.compactor);
    jc_store_close(daemon->service.store);
    jc_turnstile_release(&daemon->service.turnstile);
    if (daemon->lock >= 0)
        close(daemon->lock);
}
