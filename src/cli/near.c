#include "cli/command.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "wire/lookup.h"
#include "wire/params.h"

/* All but the last are the parameters of /v1/near. */
static const struct jc_flag FLAGS[] = {
    {"radius", "LY", "look no farther than this (10000)"},
    {"class", "N,DA", "only these arrival classes, as journal codes or `unknown`"},
    {"scoopable", NULL, "only scoopable arrival stars"},
    {"limit", "N", "list at most this many (20)"},
    JC_SERVER_FLAG,
};

static enum jc_status set_centre(json_t *params, const char *operand, struct jc_error *err)
{
    static const char *const AXES[] = {"x", "y", "z"};
    double at[JC_COUNT(AXES)];

    if (!jc_args_numbers(operand, at, JC_COUNT(at)))
        return jc_params_set(params, "system", operand, err);
    for (size_t i = 0; i < JC_COUNT(at); i++) {
        char text[32];

        snprintf(text, sizeof text, "%.15g", at[i]);
        JC_TRY(jc_params_set(params, AXES[i], text, err));
    }
    return JC_OK;
}

static enum jc_status answer(const struct jc_args *args, json_t *params, json_t **reply,
                             struct jc_error *err)
{
    const struct jc_question question = {
        .server = jc_args_value(args, "server"),
        .call = {.path = "/v1/near", .params = params, .proof = "systems"}};
    struct jc_view *view;

    JC_TRY(set_centre(params, args->operands[0], err));
    for (size_t i = 0; i < JC_COUNT(FLAGS) - 1; i++) {
        const char *value = jc_args_value(args, FLAGS[i].name);

        if (value != NULL)
            JC_TRY(jc_params_set(params, FLAGS[i].name, value, err));
    }
    if (question.server != NULL)
        return jc_ask(&question, reply, err);

    JC_TRY(jc_args_view(args, &view, err));
    const enum jc_status status = jc_wire_near(view, params, reply, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status run_near(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    json_t *params = json_object();
    const enum jc_status status = answer(args, params, reply, err);

    json_decref(params);
    return status;
}

static void print_near(const struct jc_args *args, const json_t *reply)
{
    const json_t *systems = json_object_get(reply, "systems");

    (void)args;
    if (json_array_size(systems) > 0)
        jc_print_systems(stdout, systems);
    else
        puts("No such system is known there.");
}

const struct jc_command JC_COMMAND_NEAR = {
    .name = "near",
    .operands = "SYSTEM|X,Y,Z",
    .summary = "List the nearest systems.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_near,
    .print = print_near,
};
