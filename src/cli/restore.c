#include "replica/restore.h"

#include <unistd.h>

#include "cli/command.h"
#include "cli/instance.h"
#include "cli/meter.h"
#include "cli/print.h"
#include "wire/status.h"

enum { SUCCESSORS_MAX = 10 };

/* The server's lock keeps one from starting halfway through. */
static enum jc_status restore_alone(const struct jc_args *args, struct jc_fetch *fetch,
                                    struct jc_error *err)
{
    int lock;

    JC_TRY(jc_refuse_snapshot(args->data_dir, err));
    JC_TRY(jc_dir_make(args->data_dir, err));
    JC_TRY(jc_instance_claim(args->data_dir, NULL, &lock, err));
    const enum jc_status status =
        jc_restore(args->data_dir, fetch, jc_args_switch(args, "force"), err);
    close(lock);
    return status;
}

/* A folder that is published again and again may prune a file before a slow reader gets to it.
 * What has been fetched mostly serves for its successor too. */
static enum jc_status restore_latest(const struct jc_args *args,
                                     const struct jc_fetch_options *options, struct jc_fetch *fetch,
                                     struct jc_error *err)
{
    JC_TRY(jc_fetch_open(fetch, options, err));
    for (unsigned tries = 1;; tries++) {
        const enum jc_status status = restore_alone(args, fetch, err);

        if (status != JC_E_NOT_FOUND || tries == SUCCESSORS_MAX || !jc_fetch_move_on(fetch))
            return status;
    }
}

static enum jc_status run_restore(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_meter meter = {0};
    const struct jc_fetch_options options = {
        .source = args->operands[0], .progress = &(struct jc_progress){jc_meter_bytes, &meter}};
    struct jc_fetch fetch;

    jc_announce("Restoring into", args->data_dir);
    const enum jc_status status = restore_latest(args, &options, &fetch, err);
    jc_meter_clear(&meter);
    if (status == JC_OK) {
        /* clang-format off */
        *reply = json_pack("{sI so sI sI sI sI}",
                           "generation", (json_int_t)fetch.manifest.generation,
                           "cursor", jc_wire_cursor(fetch.manifest.cursor),
                           "systems", (json_int_t)fetch.manifest.counts.counts[JC_TALLY_SYSTEMS],
                           "files", (json_int_t)fetch.manifest.files.count,
                           "fetched_files", (json_int_t)fetch.files,
                           "fetched_bytes", (json_int_t)fetch.bytes);
        /* clang-format on */
    }
    jc_fetch_close(&fetch);
    return status;
}

static void print_restore(const struct jc_args *args, const json_t *reply)
{
    (void)args;
    printf("Restored %s at cursor %s. Fetched %s of %s, in %s bytes.\n",
           jc_counted_at(reply, "systems", "system").text, jc_text_at(reply, "cursor").text,
           jc_count_at(reply, "fetched_files").text, jc_counted_at(reply, "files", "file").text,
           jc_count_at(reply, "fetched_bytes").text);
}

static const struct jc_flag FLAGS[] = {
    {"force", NULL, "discard changes made in the store that the snapshot lacks"},
};

const struct jc_command JC_COMMAND_RESTORE = {
    .name = "restore",
    .operands = "SNAPSHOT|URL",
    .summary = "Make the store equal to a snapshot, replacing damaged files too.\n"
               "The URL is a snapshot's folder on any host, or a server with --share-snapshots.\n"
               "Run it again to resume. No server may be running on the store.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_restore,
    .print = print_restore,
};
