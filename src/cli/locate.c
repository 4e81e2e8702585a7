#include "cli/command.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "wire/params.h"
#include "wire/place.h"

static enum jc_status answer(const struct jc_args *args, json_t *params, json_t **reply,
                             struct jc_error *err)
{
    const struct jc_question question = {
        .server = jc_args_value(args, "server"),
        .call = {.path = "/v1/locate", .params = params, .proof = "radius_ly"}};
    struct jc_view *view;

    JC_TRY(jc_params_set(params, "system", args->operands[0], err));
    if (question.server != NULL)
        return jc_ask(&question, reply, err);

    JC_TRY(jc_args_view_or_empty(args, &view, err));
    const enum jc_status status = jc_wire_locate(view, params, reply, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status run_locate(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    json_t *params = json_object();
    const enum jc_status status = answer(args, params, reply, err);

    json_decref(params);
    return status;
}

static void print_place(const struct jc_args *args, const json_t *place)
{
    (void)args;
    printf("%s\n", jc_text_at(place, "name").text);
    printf("  id64      %" JSON_INTEGER_FORMAT "\n",
           json_integer_value(json_object_get(place, "id64")));
    printf("  Position  %.15g, %.15g, %.15g", jc_number_at(place, "x"), jc_number_at(place, "y"),
           jc_number_at(place, "z"));
    if (jc_true_at(place, "known"))
        puts("\n  Known     yes");
    else
        printf(", to within %.0f ly\n  Known     no\n", jc_number_at(place, "radius_ly"));
}

static const struct jc_flag FLAGS[] = {JC_SERVER_FLAG};

const struct jc_command JC_COMMAND_LOCATE = {
    .name = "locate",
    .operands = "NAME|ID64",
    .summary = "Show where any system is, visited or not.\n"
               "A procedural name or an id64 needs no store.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_locate,
    .print = print_place,
};
