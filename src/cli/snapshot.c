#include "store/snapshot.h"
#include "cli/command.h"
#include "cli/meter.h"
#include "cli/print.h"
#include "store/republish.h"
#include "wire/status.h"

static enum jc_status run_snapshot(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_meter meter = {0};
    struct jc_snapshot_options options = {
        .out = args->operands[0],
        .copies = jc_args_switch(args, "copy"),
        .progress = &(struct jc_progress){jc_meter_bytes, &meter},
        .replaces = true,
        .is_forced = jc_args_switch(args, "force"),
        .keep = 1,
    };
    struct jc_manifest manifest;
    struct jc_store *store;
    uint64_t linked_bytes;

    JC_TRY(jc_args_size(args, "keep", 0, JC_EARLIER_SNAPSHOTS_MAX, &options.keep, err));
    JC_TRY(jc_store_open(args->data_dir, JC_STORE_READ, &store, err));
    jc_announce("Taking a snapshot of", args->data_dir);
    const enum jc_status status = jc_store_snapshot(store, &options, &manifest, &linked_bytes, err);
    jc_meter_clear(&meter);
    if (status == JC_OK) {
        /* clang-format off */
        *reply = json_pack("{sI so sI sI sI sI}",
                           "generation", (json_int_t)manifest.generation,
                           "cursor", jc_wire_cursor(manifest.cursor),
                           "systems", (json_int_t)manifest.counts.counts[JC_TALLY_SYSTEMS],
                           "files", (json_int_t)manifest.files.count,
                           "bytes", (json_int_t)jc_manifest_bytes(&manifest),
                           "linked_bytes", (json_int_t)linked_bytes);
        /* clang-format on */
    }
    jc_manifest_release(&manifest);
    jc_store_close(store);
    return status;
}

static void print_snapshot(const struct jc_args *args, const json_t *reply)
{
    (void)args;
    printf("The snapshot holds %s at cursor %s.\n"
           "Of its %s bytes, %s are shared with the store.\n",
           jc_counted_at(reply, "systems", "system").text, jc_text_at(reply, "cursor").text,
           jc_count_at(reply, "bytes").text, jc_count_at(reply, "linked_bytes").text);
}

static const struct jc_flag FLAGS[] = {
    {"copy", NULL, "share no file with the store, as a backup must not"},
    {"keep", "N", "how many earlier snapshots in OUT keep their files, for their readers (1)"},
    {"force", NULL, "replace a snapshot that has far more systems than the store"},
};

const struct jc_command JC_COMMAND_SNAPSHOT = {
    .name = "snapshot",
    .operands = "OUT",
    .summary = "Write a copy of everything received so far.\n"
               "OUT is a new folder, or that of a snapshot to replace.\n"
               "It serves as --data for every command that only reads.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_snapshot,
    .print = print_snapshot,
};
