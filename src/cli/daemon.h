/* The whole service in one process: store, feed, compactor and HTTP. */
#ifndef JC_CLI_DAEMON_H
#define JC_CLI_DAEMON_H

#include "http/listener.h"
#include "http/server.h"
#include "replica/replica.h"
#include "sources/feed.h"
#include "sources/follower.h"
#include "store/compactor.h"

/* Its texts are borrowed for as long as the daemon runs. */
struct jc_daemon_options {
    const char *dir;
    const char *socket;  /* NULL for the folder's own. */
    const char *listen;  /* NULL for no TCP. */
    const char *journal; /* A folder to follow, or NULL. */
    const char *primary; /* The URL of the server to be a replica of, or NULL. */
    bool shares_snapshots;
    struct jc_relays relays;
    double compact_every_s, keep_changes_s;
    struct jc_plot_limits limits;
};

struct jc_daemon_options jc_daemon_defaults(const char *dir);

struct jc_daemon {
    char socket[PATH_MAX], address[JC_ADDRESS_BUFFER]; /* Where it listens. */

    /* The rest is private. */
    int lock;
    struct jc_service service;
    struct jc_feed *feed;
    struct jc_follower *follower;
    struct jc_replica *replica;
    struct jc_server *local, *remote;
};

/* Holds back SIGINT, SIGTERM and SIGHUP, for jc_daemon_wait(). Call it before any thread starts. */
void jc_daemon_hold_signals(void);

/* The daemon must not move. Stop it whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_daemon_start(struct jc_daemon *daemon,
                                           const struct jc_daemon_options *options,
                                           struct jc_error *err);

/* Returns when one of those signals comes. */
void jc_daemon_wait(void);

/* The same, and meanwhile tells systemd that the daemon is ready and that its threads turn. Fails
 * if only a restart can help. */
JC_MUST_USE enum jc_status jc_daemon_watch(struct jc_daemon *daemon, struct jc_error *err);

/* Cancels the plots, and commits what the feed has received. */
void jc_daemon_stop(struct jc_daemon *daemon);

#endif
