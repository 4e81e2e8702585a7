#include "export/export.h"

#include <fcntl.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/cursor_file.h"
#include "cli/meter.h"
#include "view/tour.h"
#include "wire/params.h"

/* A roomy pipe lets us and its reader work at once. */
enum { PIPE_BYTES = 1 << 20 };

static enum jc_status read_box(const char *text, struct jc_box *box, struct jc_error *err)
{
    double ends[6];

    if (text != NULL && !(jc_args_numbers(text, ends, JC_COUNT(ends)) && jc_box_from_ly(ends, box)))
        return jc_fail(err, JC_E_REQUEST,
                       "--box: give X0,X1,Y0,Y1,Z0,Z1 in ly, each pair with its lower end first, "
                       "not \"%.100s\"",
                       text);
    return JC_OK;
}

static enum jc_status run_export(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const char *cursor_file = jc_args_value(args, "cursor-file");
    const char *format = jc_args_value(args, "format");
    struct jc_meter meter = {0};
    const struct jc_progress progress = {jc_meter_items, &meter};
    struct jc_export_options options = {
        .format = format != NULL ? format : "jsonl",
        .for_spreadsheet = jc_args_switch(args, "spreadsheet"),
        .box = JC_GALAXY,
        .classes = JC_ANY_CLASS,
        .progress = isatty(STDOUT_FILENO) ? NULL : &progress,
    };
    struct jc_view *view;

    (void)reply;
    JC_TRY(read_box(jc_args_value(args, "box"), &options.box, err));
    JC_TRY(jc_classes_read("--class", jc_args_value(args, "class"), &options.classes, err));
    JC_TRY(jc_cursor_file_check(cursor_file, err));
    JC_TRY(jc_args_view(args, &view, err));

    setvbuf(stdout, NULL, _IONBF, 0);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    enum jc_status status = jc_export(view, &options, stdout, err);
    jc_meter_clear(&meter);
    if (status == JC_OK)
        status = jc_cursor_file_record(cursor_file, jc_view_cursor(view), err);
    jc_view_unpin(view);
    return status;
}

static const struct jc_flag FLAGS[] = {
    {"format", "FORMAT", "jsonl (the default), csv, or the lossy spansh and edlrr"},
    {"box", "X0,X1,Y0,Y1,Z0,Z1", "only the systems in that box, in ly, edges included"},
    {"class", "CODES", "only these arrival stars, such as N,DA or unknown"},
    {"spreadsheet", NULL, "put ' before whatever in a name could be taken for a formula"},
    {"cursor-file", "FILE", "record the export's cursor, for `changes` to go on from"},
};

const struct jc_command JC_COMMAND_EXPORT = {
    .name = "export",
    .summary = "Stream every system, as it is at one cursor, to standard output.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_export,
};
