#include "http/changes.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/command.h"
#include "cli/cursor_file.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "store/changes.h"
#include "wire/change.h"

/* Between pages that bring nothing, so that a server which will not wait is not hammered. */
enum { IDLE_PAUSE_US = 200000 };

/* Between tries at a server that is away. The pause doubles. */
static const double RETRY_FIRST_S = 0.1, RETRY_MAX_S = 5;

struct reader {
    const char *server;
    struct jc_store *store; /* If there is no server. */
    const char *cursor_file;
    bool follows;
    char since[128];
    struct jc_cursor reached;
    bool has_begun; /* `since` is a cursor, and no longer a word such as "now". */
};

static volatile sig_atomic_t stopping;

static void note_stop(int signal_number)
{
    (void)signal_number;
    stopping = true;
}

static bool is_stopping(void *context)
{
    (void)context;
    return stopping;
}

static enum jc_status ask_page(const struct reader *reader, json_t **page, struct jc_error *err)
{
    /* After a wait that broke off, "now" would be a later cursor, and leave a gap. */
    const int wait_s = reader->follows && reader->has_begun ? JC_CHANGES_WAIT_MAX_S : 0;
    json_t *params =
        json_pack("{ss so}", "since", reader->since, "wait", json_sprintf("%d", wait_s));

    if (params == NULL)
        return jc_fail(err, JC_E_REQUEST, "--since: give text in UTF-8");
    const enum jc_status status = jc_ask(
        &(struct jc_question){.server = reader->server,
                              .call = {.path = "/v1/changes", .params = params, .proof = "changes"},
                              .cancelled = is_stopping},
        page, err);
    json_decref(params);
    return status;
}

/* A follower waits for as long as the server is away, but not for a refusal to change. */
static enum jc_status await_page(const struct reader *reader, json_t **page, struct jc_error *err)
{
    for (double pause_s = 0;;) {
        const enum jc_status status = ask_page(reader, page, err);

        if (status == JC_OK && pause_s > 0)
            jc_log(JC_LOG_INFO, "the server answers again");
        if (!reader->follows || stopping || (status != JC_E_IO && status != JC_E_BUSY))
            return status;
        if (pause_s == 0)
            jc_log(JC_LOG_WARNING, "waiting for the server: %s", err->text);
        json_decref(*page);
        pause_s = pause_s > 0 ? fmin(2 * pause_s, RETRY_MAX_S) : RETRY_FIRST_S;
        poll(NULL, 0, (int)(1000 * pause_s)); /* A signal ends it. */
    }
}

static enum jc_status read_page(const struct reader *reader, json_t **page, struct jc_error *err)
{
    struct jc_page_request request = {.limit = JC_CHANGES_LIMIT_DEFAULT};

    JC_TRY(jc_store_read_since(reader->store, reader->since, &request.since, err));
    if (reader->follows)
        jc_store_await(reader->store, request.since, JC_CHANGES_WAIT_MAX_S, is_stopping, NULL);
    return jc_changes_page(reader->store, &request, page, err);
}

static enum jc_status print_page(struct reader *reader, const json_t *page, struct jc_error *err)
{
    const json_t *changes = json_object_get(page, "changes");

    if (!json_is_array(changes) || !jc_cursor_parse(jc_string_at(page, "cursor"), &reader->reached))
        return jc_fail(err, JC_E_IO, "the server did not answer as jetcone does");
    for (size_t i = 0; i < json_array_size(changes); i++)
        jc_print_json(json_array_get(changes, i));
    jc_cursor_spell(reader->reached, reader->since);
    reader->has_begun = true;

    /* Following has no end, so each page that gets out counts as a success. */
    JC_TRY(
        jc_cursor_file_record(reader->follows ? reader->cursor_file : NULL, reader->reached, err));
    if (reader->follows && !stopping && json_array_size(changes) == 0)
        usleep(IDLE_PAUSE_US);
    return JC_OK;
}

static enum jc_status stream(struct reader *reader, json_t **details, struct jc_error *err)
{
    for (bool more = true; more || reader->follows;) {
        json_t *page = NULL;

        enum jc_status status =
            reader->server != NULL ? await_page(reader, &page, err) : read_page(reader, &page, err);
        if (status != JC_OK && !stopping) {
            *details = page;
            return status;
        }
        status = status == JC_OK ? print_page(reader, page, err) : JC_OK;
        more = jc_true_at(page, "more");
        json_decref(page);
        if (status != JC_OK || stopping)
            return status;
    }
    return jc_cursor_file_record(reader->cursor_file, reader->reached, err);
}

static enum jc_status choose_start(struct reader *reader, const char *since, struct jc_error *err)
{
    if (since != NULL) {
        snprintf(reader->since, sizeof reader->since, "%s", since);
        return JC_OK;
    }

    const enum jc_status status =
        reader->cursor_file != NULL
            ? jc_cursor_file_read(reader->cursor_file, &reader->reached, err)
            : JC_E_NOT_FOUND;
    if (status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_REQUEST, "give --since, or a --cursor-file that exists");
    jc_cursor_spell(reader->reached, reader->since);
    return status;
}

static enum jc_status run_changes(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct reader reader = {
        .server = jc_args_value(args, "server"),
        .cursor_file = jc_args_value(args, "cursor-file"),
        .follows = jc_args_switch(args, "follow"),
    };

    JC_TRY(jc_cursor_file_check(reader.cursor_file, err));
    JC_TRY(choose_start(&reader, jc_args_value(args, "since"), err));
    if (reader.server == NULL)
        JC_TRY(jc_store_open(args->data_dir, JC_STORE_READ, &reader.store, err));
    if (reader.follows) {
        /* The page in hand is finished, unless a second signal comes. */
        const struct sigaction action = {.sa_handler = note_stop,
                                         .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};

        sigaction(SIGINT, &action, NULL);
        sigaction(SIGTERM, &action, NULL);
    }

    const enum jc_status status = stream(&reader, reply, err);
    jc_store_close(reader.store);
    return status;
}

static const struct jc_flag FLAGS[] = {
    {"since", "CURSOR", "start after this cursor, or `now`, or at the `oldest` change kept"},
    {"follow", NULL, "wait for more until stopped, and for a server that is away"},
    {"cursor-file", "FILE", "record the cursor reached; without --since, also start from it"},
    JC_SERVER_FLAG,
};

const struct jc_command JC_COMMAND_CHANGES = {
    .name = "changes",
    .summary = "Stream the changes after a cursor, as JSON lines.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_changes,
};
