#include "wire/status.h"
#include "cli/command.h"
#include "cli/instance.h"
#include "cli/print.h"
#include "cli/remote.h"
#include "store/coverage.h"

static enum jc_status read_store(const char *dir, json_t **reply, struct jc_error *err)
{
    struct jc_health health = {.feed = JC_NO_FEED};
    struct jc_store *store;
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_store_open(dir, JC_STORE_READ, &store, err));
    const enum jc_status status =
        jc_store_covered_view(store, JC_OF_STORE, &view, &head, &health.coverage, err);
    jc_store_close(store);
    JC_TRY(status);

    *reply = jc_wire_status(view, head.generation, head.oldest, &health);
    jc_view_unpin(view);
    return JC_OK;
}

static enum jc_status run_status(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct jc_question question = {.server = jc_args_value(args, "server"),
                                   .call = {.path = "/v1/status", .proof = "cursor"}};
    char socket[PATH_MAX];

    if (question.server != NULL)
        return jc_ask(&question, reply, err);

    /* Only a running server has the feed's counters. */
    question.socket = socket;
    if (jc_instance_socket(args->data_dir, socket) && jc_ask(&question, reply, err) == JC_OK)
        return JC_OK;
    json_decref(*reply);
    *reply = NULL;
    return read_store(args->data_dir, reply, err);
}

/* The busiest, and any that have contradicted a fact or been refused. */
static void print_senders(const json_t *senders)
{
    enum { BUSIEST = 5 };

    for (size_t i = 0; i < json_array_size(senders); i++) {
        const json_t *sender = json_array_get(senders, i);

        if (i >= BUSIEST &&
            jc_number_at(sender, "disputes") + jc_number_at(sender, "rejected") == 0)
            continue;
        printf("%-11s ", i == 0 ? "Senders" : "");
        jc_print_sender(sender);
        printf(": %s, %s, %s, %s rejected\n", jc_counted_at(sender, "messages", "message").text,
               jc_counted_at(sender, "changes", "change").text,
               jc_counted_at(sender, "disputes", "dispute").text,
               jc_count_at(sender, "rejected").text);
    }
}

static void print_feed(const json_t *feed)
{
    const json_t *rejected = json_object_get(feed, "rejected");
    const json_t *age = json_object_get(feed, "last_message_age_s");

    if (!json_is_number(age)) {
        puts("Feed        no message yet");
        return;
    }
    printf("Feed        %s, the last %s ago; %s\n", jc_counted_at(feed, "received", "message").text,
           jc_lasting(json_number_value(age)).text,
           jc_counted_at(feed, "reconnects", "reconnect").text);
    printf("            %s accepted, %s ignored, %s dropped, %s rejected",
           jc_count_at(feed, "accepted").text, jc_count_at(feed, "ignored").text,
           jc_count_at(feed, "dropped").text, jc_grouped(jc_tally_sum(rejected)).text);
    if (json_object_size(rejected) > 0)
        printf(" (%s)", jc_tallied(rejected).text);
    putchar('\n');
    print_senders(json_object_get(feed, "senders"));
}

static void print_progress(const char *label, const json_t *progress)
{
    const json_t *left = json_object_get(progress, "seconds_left");

    if (!json_is_object(progress))
        return;
    if (!json_is_string(json_object_get(progress, "url"))) {
        printf("%-11s waiting for a whole dump\n", label);
        return;
    }
    printf("%-11s %s %s: %.0f%% done", label, jc_text_at(progress, "stage").text,
           jc_text_at(progress, "url").text, jc_number_at(progress, "percent"));
    if (json_is_number(left))
        printf(", about %s left", jc_lasting(json_number_value(left)).text);
    putchar('\n');
}

static void print_gaps(const char *label, const json_t *gaps, const char *note)
{
    for (size_t i = 0; i < json_array_size(gaps); i++)
        printf("%-11s %s to %s%s\n", i == 0 ? label : "",
               jc_text_at(json_array_get(gaps, i), "from").text,
               jc_text_at(json_array_get(gaps, i), "to").text, note);
}

static void print_upkeep(const json_t *status)
{
    const json_t *feed = json_object_get(status, "feed");
    const json_t *faults = json_object_get(status, "faults");

    if (json_is_string(json_object_get(status, "complete_until")))
        printf("Complete    until %s\n", jc_text_at(status, "complete_until").text);
    else
        puts("Complete    no: it is not known to have had a whole dump");
    print_progress("Seeding", json_object_get(status, "seeding"));
    print_progress("Filling", json_object_get(status, "filling"));
    print_gaps("Gaps", json_object_get(feed, "gaps"), "");
    print_gaps("Companions", json_object_get(feed, "companion_gaps"), " were missed");
    if (json_is_string(json_object_get(status, "last_backup")))
        printf("Backup      %s\n", jc_text_at(status, "last_backup").text);
    for (size_t i = 0; i < json_array_size(faults); i++)
        printf("Failing     %s: %s\n", jc_text_at(json_array_get(faults, i), "part").text,
               jc_text_at(json_array_get(faults, i), "message").text);
}

static void print_status(const struct jc_args *args, const json_t *status)
{
    const bool serving = jc_true_at(status, "serving");

    (void)args;
    printf("Systems     %s: %s scoopable, %s, %s\n", jc_count_at(status, "systems").text,
           jc_count_at(status, "scoopable_stars").text,
           jc_counted_at(status, "neutron_stars", "neutron star").text,
           jc_counted_at(status, "white_dwarfs", "white dwarf").text);
    printf("Generation  %s, in format %s; %s with changes pending\n",
           jc_count_at(status, "generation").text, jc_count_at(status, "format").text,
           jc_counted_at(status, "pending", "system").text);
    printf("Cursor      %s; changes are kept since %s\n", jc_text_at(status, "cursor").text,
           jc_text_at(status, "oldest_cursor").text);
    if (serving) {
        printf("Server      running, version %s\n", jc_text_at(status, "version").text);
        if (json_is_string(json_object_get(status, "replica")))
            printf("Replica     %s\n", jc_text_at(status, "replica").text);
        else
            print_feed(json_object_get(status, "feed"));
    } else {
        puts("Server      none answers");
    }
    print_upkeep(status);
}

static const struct jc_flag FLAGS[] = {JC_SERVER_FLAG};

const struct jc_command JC_COMMAND_STATUS = {
    .name = "status",
    .summary = "Show the state of the store, the server and the feed.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_status,
    .print = print_status,
};
