#include "store/verify.h"
#include "cli/command.h"
#include "cli/meter.h"
#include "cli/print.h"
#include "wire/status.h"

static enum jc_status run_verify(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const char *dir = args->operand_count > 0 ? args->operands[0] : args->data_dir;
    struct jc_meter meter = {0};
    struct jc_verified sound;
    struct jc_store *store;

    JC_TRY(jc_store_open(dir, JC_STORE_READ, &store, err));
    const enum jc_status status =
        jc_store_verify(store, &(struct jc_progress){jc_meter_items, &meter}, &sound, err);
    jc_meter_clear(&meter);
    jc_store_close(store);
    JC_TRY(status);

    /* clang-format off */
    *reply = json_pack("{sb sI so sI sI sI sI}",
                       "ok", true,
                       "generation", (json_int_t)sound.generation,
                       "cursor", jc_wire_cursor(sound.cursor),
                       "systems", (json_int_t)sound.systems,
                       "changes", (json_int_t)sound.changes,
                       "files", (json_int_t)sound.files,
                       "bytes", (json_int_t)sound.bytes);
    /* clang-format on */
    return JC_OK;
}

static void print_verify(const struct jc_args *args, const json_t *reply)
{
    (void)args;
    printf("All is sound: %s, %s of %s bytes, and %s in the log.\n",
           jc_counted_at(reply, "systems", "system").text,
           jc_counted_at(reply, "files", "file").text, jc_count_at(reply, "bytes").text,
           jc_counted_at(reply, "changes", "change").text);
}

const struct jc_command JC_COMMAND_VERIFY = {
    .name = "verify",
    .operands = "[DIR]",
    .summary = "Check every checksum and invariant of a store or snapshot.\n"
               "DIR stands in for --data.",
    .most_operands = 1,
    .run = run_verify,
    .print = print_verify,
};
