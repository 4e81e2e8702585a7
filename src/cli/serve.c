#include <signal.h>
#include <string.h>

#include "base/log.h"
#include "cli/args.h"
#include "cli/process.h"
#include "replica/client.h"

#define LIVE_RELAY "tcp://eddn.edcd.io:9500"
#define LIVE_DUMPS "https://downloads.spansh.co.uk"

enum { BACKUPS_MAX = 1000 };

static const struct jc_flag FLAGS[] = {
    {"relay", "ENDPOINT",
     "a ZeroMQ endpoint to subscribe to, `live` for EDDN, or none; repeatable"},
    {"dumps", "URL", "seed the store and keep it complete from that folder, `live` for Spansh's"},
    {"seed", "DUMP", "systems (6 GB, the default), or galaxy (116 GB) for every companion star"},
    {"socket", "PATH", "the Unix socket (DIR/jetcone.sock)"},
    {"listen", "HOST:PORT", "also serve on TCP, read-only; a bare port means loopback"},
    {"allow-origin", "ORIGIN", "let that site's pages call the API, or * for any; repeatable"},
    {"backup", "DIR", "copy a snapshot into that folder each night"},
    {"backup-keep", "N", "how many of those to keep (7)"},
    {"compact-every", "DURATION", "such as 2s or 15m, or never (1h)"},
    {"dumps-every", "DURATION", "how often to look for new dumps (1h)"},
    {"relay-silence", "DURATION", "connect again after this long with no message (60s)"},
    {"journal", "DIR",
     "follow the game's journal folder, and serve its stars to this machine alone"},
    {"share-journal", NULL, "put those stars in the store instead, for everyone to see"},
    {"block-sender", "NAME[/VERSION]", "ignore what that program sends to the feed; repeatable"},
    JC_LIMIT_FLAGS,
    {"keep-changes", "DURATION", "how long the change log goes back (14d)"},
    {"share-snapshots", NULL, "offer /v1/snapshot on TCP too, as replicas and `restore` need"},
    {"replica-of", "URL", "be a read replica of that server"},
};

static bool is_word(const char *value, const char *word)
{
    return value != NULL && strcmp(value, word) == 0;
}

/* "none" lets the command line take back what a config or a script would give. */
static const char *unless_none(const char *value)
{
    return is_word(value, "none") ? NULL : value;
}

static enum jc_status copy_value(const char *flag, const char *value, char *buffer, size_t room,
                                 struct jc_error *err)
{
    if ((size_t)snprintf(buffer, room, "%s", value != NULL ? value : "") >= room)
        return jc_fail(err, JC_E_REQUEST, "--%s: keep it under %zu bytes", flag, room);
    return JC_OK;
}

static enum jc_status read_relays(const struct jc_args *args, struct jc_relays *relays,
                                  struct jc_error *err)
{
    for (size_t i = 0; i < args->given_count; i++) {
        const char *endpoint = unless_none(args->given[i].value);

        if (strcmp(args->given[i].flag->name, "relay") != 0 || endpoint == NULL)
            continue;
        if (relays->count == JC_RELAYS_MAX)
            return jc_fail(err, JC_E_REQUEST, "--relay: give at most %d", JC_RELAYS_MAX);
        JC_TRY(copy_value("relay", is_word(endpoint, "live") ? LIVE_RELAY : endpoint,
                          relays->endpoints[relays->count++], JC_ENDPOINT_BUFFER, err));
    }
    return jc_args_duration(args, "relay-silence", &relays->silence_s, err);
}

static enum jc_status read_blocked(const struct jc_args *args, struct jc_blocked_senders *blocked,
                                   struct jc_error *err)
{
    for (size_t i = 0; i < args->given_count; i++) {
        if (strcmp(args->given[i].flag->name, "block-sender") != 0)
            continue;
        if (blocked->count == JC_BLOCKED_MAX)
            return jc_fail(err, JC_E_REQUEST, "--block-sender: give at most %d", JC_BLOCKED_MAX);
        JC_TRY(copy_value("block-sender", args->given[i].value, blocked->patterns[blocked->count++],
                          sizeof *blocked->patterns, err));
    }
    return JC_OK;
}

static enum jc_status read_origins(const struct jc_args *args, struct jc_origins *origins,
                                   struct jc_error *err)
{
    for (size_t i = 0; i < args->given_count; i++)
        if (strcmp(args->given[i].flag->name, "allow-origin") == 0 &&
            unless_none(args->given[i].value) != NULL)
            JC_TRY(jc_origins_add(origins, args->given[i].value, err));
    return JC_OK;
}

static enum jc_status read_dumps(const struct jc_args *args, struct jc_dumps_options *dumps,
                                 struct jc_error *err)
{
    const char *url = unless_none(jc_args_value(args, "dumps"));
    const char *seed = jc_args_value(args, "seed");

    if (is_word(url, "live"))
        url = LIVE_DUMPS;
    if (url != NULL && (!jc_is_url(url) || strstr(url, ".json.gz") != NULL))
        return jc_fail(err, JC_E_REQUEST,
                       "--dumps: give live, or the http:// or https:// URL of the folder that "
                       "holds systems.json.gz");
    dumps->wants_galaxy = is_word(seed, "galaxy");
    if (seed != NULL && !dumps->wants_galaxy && !is_word(seed, "systems"))
        return jc_fail(err, JC_E_REQUEST, "--seed: give systems or galaxy, not \"%.100s\"", seed);
    if (dumps->wants_galaxy && url == NULL)
        return jc_fail(err, JC_E_REQUEST, "--seed: give --dumps too");
    JC_TRY(copy_value("dumps", url, dumps->url, sizeof dumps->url, err));
    return jc_args_duration(args, "dumps-every", &dumps->every_s, err);
}

static enum jc_status read_backup(const struct jc_args *args, struct jc_backup_options *backup,
                                  struct jc_error *err)
{
    JC_TRY(copy_value("backup", unless_none(jc_args_value(args, "backup")), backup->dir,
                      sizeof backup->dir, err));
    return jc_args_size(args, "backup-keep", 1, BACKUPS_MAX, &backup->keep, err);
}

static enum jc_status check_replication(const struct jc_daemon_options *options,
                                        struct jc_error *err)
{
    if (options->primary == NULL)
        return JC_OK;
    if (!jc_is_url(options->primary))
        return jc_fail(err, JC_E_REQUEST, "--replica-of: give a URL, such as http://primary:8080");
    if (options->relays.count > 0 || options->dumps.url[0] != '\0' || options->journal != NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "--replica-of: a replica has no other source; leave out --relay, --dumps "
                       "and --journal");
    return JC_OK;
}

static enum jc_status read_options(const struct jc_args *args, struct jc_daemon_options *options,
                                   struct jc_error *err)
{
    *options = jc_daemon_defaults(args->data_dir);
    options->socket = jc_args_value(args, "socket");
    options->listen = unless_none(jc_args_value(args, "listen"));
    options->journal = jc_args_value(args, "journal");
    options->primary = jc_args_value(args, "replica-of");
    options->shares_journal = jc_args_switch(args, "share-journal");
    options->shares_snapshots = jc_args_switch(args, "share-snapshots");
    if (is_word(jc_args_value(args, "compact-every"), "never"))
        options->compact_every_s = INFINITY;
    else
        JC_TRY(jc_args_duration(args, "compact-every", &options->compact_every_s, err));
    JC_TRY(jc_args_duration(args, "keep-changes", &options->keep_changes_s, err));
    JC_TRY(jc_args_limits(args, &options->limits, err));
    JC_TRY(read_relays(args, &options->relays, err));
    JC_TRY(read_blocked(args, &options->blocked, err));
    JC_TRY(read_origins(args, &options->origins, err));
    JC_TRY(read_dumps(args, &options->dumps, err));
    JC_TRY(read_backup(args, &options->backup, err));
    options->dumps.has_feed = options->relays.count > 0;
    return check_replication(options, err);
}

static void reload(struct jc_daemon *daemon, const struct jc_args *first)
{
    struct jc_daemon_options options;
    struct jc_args args = {0};
    struct jc_fault fault;

    fault.status = jc_args_reread(&JC_COMMAND_SERVE, first, &args, &fault.error);
    if (fault.status == JC_OK)
        fault.status = read_options(&args, &options, &fault.error);
    if (fault.status == JC_OK)
        fault.status = jc_daemon_reload(daemon, &options, &fault.error);
    jc_daemon_set_config_fault(daemon, &fault);
    if (fault.status == JC_OK)
        jc_log(JC_LOG_INFO, "reloaded the settings");
    else
        jc_log(JC_LOG_ERROR, "going on with the old settings: %s", fault.error.text);
    jc_args_release(&args);
}

static enum jc_status run_until_stopped(struct jc_daemon *daemon, const struct jc_args *args,
                                        struct jc_error *err)
{
    for (int received;; reload(daemon, args)) {
        JC_TRY(jc_process_watch(daemon, &received, err));
        if (received != SIGHUP)
            return JC_OK;
    }
}

static enum jc_status run_serve(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_daemon_options options;
    struct jc_daemon daemon;

    (void)reply;
    JC_TRY(read_options(args, &options, err));
    jc_process_prepare();

    enum jc_status status = jc_daemon_start(&daemon, &options, err);
    if (status == JC_OK)
        status = run_until_stopped(&daemon, args, err);
    jc_daemon_stop(&daemon);
    return status;
}

const struct jc_command JC_COMMAND_SERVE = {
    .name = "serve",
    .summary = "Follow the feed, keep the store complete, and answer HTTP, until stopped.\n"
               "Each flag is also a key of --config FILE, which SIGHUP reads again.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .is_configured = true,
    .run = run_serve,
};
