#include "wire/tree.h"

#include <string.h>

#include "base/text.h"
#include "cli/print.h"
#include "cli/request.h"
#include "cli/route_table.h"

/* Besides those of a route request that make sense for a tree. */
static const struct jc_flag FLAGS[] = {
    {"from", "SYSTEM", "where every route starts"},
    {"radius", "LY", "leave out systems that are farther from there (no limit)"},
    {"time-limit", "DURATION", "the longest that building may take (no limit)"},
    {"plot-memory", "SIZE", "the most memory that building may use (4G)"},
};

static size_t list_flags(const struct jc_flag **flags)
{
    static struct jc_flag all[JC_COUNT(FLAGS) + JC_REQUEST_FLAGS_MAX];

    memcpy(all, FLAGS, sizeof FLAGS);
    *flags = all;
    return JC_COUNT(FLAGS) + jc_request_flags_for(all + JC_COUNT(FLAGS), jc_wire_tree_takes);
}

static enum jc_status build(const struct jc_args *args, const struct jc_view *view, json_t *request,
                            json_t **reply, struct jc_error *err)
{
    const char *from = jc_args_value(args, "from"), *radius = jc_args_value(args, "radius");
    struct jc_plot_limits limits = {.time_s = INFINITY, .memory_bytes = JC_OWN_PLOT_MEMORY};
    double radius_ly = INFINITY;

    if (from == NULL || jc_args_value(args, "range") == NULL || args->operand_count > 2)
        return jc_fail(err, JC_E_REQUEST, "give tree build [FILE] --from SYSTEM --range LY");
    if (radius != NULL && !(jc_text_to_numbers(radius, &radius_ly, 1) && radius_ly > 0))
        return jc_fail(err, JC_E_REQUEST, "--radius: give a number above 0, not \"%.100s\"",
                       radius);
    if (json_object_set_new(request, "from", jc_args_system(from)) != 0)
        return jc_fail(err, JC_E_REQUEST, "--from must be UTF-8");
    JC_TRY(jc_request_from_flags(args, request, err));
    JC_TRY(jc_args_duration(args, "time-limit", &limits.time_s, err));
    JC_TRY(jc_args_plot_memory(args, &limits.memory_bytes, err));
    return jc_wire_tree_build(view, request, radius_ly,
                              args->operand_count == 2 ? args->operands[1] : NULL, &limits, reply,
                              err);
}

static enum jc_status follow(const struct jc_args *args, const struct jc_view *view, json_t **reply,
                             struct jc_error *err)
{
    const struct jc_plot_limits limits = jc_default_limits();

    if (args->operand_count != 3)
        return jc_fail(err, JC_E_REQUEST, "give tree route FILE TO");
    for (const struct jc_given *given = args->given; given < args->given + args->given_count;
         given++)
        if (strcmp(given->flag->name, "data") != 0 && strcmp(given->flag->name, "json") != 0)
            return jc_fail(err, JC_E_REQUEST, "--%s: it goes with tree build", given->flag->name);

    json_t *to = jc_args_system(args->operands[2]);
    const enum jc_status status =
        to != NULL ? jc_wire_tree_route(view, args->operands[1], to, &limits, reply, err)
                   : jc_fail(err, JC_E_REQUEST, "TO must be UTF-8");

    json_decref(to);
    return status;
}

static bool builds(const struct jc_args *args)
{
    return strcmp(args->operands[0], "build") == 0;
}

static enum jc_status run_tree(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_view *view;

    if (!builds(args) && strcmp(args->operands[0], "route") != 0)
        return jc_fail(err, JC_E_REQUEST, "give build or route, not \"%.100s\"", args->operands[0]);
    JC_TRY(jc_args_view(args, &view, err));

    json_t *request = json_object();
    const enum jc_status status =
        builds(args) ? build(args, view, request, reply, err) : follow(args, view, reply, err);

    json_decref(request);
    jc_view_unpin(view);
    return status;
}

static void print_tree(const struct jc_args *args, const json_t *reply)
{
    if (builds(args))
        printf("Wrote %s, with routes of up to %s to %s.\n", jc_text_at(reply, "file").text,
               jc_counted_at(reply, "most_jumps", "jump").text,
               jc_counted_at(reply, "systems", "system").text);
    else
        jc_print_route(stdout, reply);
}

const struct jc_command JC_COMMAND_TREE = {
    .name = "tree",
    .operands = "build|route",
    .summary = "Store the shortest routes from one system, or take one from the file.\n\n"
               "  jetcone tree build [FILE] --from SYSTEM --range LY [--radius LY]\n"
               "  jetcone tree route FILE TO\n\n"
               "Without FILE, build writes ID64-RANGEly.tree in the current folder.",
    .least_operands = 1,
    .most_operands = 3,
    .list_flags = list_flags,
    .run = run_tree,
    .print = print_tree,
};
