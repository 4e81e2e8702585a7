#include "store/compact.h"
#include "cli/command.h"
#include "cli/print.h"
#include "wire/status.h"

static enum jc_status run_compact(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_compaction done;
    struct jc_store *store;

    JC_TRY(jc_store_open(args->data_dir, JC_STORE_WRITE, &store, err));
    jc_announce("Compacting", args->data_dir);
    const enum jc_status status = jc_store_compact(store, JC_INDEX_LOCK_WAIT_S, &done, err);
    if (status == JC_OK)
        *reply = jc_wire_compaction(done.generation, done.cursor, done.systems, done.seconds);
    jc_store_close(store);
    return status;
}

static void print_compact(const struct jc_args *args, const json_t *reply)
{
    (void)args;
    if (jc_number_at(reply, "merged") == 0)
        printf("Nothing was pending. Generation %s is live.\n",
               jc_count_at(reply, "generation").text);
    else
        printf("Merged the changes to %s in %s. Generation %s is live.\n",
               jc_counted_at(reply, "merged", "system").text,
               jc_lasting(jc_number_at(reply, "seconds")).text,
               jc_count_at(reply, "generation").text);
}

const struct jc_command JC_COMMAND_COMPACT = {
    .name = "compact",
    .summary = "Merge the pending changes into a new generation now.",
    .run = run_compact,
    .print = print_compact,
};
