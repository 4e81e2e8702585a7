#include <math.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/here.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "cli/request.h"
#include "wire/hop.h"
#include "wire/lookup.h"
#include "wire/near_fuel.h"
#include "wire/params.h"

/* The first few are the parameters of /v1/near, and all but the last of those are filters. */
enum { FILTERS = 3, PARAMETERS = 4 };

static const struct jc_flag FLAGS[] = {
    {"radius", "LY", "look no farther than this (10000)"},
    {"class", "N,DA", "only these arrival classes, as journal codes or `unknown`"},
    {"scoopable", NULL, "only scoopable arrival stars"},
    {"limit", "N", "list at most this many (20)"},
    {"journal", "DIR", "take the ship from the game's journal folder; SYSTEM may be `here`"},
    {"commander", "NAME", "whose journals to read there (whoever played last)"},
    JC_SERVER_FLAG,
};

static size_t list_flags(const struct jc_flag **flags)
{
    static struct jc_flag all[JC_COUNT(FLAGS) + JC_REQUEST_FLAGS_MAX];

    memcpy(all, FLAGS, sizeof FLAGS);
    *flags = all;
    return JC_COUNT(FLAGS) + jc_request_flags_for(all + JC_COUNT(FLAGS), jc_wire_near_fuel_takes);
}

static enum jc_status ask(const struct jc_args *args, const struct jc_pilot *pilot,
                          struct jc_call call, jc_wire_lookup *lookup, json_t **reply,
                          struct jc_error *err)
{
    const struct jc_question question = {.server = jc_args_value(args, "server"), .call = call};
    struct jc_view *view;

    if (question.server != NULL)
        return jc_ask(&question, reply, err);

    JC_TRY(jc_here_view(args, pilot, &view, err));
    const enum jc_status status =
        lookup(view, call.body != NULL ? call.body : call.params, reply, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status set_centre(const struct jc_args *args, struct jc_pilot *pilot, json_t *params,
                                 struct jc_error *err)
{
    static const char *const AXES[] = {"x", "y", "z"};
    const char *operand = args->operands[0];
    double at[JC_COUNT(AXES)];

    if (strcmp(operand, "here") == 0) {
        struct jc_system here;

        JC_TRY(jc_here_place(args, pilot, &here, err));
        at[0] = jc_ly(here.star.at.x), at[1] = jc_ly(here.star.at.y), at[2] = jc_ly(here.star.at.z);
    } else if (!jc_text_to_numbers(operand, at, JC_COUNT(at))) {
        return jc_params_set(params, "system", operand, err);
    }
    for (size_t i = 0; i < JC_COUNT(at); i++) {
        char text[32];

        snprintf(text, sizeof text, "%.15g", at[i]);
        JC_TRY(jc_params_set(params, AXES[i], text, err));
    }
    return JC_OK;
}

static enum jc_status list_systems(const struct jc_args *args, struct jc_pilot *pilot,
                                   json_t *params, json_t **reply, struct jc_error *err)
{
    JC_TRY(set_centre(args, pilot, params, err));
    for (size_t i = 0; i < PARAMETERS; i++) {
        const char *value = jc_args_value(args, FLAGS[i].name);

        if (value != NULL)
            JC_TRY(jc_params_set(params, FLAGS[i].name, value, err));
    }
    return ask(args, pilot,
               (struct jc_call){.path = "/v1/near", .params = params, .proof = "systems"},
               jc_wire_near, reply, err);
}

static enum jc_status list_fuel(const struct jc_args *args, struct jc_pilot *pilot,
                                json_t *question, json_t **reply, struct jc_error *err)
{
    size_t limit = JC_LIST_DEFAULT;

    JC_TRY(jc_args_size(args, "limit", 1, JC_NEAR_FUEL_LIMIT_MAX, &limit, err));
    if (json_object_set_new(question, "from", jc_args_system(args->operands[0])) != 0)
        return jc_fail(err, JC_E_REQUEST, "SYSTEM must be UTF-8");
    JC_TRY(jc_here_fill(args, pilot, question, err));
    if (json_object_update_new(question,
                               json_pack("{sO sI}", "system", json_object_get(question, "from"),
                                         "limit", (json_int_t)limit)) != 0)
        return jc_fail_nomem(err);
    json_object_del(question, "from");
    return ask(args, pilot,
               (struct jc_call){.path = "/v1/fuel", .body = question, .proof = "systems"},
               jc_wire_near_fuel, reply, err);
}

/* A journal brings a ship along, unless a filter shows that fuel is not what is wanted. */
static enum jc_status answer(const struct jc_args *args, struct jc_pilot *pilot, json_t *question,
                             json_t **reply, struct jc_error *err)
{
    const char *filter = NULL;

    for (size_t i = 0; i < FILTERS; i++)
        filter = jc_args_value(args, FLAGS[i].name) != NULL ? FLAGS[i].name : filter;
    JC_TRY(jc_request_from_flags(args, question, err));

    const bool has_ship = json_object_size(question) > 0;

    if (has_ship && filter != NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "--%s: it does not go with a ship, whose fuel decides what is listed",
                       filter);
    if (has_ship || (filter == NULL && jc_args_value(args, "journal") != NULL))
        return list_fuel(args, pilot, question, reply, err);
    return list_systems(args, pilot, question, reply, err);
}

static enum jc_status run_near(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_pilot pilot = {0};
    json_t *question = json_object();
    const enum jc_status status = answer(args, &pilot, question, reply, err);

    jc_pilot_release(&pilot);
    json_decref(question);
    return status;
}

static void print_way(const json_t *system)
{
    const json_t *hops = json_object_get(system, "hops");

    if (json_array_size(hops) == 1)
        fputs("  you are here", stdout);
    for (size_t i = 0; i + 1 < json_array_size(hops); i++) {
        const json_t *hop = json_array_get(hops, i);

        if (i > 0)
            printf("%s%s", i == 1 ? "  by way of " : ", then ", jc_text_at(hop, "name").text);
        if (jc_hop_supercharges(hop))
            fputs(i > 0 ? " (supercharge)" : "  supercharge first", stdout);
    }
    puts(json_array_size(json_object_get(system, "unconfirmed")) > 0 ? "  (unconfirmed)" : "");
}

static void print_fuel(const json_t *reply)
{
    const json_t *systems = json_object_get(reply, "systems");
    const int name_width = jc_widest(systems, "name", 6),
              class_width = jc_widest(systems, "class", 5);

    if (json_array_size(systems) == 0)
        puts("No known fuel was found within reach of what is in the tank.");
    else
        printf("%9s  %-*s  %-*s  %-13s  %5s  %6s\n", "ly", name_width, "System", class_width,
               "Class", "Fuel", "Jumps", "t left");
    for (size_t i = 0; i < json_array_size(systems); i++) {
        const json_t *system = json_array_get(systems, i);
        const struct jc_phrase name = jc_text_at(system, "name");

        printf("%9.2f  %-*s  %-*s  %-13s  %5s  %6.2f", jc_number_at(system, "distance_ly"),
               name_width + jc_extra_bytes(name.text), name.text, class_width,
               jc_text_at(system, "class").text, jc_fuel_of(system).text,
               jc_count_at(system, "jumps").text, floor(jc_number_at(system, "fuel") * 100) / 100);
        print_way(system);
    }
    printf("The next jump can be up to %.2f ly.%s\n", jc_number_at(reply, "reach_ly"),
           jc_true_at(reply, "cut_short") ? " The search was cut short, so there may be more."
                                          : "");
}

static void print_near(const struct jc_args *args, const json_t *reply)
{
    const json_t *systems = json_object_get(reply, "systems");

    (void)args;
    if (json_object_get(reply, "reach_ly") != NULL)
        print_fuel(reply);
    else if (json_array_size(systems) > 0)
        jc_print_systems(stdout, systems);
    else
        puts("No such system is known there.");
}

const struct jc_command JC_COMMAND_NEAR = {
    .name = "near",
    .operands = "SYSTEM|X,Y,Z",
    .summary = "List the nearest systems, or the fuel that a ship can reach.\n"
               "With --ship or --journal: where it can scoop, on what is in its tank. A companion\n"
               "then counts at any distance, unless --max-companion-ls is given.",
    .least_operands = 1,
    .most_operands = 1,
    .list_flags = list_flags,
    .run = run_near,
    .print = print_near,
};
