#include "cli/revert.h"

#include <string.h>

#include "base/clock.h"
#include "base/stamp.h"
#include "cli/change_list.h"
#include "cli/print.h"
#include "store/changes.h"
#include "store/undo.h"
#include "wire/change.h"
#include "wire/status.h"

static enum jc_status read_since(const struct jc_store *store, const char *text,
                                 struct jc_selection *selection, struct jc_error *err)
{
    struct jc_cursor since;
    struct jc_head head;

    if (jc_stamp_seconds(text, strlen(text), &selection->since_s))
        return selection->since_s <= jc_wall_s()
                   ? JC_OK
                   : jc_fail(err, JC_E_REQUEST, "--since: that is in the future; times are in UTC");
    if (jc_store_read_since(store, text, &since, err) != JC_OK || since.history == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "--since: give a cursor such as 7f3a9c21-81234, or a time such as "
                       "2026-09-08T05:40:00Z, not \"%.100s\"",
                       text);
    JC_TRY(jc_store_head(store, &head, err));
    selection->after = since.number;
    if (jc_head_check_cursor(&head, since, err) == JC_OK)
        return JC_OK;
    return jc_fail(
        err, JC_E_CURSOR_EXPIRED,
        "--since: the log does not hold that cursor; `oldest` goes back as far as it can");
}

static json_t *describe(const struct jc_reverted *reverted, bool is_dry_run)
{
    /* clang-format off */
    return json_pack("{sb sI sI sI so}",
                     "dry_run", is_dry_run,
                     "changes", (json_int_t)reverted->changes,
                     "systems_changed", (json_int_t)(reverted->systems - reverted->removals),
                     "systems_removed", (json_int_t)reverted->removals,
                     "examples", jc_wire_history(&reverted->examples, 0));
    /* clang-format on */
}

static void print_reverted(const json_t *reply)
{
    const bool is_dry_run = jc_true_at(reply, "dry_run");

    printf("%s back %s, which %s %s and %s %s.\n", is_dry_run ? "This would take" : "Took",
           jc_counted_at(reply, "changes", "change").text, is_dry_run ? "changes" : "changed",
           jc_counted_at(reply, "systems_changed", "system").text,
           is_dry_run ? "removes" : "removed", jc_count_at(reply, "systems_removed").text);
    if (is_dry_run)
        jc_print_examples(reply);
}

static enum jc_status revert(const struct jc_args *args, struct jc_store *store,
                             struct jc_reverted *reverted, json_t **reply, struct jc_error *err)
{
    struct jc_selection selection = {.sender = jc_args_value(args, "sender")};
    const char *since = jc_args_value(args, "since");
    const bool is_dry_run = jc_args_switch(args, "dry-run");

    if (since != NULL)
        JC_TRY(read_since(store, since, &selection, err));
    if (!is_dry_run)
        jc_announce("Reverting in", args->data_dir);
    JC_TRY(jc_store_revert(store, &selection, is_dry_run, reverted, err));
    *reply = jc_wire_join(
        describe(reverted, is_dry_run),
        json_pack("{so so}", "cursor", jc_wire_cursor(reverted->cursor), "log_begins",
                  reverted->log_begins_s != 0 ? jc_wire_time(1000 * reverted->log_begins_s)
                                              : json_null()));
    return JC_OK;
}

static enum jc_status run_revert(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_reverted reverted = {0};
    struct jc_store *store;

    if (jc_args_value(args, "sender") == NULL && jc_args_value(args, "since") == NULL)
        return jc_fail(err, JC_E_REQUEST, "give --sender, --since or both");
    JC_TRY(jc_store_open(args->data_dir, JC_STORE_WRITE, &store, err));
    const enum jc_status status = revert(args, store, &reverted, reply, err);
    jc_batch_release(&reverted.examples);
    jc_store_close(store);
    return status;
}

static void print_revert(const struct jc_args *args, const json_t *reply)
{
    print_reverted(reply);
    if (json_is_string(json_object_get(reply, "log_begins")))
        printf("The log begins at %s; what is older stays.\n",
               jc_text_at(reply, "log_begins").text);
    if (jc_number_at(reply, "changes") == 0 && jc_args_value(args, "sender") != NULL)
        puts("`jetcone status` and `jetcone history` show how senders are spelled.");
}

static const struct jc_flag FLAGS[] = {
    {"sender", "NAME[/VERSION]", "the changes that this program sent"},
    {"since", "CURSOR|TIME", "the changes after that cursor, or from that time in UTC"},
    {"dry-run", NULL, "only say what would change"},
};

const struct jc_command JC_COMMAND_REVERT = {
    .name = "revert",
    .summary = "Take changes back, and keep what others have reported.\n"
               "It works beside a running server. Replicas and pipelines get it as new changes.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_revert,
    .print = print_revert,
};

enum jc_status jc_run_undo(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const bool is_dry_run = jc_args_switch(args, "dry-run");
    struct jc_undone undone = {0};
    struct jc_store *store;

    JC_TRY(jc_store_open(args->data_dir, JC_STORE_WRITE, &store, err));
    if (!is_dry_run)
        jc_announce("Undoing the last import in", args->data_dir);
    const enum jc_status status = jc_store_undo_import(store, is_dry_run, &undone, err);
    if (status == JC_OK)
        *reply =
            jc_wire_join(undone.began_history ? json_pack("{sb}", "dry_run", is_dry_run)
                                              : describe(&undone.reverted, is_dry_run),
                         json_pack("{so sb}", "imported", jc_wire_time(1000 * undone.imported_s),
                                   "new_history", undone.began_history));
    jc_batch_release(&undone.reverted.examples);
    jc_store_close(store);
    return status;
}

void jc_print_undone(const json_t *reply)
{
    printf("The last import was at %s.\n", jc_text_at(reply, "imported").text);
    if (jc_true_at(reply, "new_history"))
        printf("The store %s back to the index that it replaced, with all that has been reported "
               "since.\n"
               "That begins a new history, so replicas and pipelines start again.\n",
               jc_true_at(reply, "dry_run") ? "would go" : "has gone");
    else
        print_reverted(reply);
}
