#include "cli/process.h"

#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>

#include "base/clock.h"
#include "base/log.h"
#include "store/changes.h"

enum { TRIM_EVERY_S = 10, LARGE_BLOCK_BYTES = 4 << 20, STACK_BYTES = 1 << 20, FEW_ARENAS = 4 };

static const double WATCH_S = 0.25;

static sigset_t held_signals(void)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    return signals;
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

/* Left to itself, glibc raises both thresholds with each large block freed, until every thread's
 * arena ends in up to 64 MB that malloc_trim() does not reach. */
static void fix_allocator_thresholds(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES);
}

/* Each connection's thread would reserve 8 MB, and each core eight arenas of 64 MB. */
static void spare_address_space(void)
{
    pthread_attr_t attributes;
    struct rlimit limit;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, FEW_ARENAS);
}

void jc_process_prepare(void)
{
    const sigset_t signals = held_signals();

    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    allow_more_files();
    fix_allocator_thresholds();
    spare_address_space();
}

int jc_process_await_signal(double wait_s)
{
    const sigset_t signals = held_signals();
    const struct timespec wait = {(time_t)wait_s, (long)(fmod(wait_s, 1) * 1e9)};
    const int received = sigtimedwait(&signals, NULL, &wait);

    return JC_MAX(received, 0);
}

/* glibc would keep for ever the most that each of its arenas has held. */
static void return_free_memory(double *due_s)
{
    if (jc_monotonic_s() < *due_s)
        return;
    malloc_trim(0);
    *due_s = jc_monotonic_s() + TRIM_EVERY_S;
}

enum jc_status jc_process_watch(struct jc_daemon *daemon, int *received, struct jc_error *err)
{
    struct jc_store *store = daemon->service.store;
    double turned_s = 0, trim_due_s = 0;

    sd_notify(false, "READY=1");
    while ((*received = jc_process_await_signal(WATCH_S)) == 0) {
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
    sd_notify(false, *received == SIGHUP ? "RELOADING=1" : "STOPPING=1");
    jc_log(JC_LOG_INFO, "%s on SIG%s", *received == SIGHUP ? "reloading" : "stopping",
           sigabbrev_np(*received));
    return JC_OK;
}
