#include <string.h>

#include "cli/command.h"
#include "cli/here.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "cli/request.h"
#include "cli/route_table.h"
#include "spansh/saved.h"
#include "wire/route.h"
#include "wire/route_csv.h"

/* Besides the request's own. */
static const struct jc_flag FLAGS[] = {
    {"via-file", "FILE", "pass through its systems: a name a line, or a CSV table; repeatable"},
    {"format", "FORM", "table (the default), json, or as Spansh exports it: csv, spansh (JSON)"},
    {"journal", "DIR", "take the ship from the game's journal folder; FROM may be `here`"},
    {"commander", "NAME", "whose journals to read there (whoever played last)"},
    {"plot-memory", "SIZE", "the most memory to use (256M, or 4G with --algorithm)"},
    JC_SERVER_FLAG,
};

static size_t list_flags(const struct jc_flag **flags)
{
    static struct jc_flag all[JC_REQUEST_FLAGS_MAX + JC_COUNT(FLAGS)];
    const size_t count = jc_request_flags(all);

    memcpy(all + count, FLAGS, sizeof FLAGS);
    *flags = all;
    return count + JC_COUNT(FLAGS);
}

static bool wants(const struct jc_args *args, const char *format)
{
    const char *given = jc_args_value(args, "format");

    return strcmp(given != NULL ? given : args->json ? "json" : "table", format) == 0;
}

static enum jc_status answer(const struct jc_args *args, struct jc_pilot *pilot, json_t *request,
                             json_t **reply, struct jc_error *err)
{
    const struct jc_question question = {
        .server = jc_args_value(args, "server"),
        .call = {.path = "/v1/route", .body = request, .proof = "hops"}};
    struct jc_plot_limits limits = jc_default_limits();
    struct jc_view *view;

    if (json_object_set_new(request, "from", jc_args_system(args->operands[0])) != 0 ||
        (args->operand_count > 1 &&
         json_object_set_new(request, "to", jc_args_system(args->operands[1])) != 0))
        return jc_fail(err, JC_E_REQUEST, "FROM and TO must be UTF-8");
    JC_TRY(jc_request_from_flags(args, request, err));
    JC_TRY(jc_here_fill(args, pilot, request, err));
    if (question.server != NULL)
        return jc_ask(&question, reply, err);

    /* Nobody else is waiting, so the pilot may allow more time than a server would. */
    if (json_object_get(request, "time_limit_ms") != NULL)
        limits.time_s = INFINITY;
    if (json_object_get(request, "algorithm") != NULL)
        limits.memory_bytes = JC_OWN_PLOT_MEMORY;
    JC_TRY(jc_args_plot_memory(args, &limits.memory_bytes, err));
    JC_TRY(jc_here_view(args, pilot, &view, err));
    const enum jc_status status = jc_wire_route(view, request, &limits, reply, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status run_route(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const bool is_printed = wants(args, "table") || wants(args, "csv") || wants(args, "spansh");

    if (!wants(args, "json") && (args->json || !is_printed))
        return jc_fail(err, JC_E_REQUEST, "--format: give %s, not \"%.100s\"",
                       args->json ? "json, since --json is given" : "table, json, csv or spansh",
                       jc_args_value(args, "format"));

    if (args->operand_count < 2 && jc_args_value(args, "order") == NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "usage: jetcone route FROM TO; only --order best can do without TO");

    struct jc_pilot pilot = {0};
    json_t *request = json_object();
    enum jc_status status = answer(args, &pilot, request, reply, err);

    if (status == JC_OK && wants(args, "spansh") &&
        json_object_set_new(*reply, "spansh", jc_spansh_saved(*reply)) != 0)
        status = jc_fail(err, JC_E_INPUT, "the route cannot be put in Spansh's form");
    jc_pilot_release(&pilot);
    json_decref(request);
    return status;
}

static void print_route(const struct jc_args *args, const json_t *reply)
{
    if (wants(args, "table")) {
        jc_print_route(stdout, reply);
        return;
    }
    if (wants(args, "csv"))
        jc_wire_route_csv(stdout, reply);
    else
        jc_print_json(json_object_get(reply, "spansh"));
    jc_print_route_warnings(stderr, reply);
}

const struct jc_command JC_COMMAND_ROUTE = {
    .name = "route",
    .operands = "FROM [TO]",
    .summary = "Plan a route for --ship, --range or --carrier.\n"
               "A system is a name, an id64 or X,Y,Z; TO need not have been visited.\n"
               "A switch also comes as --no-NAME.",
    .least_operands = 1,
    .most_operands = 2,
    .list_flags = list_flags,
    .run = run_route,
    .print = print_route,
};
