#include "cli/command.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "wire/lookup.h"

static enum jc_status run_system(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    const struct jc_question question = {
        .server = jc_args_value(args, "server"),
        .call = {.path = "/v1/systems/", .tail = args->operands[0], .proof = "id64"}};
    struct jc_view *view;

    if (question.server != NULL)
        return jc_ask(&question, reply, err);
    JC_TRY(jc_args_view(args, &view, err));
    const enum jc_status status = jc_wire_get_system(view, args->operands[0], reply, err);
    jc_view_unpin(view);
    return status;
}

static void print_companion(const json_t *system, const char *key, const char *kind)
{
    if (jc_number_at(system, key) > 0)
        printf("  Companion    %s, %s ls away\n", kind, jc_count_at(system, key).text);
}

static void print_list(const json_t *system, const char *key, const char *label)
{
    const json_t *list = json_object_get(system, key);

    if (json_array_size(list) > 0)
        printf("  %-12s %s\n", label, jc_listed(list).text);
}

static void print_system(const struct jc_args *args, const json_t *system)
{
    const json_t *star_class = json_object_get(system, "class");

    (void)args;
    printf("%s\n", jc_text_at(system, "name").text);
    printf("  id64         %" JSON_INTEGER_FORMAT "\n",
           json_integer_value(json_object_get(system, "id64")));
    printf("  Position     %.15g, %.15g, %.15g\n", jc_number_at(system, "x"),
           jc_number_at(system, "y"), jc_number_at(system, "z"));
    printf("  Arrival star %s%s\n",
           json_is_string(star_class) ? jc_shown(star_class).text : "unknown",
           jc_true_at(system, "scoopable") ? ", scoopable" : "");
    print_companion(system, "companion_ls", "scoopable");
    print_companion(system, "neutron_ls", "neutron star");
    print_companion(system, "dwarf_ls", "white dwarf");
    if (jc_true_at(system, "permit"))
        puts("  Permit       needed");
    printf("  Updated      %s\n", jc_text_at(system, "updated").text);
    print_list(system, "unconfirmed", "Unconfirmed");
    print_list(system, "one_source", "One source");
    print_list(system, "disputed", "Disputed");
    print_list(system, "pinned", "Pinned");
}

static const struct jc_flag FLAGS[] = {JC_SERVER_FLAG};

const struct jc_command JC_COMMAND_SYSTEM = {
    .name = "system",
    .operands = "NAME|ID64",
    .summary = "Show all that is known of a system.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_system,
    .print = print_system,
};
