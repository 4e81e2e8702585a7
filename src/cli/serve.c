#include <string.h>

#include "cli/command.h"
#include "cli/daemon.h"
#include "replica/fetch.h"

#define LIVE_RELAY "tcp://eddn.edcd.io:9500"

static const struct jc_flag FLAGS[] = {
    {"config", "FILE", "take flags from its `flag = value` lines; those given here win"},
    {"relay", "ENDPOINT", "a ZeroMQ endpoint to subscribe to, or `live` for EDDN; repeatable"},
    {"socket", "PATH", "the Unix socket (DIR/jetcone.sock)"},
    {"listen", "HOST:PORT", "also serve on TCP, read-only; a bare port means loopback"},
    {"compact-every", "DURATION", "such as 2s or 15m, or never (1h)"},
    {"relay-silence", "DURATION", "connect again after this long with no message (60s)"},
    {"journal", "DIR", "follow the game's journal folder, and serve its stars too"},
    JC_LIMIT_FLAGS,
    {"keep-changes", "DURATION", "how long the change log goes back (14d)"},
    {"share-snapshots", NULL, "offer /v1/snapshot on TCP too, as replicas and `restore` need"},
    {"replica-of", "URL", "be a read replica of that server"},
};

static enum jc_status read_relays(const struct jc_args *args, struct jc_relays *relays,
                                  struct jc_error *err)
{
    for (size_t i = 0; i < args->given_count; i++) {
        const char *endpoint = args->given[i].value;

        if (strcmp(args->given[i].flag->name, "relay") != 0)
            continue;
        if (relays->count == JC_RELAYS_MAX)
            return jc_fail(err, JC_E_REQUEST, "--relay: give at most %d", JC_RELAYS_MAX);
        relays->endpoints[relays->count++] = strcmp(endpoint, "live") == 0 ? LIVE_RELAY : endpoint;
    }
    return jc_args_duration(args, "relay-silence", &relays->silence_s, err);
}

static enum jc_status read_replication(const struct jc_args *args,
                                       struct jc_daemon_options *options, struct jc_error *err)
{
    options->shares_snapshots = jc_args_switch(args, "share-snapshots");
    options->primary = jc_args_value(args, "replica-of");
    if (options->primary == NULL)
        return JC_OK;
    if (!jc_is_url(options->primary))
        return jc_fail(err, JC_E_REQUEST, "--replica-of: give a URL, such as http://primary:8080");
    if (jc_args_value(args, "relay") != NULL || jc_args_value(args, "journal") != NULL)
        return jc_fail(
            err, JC_E_REQUEST,
            "--replica-of: a replica has no other source; leave out --relay and --journal");
    return JC_OK;
}

static enum jc_status read_options(const struct jc_args *args, struct jc_daemon_options *options,
                                   struct jc_error *err)
{
    const char *period = jc_args_value(args, "compact-every");

    options->socket = jc_args_value(args, "socket");
    options->listen = jc_args_value(args, "listen");
    options->journal = jc_args_value(args, "journal");
    if (period != NULL && strcmp(period, "never") == 0)
        options->compact_every_s = INFINITY;
    else
        JC_TRY(jc_args_duration(args, "compact-every", &options->compact_every_s, err));
    JC_TRY(jc_args_duration(args, "keep-changes", &options->keep_changes_s, err));
    JC_TRY(read_replication(args, options, err));
    JC_TRY(jc_args_limits(args, &options->limits, err));
    return read_relays(args, &options->relays, err);
}

static enum jc_status run_serve(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_daemon_options options = jc_daemon_defaults(args->data_dir);
    struct jc_daemon daemon;

    (void)reply;
    JC_TRY(read_options(args, &options, err));
    jc_daemon_hold_signals();

    enum jc_status status = jc_daemon_start(&daemon, &options, err);
    if (status == JC_OK)
        status = jc_daemon_watch(&daemon, err);
    jc_daemon_stop(&daemon);
    return status;
}

const struct jc_command JC_COMMAND_SERVE = {
    .name = "serve",
    .summary = "Follow the feed, compact, and answer HTTP requests, until stopped.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_serve,
};
