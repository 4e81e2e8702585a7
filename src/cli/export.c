#include "wire/export.h"

#include <fcntl.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/cursor_file.h"
#include "cli/meter.h"
#include "cli/remote.h"
#include "wire/params.h"

/* A roomy pipe lets us and its reader work at once. */
enum { PIPE_BYTES = 1 << 20 };

struct order {
    json_t *params;
    struct jc_export_options options;
    struct jc_meter meter;
    bool shows_progress;
    struct jc_client *client;
    struct jc_cursor cursor;
};

static enum jc_status read_flags(const struct jc_args *args, struct order *order,
                                 struct jc_error *err)
{
    static const char *const NAMES[] = {"format", "box", "class", "spreadsheet"};
    const char *media_type;

    for (size_t i = 0; i < JC_COUNT(NAMES); i++)
        if (jc_args_value(args, NAMES[i]) != NULL)
            JC_TRY(jc_params_set(order->params, NAMES[i], jc_args_value(args, NAMES[i]), err));
    return jc_wire_export_options(order->params, &order->options, &media_type, err);
}

static enum jc_status from_store(const struct jc_args *args, struct order *order,
                                 struct jc_error *err)
{
    const struct jc_progress progress = {jc_meter_items, &order->meter};
    struct jc_export_options options = order->options;
    struct jc_view *view;

    JC_TRY(jc_args_view(args, &view, err));
    options.progress = order->shows_progress ? &progress : NULL;
    order->cursor = jc_view_cursor(view);

    const enum jc_status status = jc_export(view, &options, stdout, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status read_cursor(struct order *order, struct jc_error *err)
{
    if (!jc_cursor_parse(jc_client_answer(order->client).cursor, &order->cursor))
        return jc_fail(err, JC_E_IO, "the server did not answer as jetcone does");
    return JC_OK;
}

static enum jc_status pass_on(void *context, uint64_t offset, const void *bytes, size_t size,
                              struct jc_error *err)
{
    struct order *order = context;

    if (offset == 0)
        JC_TRY(read_cursor(order, err));
    if (order->shows_progress)
        jc_meter_bytes(&order->meter, "exporting", offset, 0);
    return fwrite(bytes, 1, size, stdout) == size ? JC_OK
                                                  : jc_fail_errno(err, "write", "the export");
}

static enum jc_status from_server(const char *server, struct order *order, struct jc_error *err)
{
    const struct jc_call call = {
        .path = "/v1/export", .params = order->params, .proof = JC_CURSOR_HEADER};

    JC_TRY(jc_client_open(&(struct jc_client_options){server, .silence_s = JC_REMOTE_WAIT_S},
                          &order->client, err));
    JC_TRY(jc_client_download(order->client, &call, 0, pass_on, order, err));
    return read_cursor(order, err); /* Nothing was passed on if nothing matched. */
}

static enum jc_status carry_out(const struct jc_args *args, struct order *order,
                                struct jc_error *err)
{
    const char *cursor_file = jc_args_value(args, "cursor-file");
    const char *server = jc_args_value(args, "server");

    const enum jc_status status = read_flags(args, order, err);
    if (status != JC_OK)
        return jc_fail(err, status, "%s%s", status == JC_E_REQUEST ? "--" : "", err->text);
    JC_TRY(jc_cursor_file_check(cursor_file, err));

    setvbuf(stdout, NULL, _IONBF, 0);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    JC_TRY(server != NULL ? from_server(server, order, err) : from_store(args, order, err));
    return jc_cursor_file_record(cursor_file, order->cursor, err);
}

static enum jc_status run_export(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct order order = {.params = json_object(), .shows_progress = !isatty(STDOUT_FILENO)};
    const enum jc_status status = carry_out(args, &order, err);

    (void)reply;
    jc_meter_clear(&order.meter);
    jc_client_close(order.client);
    json_decref(order.params);
    return status;
}

static const struct jc_flag FLAGS[] = {
    {"format", "FORMAT", "jsonl (the default), csv, or the lossy spansh and edlrr"},
    {"box", "X0,X1,Y0,Y1,Z0,Z1", "only the systems in that box, in ly, edges included"},
    {"class", "CODES", "only these arrival stars, such as N,DA or unknown"},
    {"spreadsheet", NULL, "put ' before whatever in a name could be taken for a formula"},
    {"cursor-file", "FILE", "record the export's cursor, for `changes` to go on from"},
    JC_SERVER_FLAG,
};

const struct jc_command JC_COMMAND_EXPORT = {
    .name = "export",
    .summary = "Stream every system, as it is at one cursor, to standard output.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_export,
};
