/* The whole service in one process: the store, its sources and upkeep, and HTTP. */
#ifndef JC_CLI_DAEMON_H
#define JC_CLI_DAEMON_H

#include "feed/feed.h"
#include "http/listener.h"
#include "http/server.h"
#include "journal/follower.h"
#include "replica/replica.h"
#include "store/compactor.h"
#include "upkeep/backups.h"
#include "upkeep/dumps.h"

struct jc_daemon_options {
    /* Only a restart changes these. They are borrowed for as long as the daemon runs. */
    const char *dir;
    const char *socket;  /* NULL for the folder's own. */
    const char *listen;  /* NULL for no TCP. */
    const char *journal; /* A folder to follow, or NULL. */
    const char *primary; /* The URL of the server to be a replica of, or NULL. */
    bool shares_journal;

    bool shares_snapshots;
    struct jc_origins origins;
    struct jc_relays relays;
    struct jc_blocked_senders blocked;
    struct jc_dumps_options dumps;
    struct jc_backup_options backup;
    double compact_every_s, keep_changes_s;
    struct jc_plot_limits limits;
};

struct jc_daemon_options jc_daemon_defaults(const char *dir);

struct jc_daemon {
    char socket[PATH_MAX], address[JC_ADDRESS_BUFFER]; /* Where it listens. */
    struct jc_service service;

    /* The rest is private. */
    struct jc_daemon_options options;
    int lock;
    struct jc_compactor *compactor;
    struct jc_private_stars private_stars;
    struct jc_follower *follower;
    struct jc_replica *replica;
    struct jc_server *local, *remote;

    pthread_mutex_t mutex; /* A reload replaces what follows, under those who ask for status. */
    struct jc_feed *feed;
    struct jc_dumps *dumps;
    struct jc_backups *backups;
    struct jc_fault config_fault;
};

/* The daemon must not move. Stop it whether or not this succeeds. The other calls are for the
 * thread that made this one. */
JC_MUST_USE enum jc_status jc_daemon_start(struct jc_daemon *daemon,
                                           const struct jc_daemon_options *options,
                                           struct jc_error *err);

/* Takes up whatever can change while it runs, and names in the log what cannot. */
JC_MUST_USE enum jc_status jc_daemon_reload(struct jc_daemon *daemon,
                                            const struct jc_daemon_options *options,
                                            struct jc_error *err);

/* How the latest reading of the settings went, for status. */
void jc_daemon_set_config_fault(struct jc_daemon *daemon, const struct jc_fault *fault);

/* Cancels the plots, and commits what the feed has received. */
void jc_daemon_stop(struct jc_daemon *daemon);

#endif
