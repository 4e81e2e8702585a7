/* Chooses the command, runs it, and shows how it went. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/parse.h"
#include "cli/advice.h"
#include "cli/args.h"
#include "cli/help.h"
#include "cli/print.h"
#include "wire/json.h"
#include "wire/status.h"

/* In the order of the help. */
/* clang-format off */
static const struct jc_command *const COMMANDS[] = {
    &JC_COMMAND_DEMO,
    &JC_COMMAND_IMPORT,
    &JC_COMMAND_SERVE,

    &JC_COMMAND_ROUTE,
    &JC_COMMAND_SYSTEM,
    &JC_COMMAND_LOCATE,
    &JC_COMMAND_NEAR,
    &JC_COMMAND_SHIP,
    &JC_COMMAND_STATUS,
    &JC_COMMAND_TREE,

    &JC_COMMAND_EXPORT,
    &JC_COMMAND_CHANGES,
    &JC_COMMAND_SNAPSHOT,
    &JC_COMMAND_RESTORE,

    &JC_COMMAND_COMPACT,
    &JC_COMMAND_VERIFY,
    &JC_COMMAND_HISTORY,
    &JC_COMMAND_REVERT,
    &JC_COMMAND_CORRECT,
    &JC_COMMAND_FORGET,
};
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
enum { COMMAND_COUNT = JC_COUNT(COMMANDS) };

static enum jc_status find_command(const char *name, const struct jc_command **command,
                                   struct jc_error *err)
{
    const char *names[COMMAND_COUNT];

    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        *command = COMMANDS[i];
        names[i] = COMMANDS[i]->name;
        if (strcmp(name, names[i]) == 0)
            return JC_OK;
    }
    *command = NULL;
    if (name[0] == '-')
        return jc_fail(err, JC_E_REQUEST, "name a command first, before %.100s", name);

    const char *meant = jc_wire_suggest(name, names, JC_COUNT(names), sizeof *names);
    if (meant != NULL)
        return jc_fail(err, JC_E_REQUEST, "unknown command \"%s\"; did you mean %s?", name, meant);
    return jc_fail(err, JC_E_REQUEST, "unknown command \"%.100s\"; see jetcone --help", name);
}

static void explain(const char *message, const json_t *details)
{
    const json_t *suggestions = json_object_get(details, "suggestions");
    const json_t *candidates = json_object_get(details, "candidates");

    fprintf(stderr, "jetcone: %s\n", message);
    if (json_array_size(suggestions) > 0)
        fputs("Did you mean:\n", stderr);
    for (size_t i = 0; i < json_array_size(suggestions); i++)
        fprintf(stderr, "  %s\n", jc_shown(json_array_get(suggestions, i)).text);
    if (candidates != NULL)
        jc_print_systems(stderr, candidates);
}

static void explain_failure(const struct jc_error *err, const json_t *details)
{
    const json_t *unresolved = json_object_get(details, "unresolved");

    explain(err->text, details);
    for (size_t i = 1; i < json_array_size(unresolved); i++) {
        const json_t *stop = json_array_get(unresolved, i);

        explain(jc_text_at(stop, "message").text, stop);
    }
}

static enum jc_status run(const struct jc_command *command, const struct jc_args *args,
                          json_t **reply, struct jc_error *err)
{
    if (args->help) {
        jc_help_command(stdout, command);
        return JC_OK;
    }
    JC_TRY(command->run(args, reply, err));
    if (command->print == NULL)
        return JC_OK;
    if (*reply == NULL)
        return jc_fail_nomem(err);
    if (args->json)
        jc_print_json(*reply);
    else
        command->print(args, *reply);
    return JC_OK;
}

static enum jc_status dispatch(int argc, char **argv, struct jc_args *args, json_t **reply,
                               struct jc_error *err)
{
    const struct jc_command *command;
    const char *first = argv[1];
    const bool helps = jc_is_help_flag(first) || strcmp(first, "help") == 0;

    if (strcmp(first, "--version") == 0) {
        puts("jetcone " JC_VERSION);
        return JC_OK;
    }
    if (helps && argc == 2) {
        jc_help_overview(stdout, COMMANDS, COMMAND_COUNT);
        return JC_OK;
    }
    JC_TRY(find_command(argv[helps ? 2 : 1], &command, err));

    struct jc_command whole = *command;
    if (whole.list_flags != NULL)
        whole.flag_count = whole.list_flags(&whole.flags);
    args->help = helps;
    if (!helps)
        JC_TRY(jc_args_parse(&whole, argv + 2, (size_t)argc - 2, args, err));
    return run(&whole, args, reply, err);
}

/* A mapped file has no other way to say so. */
static void explain_bus_error(int number)
{
    static const char TEXT[] =
        "jetcone: a file of the store was cut short, or its disk failed. If "
        "`jetcone verify` says no more than this, delete changes.mdb and restore a snapshot.\n";
    const ssize_t ignored = write(STDERR_FILENO, TEXT, sizeof TEXT - 1);

    (void)number, (void)ignored;
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    struct jc_args args = {0};
    json_t *reply = NULL;
    struct jc_error err;

    if (argc < 2) {
        jc_help_overview(stderr, COMMANDS, COMMAND_COUNT);
        return jc_status_info(JC_E_REQUEST)->exit_status;
    }
    jc_json_prepare();
    signal(SIGXFSZ, SIG_IGN); /* A size limit is then an error like a full disk. */
    signal(SIGBUS, explain_bus_error);

    enum jc_status status = dispatch(argc, argv, &args, &reply, &err);
    if (status == JC_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = jc_fail_errno(&err, "write to", "standard output");
    if (status != JC_OK)
        explain_failure(&err, reply);
    if (status != JC_OK && !args.json)
        jc_print_advice(stderr, reply);
    if (status != JC_OK && args.json) {
        reply = jc_wire_error(status, &err, reply);
        jc_print_json(reply);
    }
    json_decref(reply);
    jc_args_release(&args);
    return jc_status_info(status)->exit_status;
}
