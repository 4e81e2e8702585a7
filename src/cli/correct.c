/* The operator's two commands: correct and forget. */
#include "store/correct.h"

#include <stdlib.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/print.h"
#include "dump/correction_file.h"
#include "wire/correction.h"
#include "wire/system.h"

static enum jc_status read_id64(const char *text, uint64_t *id64, struct jc_error *err)
{
    if (jc_text_to_u64(text, id64) && *id64 <= INT64_MAX)
        return JC_OK;
    return jc_fail(err, JC_E_REQUEST, "give an id64, which `jetcone system` shows, not \"%.100s\"",
                   text);
}

static enum jc_status open_store(const struct jc_args *args, struct jc_store **store,
                                 struct jc_error *err)
{
    JC_TRY(jc_store_open(args->data_dir, JC_STORE_WRITE, store, err));
    jc_announce("Correcting", args->data_dir);
    return JC_OK;
}

static enum jc_status apply(const struct jc_args *args, const struct jc_system *corrections,
                            size_t count, json_t **reply, struct jc_error *err)
{
    struct jc_store *store;
    size_t changed;

    JC_TRY(open_store(args, &store, err));
    const enum jc_status status = jc_store_correct(store, corrections, count, &changed, err);
    jc_store_close(store);
    JC_TRY(status);
    *reply = json_pack("{sI sI}", "changed", (json_int_t)changed, "unchanged",
                       (json_int_t)(count - changed));
    return JC_OK;
}

static enum jc_status apply_file(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    jc_corrections corrections = {0};

    enum jc_status status = jc_correction_file_read(args->operands[0], &corrections, err);
    if (status == JC_OK)
        status = apply(args, corrections.items, corrections.count, reply, err);
    free(corrections.items);
    return status;
}

static enum jc_status undo(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_system system;
    struct jc_store *store;
    uint64_t id64;

    JC_TRY(read_id64(jc_args_value(args, "undo"), &id64, err));
    JC_TRY(open_store(args, &store, err));
    const enum jc_status status = jc_store_uncorrect(store, id64, &system, err);
    jc_store_close(store);
    JC_TRY(status);
    *reply = jc_wire_system(&system);
    return JC_OK;
}

static enum jc_status list(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_batch systems = {0};
    struct jc_delta delta;
    struct jc_view *view;

    JC_TRY(jc_args_view(args, &view, err));
    json_t *lines = json_array();
    enum jc_status status = jc_list_corrected(view, &systems, err);
    for (size_t i = 0; status == JC_OK && i < systems.entries.count; i++) {
        jc_deltas_get(&systems, i, &delta);
        if (json_array_append_new(lines, jc_wire_correction(&delta.after)) != 0)
            status = jc_fail_nomem(err);
    }
    if (status == JC_OK)
        *reply = json_pack("{sO}", "corrections", lines);
    json_decref(lines);
    jc_batch_release(&systems);
    jc_view_unpin(view);
    return status;
}

static enum jc_status run_correct(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const bool lists = jc_args_switch(args, "list"), undoes = jc_args_value(args, "undo") != NULL;

    if (args->operand_count + lists + undoes != 1)
        return jc_fail(err, JC_E_REQUEST, "usage: jetcone correct FILE, --list or --undo ID64");
    return (lists ? list : undoes ? undo : apply_file)(args, reply, err);
}

static void print_correct(const struct jc_args *args, const json_t *reply)
{
    const json_t *lines = json_object_get(reply, "corrections");

    for (size_t i = 0; i < json_array_size(lines); i++)
        jc_print_json(json_array_get(lines, i));
    if (jc_args_value(args, "undo") != NULL)
        printf("%s follows the feed and imports again.\n", jc_text_at(reply, "name").text);
    else if (lines == NULL)
        printf("%s changed, %s unchanged\n", jc_count_at(reply, "changed").text,
               jc_count_at(reply, "unchanged").text);
}

static const struct jc_flag FLAGS[] = {
    {"list", NULL, "print every correction and removal, as lines that FILE may hold"},
    {"undo", "ID64", "lift that system's corrections and its removal"},
};

const struct jc_command JC_COMMAND_CORRECT = {
    .name = "correct",
    .operands = "[FILE]",
    .summary =
        "Pin facts, which no feed or import can then change.\n"
        "Each line is JSON, such as {\"id64\": 10477373803, \"class\": \"G\"}. It may pin name,\n"
        "x with y and z, class, companion_ls, neutron_ls, dwarf_ls and permit. - is standard\n"
        "input. All the lines commit together, or none.",
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_correct,
    .print = print_correct,
};

static enum jc_status run_forget(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_system removal = {.star.flags = JC_REMOVED};

    JC_TRY(read_id64(args->operands[0], &removal.star.id64, err));
    return apply(args, &removal, 1, reply, err);
}

static void print_forget(const struct jc_args *args, const json_t *reply)
{
    printf("%s. To bring it back: jetcone correct --undo %s\n",
           jc_number_at(reply, "changed") > 0 ? "Forgotten" : "It was already forgotten",
           args->operands[0]);
}

const struct jc_command JC_COMMAND_FORGET = {
    .name = "forget",
    .operands = "ID64",
    .summary = "Remove a system, which no feed or import can then bring back.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_forget,
    .print = print_forget,
};
