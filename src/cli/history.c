#include "base/text.h"
#include "cli/change_list.h"
#include "cli/command.h"
#include "cli/print.h"
#include "store/changes.h"
#include "view/stack.h"
#include "wire/change.h"
#include "wire/status.h"
#include "wire/system.h"

/* A system that was removed or renamed still has a history, so *id64 may stay 0. */
static enum jc_status find_system(const struct jc_view *view, const char *operand, uint64_t *id64,
                                  json_t **details, struct jc_error *err)
{
    struct jc_system system;
    bool found = false;

    if (jc_text_to_u64(operand, id64))
        JC_TRY(jc_view_record(view, *id64, &system, &found, err));
    if (found)
        return JC_OK;

    json_t *reference = jc_args_system(operand);
    const enum jc_status status = jc_wire_resolve(view, "system", reference, &system, details, err);
    json_decref(reference);
    *id64 = status == JC_OK ? system.star.id64 : 0;
    return status;
}

static enum jc_status trace(struct jc_store *store, const char *operand, struct jc_batch *entries,
                            json_t **reply, struct jc_error *err)
{
    struct jc_view *view;
    struct jc_head head;
    uint64_t id64;

    JC_TRY(jc_store_current(store, &view, &head, err));
    const enum jc_status found = find_system(view, operand, &id64, reply, err);
    jc_view_unpin(view);
    if (found != JC_OK && found != JC_E_UNKNOWN_SYSTEM)
        return found;

    JC_TRY(jc_store_history(store, id64, operand, entries, err));
    if (found != JC_OK && entries->entries.count == 0)
        return found;
    json_decref(*reply);
    *reply =
        json_pack("{so so}", "changes", jc_wire_history(entries, head.history), "oldest_cursor",
                  jc_wire_cursor((struct jc_cursor){head.history, head.oldest}));
    return JC_OK;
}

static enum jc_status run_history(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_batch entries = {0};
    struct jc_store *store;

    JC_TRY(jc_store_open(args->data_dir, JC_STORE_READ, &store, err));
    const enum jc_status status = trace(store, args->operands[0], &entries, reply, err);
    jc_batch_release(&entries);
    jc_store_close(store);
    return status;
}

static void print_history(const struct jc_args *args, const json_t *reply)
{
    const json_t *changes = json_object_get(reply, "changes");

    (void)args;
    jc_print_changes(changes);
    if (json_array_size(changes) == 0)
        printf("It has not changed since %s, where the log begins.\n",
               jc_text_at(reply, "oldest_cursor").text);
}

const struct jc_command JC_COMMAND_HISTORY = {
    .name = "history",
    .operands = "SYSTEM",
    .summary = "Show each change to a system that the log still holds.\n"
               "Each has its time, its source and the values before.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_history,
    .print = print_history,
};
