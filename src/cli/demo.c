#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/process.h"
#include "cli/remote.h"
#include "demo/pilots.h"
#include "demo/twin.h"
#include "store/coverage.h"

enum { SCANS_MAX = 8, FEED_WAIT_S = 10, FEED_POLL_US = 200 };

static const double MESSAGE_EVERY_S = 0.25;

/* From Sol to Colonia, and on past the core to Beagle Point: all of their neutron stars, and few of
 * the rest. */
static const struct jc_twin_options CORRIDORS[] = {
    {.seed = 1, .thin = 0.02, .box = {-11000, 1500, -1600, 600, -1000, 21000}},
    {.seed = 1, .thin = 0.02, .box = {-2500, 1500, -600, 400, 21000, 66000}},
};

struct demo {
    const struct jc_args *args;
    char dir[PATH_MAX];
    struct jc_demo_relay relay;
    struct jc_daemon daemon;
    json_t *route; /* The latest. */
    uint32_t discoveries;
};

/* A failure here shows as a truncated dump at the other end. */
static void *write_galaxy(void *out)
{
    struct jc_error err;

    for (size_t i = 0; i < JC_COUNT(CORRIDORS); i++)
        if (jc_twin_write(&CORRIDORS[i], out, &err) != JC_OK)
            fprintf(stderr, "jetcone: %s\n", err.text);
    fclose(out);
    return NULL;
}

static enum jc_status import_from(const char *dir, int fd, struct jc_error *err)
{
    char path[32];
    const struct jc_args args = {.data_dir = dir, .operands = &(char *){path}, .operand_count = 1};
    json_t *reply = NULL;

    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    const enum jc_status status = JC_COMMAND_IMPORT.run(&args, &reply, err);
    if (status == JC_OK && reply != NULL)
        printf("Imported %s invented systems in %s.\n\n", jc_count_at(reply, "added").text,
               jc_lasting(jc_number_at(reply, "seconds")).text);
    json_decref(reply);
    return status;
}

static enum jc_status build_galaxy(const char *dir, struct jc_error *err)
{
    struct jc_thread writer = {0};
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return jc_fail_errno(err, "make", "a pipe");
    FILE *out = fdopen(ends[1], "w");
    enum jc_status status =
        out != NULL ? jc_thread_start(&writer, write_galaxy, out, err) : jc_fail_nomem(err);
    if (status == JC_OK)
        status = import_from(dir, ends[0], err);
    else if (out != NULL)
        fclose(out);
    else
        close(ends[1]);
    close(ends[0]);
    jc_thread_join(&writer);
    return status;
}

static enum jc_status plot(struct demo *demo, struct jc_error *err)
{
    json_t *request = json_pack("{ss ss ss}", "from", "Sol", "to", "Colonia", "ship", "explorer");
    const struct jc_question question = {
        .socket = demo->daemon.socket,
        .call = {.path = "/v1/route", .body = request, .proof = "hops"}};

    json_decref(demo->route);
    const enum jc_status status = jc_ask(&question, &demo->route, err);
    json_decref(request);
    return status;
}

/* The hop from which the route goes on longest without a supercharge. */
static const json_t *slowest_hop(const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops");
    size_t best = 1, longest = 0;

    for (size_t i = json_array_size(hops) - 1, plain = 0; i-- > 1;) {
        plain =
            strcmp(jc_text_at(json_array_get(hops, i), "boost").text, "none") == 0 ? plain + 1 : 0;
        if (plain >= longest) {
            longest = plain;
            best = i;
        }
    }
    return json_array_get(hops, best);
}

static enum jc_status report_and_plot(struct demo *demo, struct jc_error *err)
{
    const uint64_t heard = jc_feed_counts(demo->daemon.feed).received;
    const json_t *hop = slowest_hop(demo->route);
    const struct jc_twin_place beside = {jc_number_at(hop, "x"), jc_number_at(hop, "y"),
                                         jc_number_at(hop, "z") - 0.5};
    const double sent_s = jc_monotonic_s();

    printf("\nA pilot discovers a neutron star beside %s, and the relay tells of it.\n",
           jc_text_at(hop, "name").text);
    JC_TRY(jc_demo_pilots_discover(&demo->relay, demo->discoveries++, beside, "N", err));
    for (; jc_feed_counts(demo->daemon.feed).received == heard; usleep(FEED_POLL_US))
        if (jc_monotonic_s() - sent_s > FEED_WAIT_S)
            return jc_fail(err, JC_E_IO, "the server did not hear the relay in %d s", FEED_WAIT_S);
    printf("It is on disk and routable %.1f ms later.\n", 1e3 * (jc_monotonic_s() - sent_s));
    return plot(demo, err);
}

static enum jc_status show_routes(struct demo *demo, struct jc_error *err)
{
    JC_TRY(jc_demo_relay_await_subscriber(&demo->relay, err));
    JC_TRY(plot(demo, err));
    putchar('\n');
    JC_COMMAND_ROUTE.print(demo->args, demo->route);

    const double before = jc_number_at(demo->route, "jumps");
    for (int scans = 0; scans < SCANS_MAX && jc_number_at(demo->route, "jumps") >= before;
         scans++) {
        JC_TRY(report_and_plot(demo, err));
        printf("Sol to Colonia now takes %.0f jumps, and took %.0f. Plotting took %.0f ms.\n",
               jc_number_at(demo->route, "jumps"), before, jc_number_at(demo->route, "plan_ms"));
    }
    return JC_OK;
}

static void invite(const struct demo *demo)
{
    printf("\nInvented pilots go on scanning until you press Ctrl-C. Open http://%s, or try:\n"
           "  %s route Sol Colonia --ship mandalay --data %s\n"
           "  curl --unix-socket %s http://localhost/v1/status\n",
           demo->daemon.address, program_invocation_name, demo->dir, demo->daemon.socket);
}

/* Nothing happened in this galaxy before its relay was heard, so none of that time is a gap. */
static enum jc_status run_feed(struct demo *demo, struct jc_error *err)
{
    const struct jc_spans past = {1, {{0, jc_wall_ms()}}};

    JC_TRY(jc_store_hear(demo->daemon.service.store, &past, err));
    invite(demo);
    while (jc_process_await_signal(MESSAGE_EVERY_S) == 0)
        JC_TRY(jc_demo_pilots_jump(&demo->relay, demo->discoveries++, err));
    return JC_OK;
}

static enum jc_status serve(struct demo *demo, struct jc_error *err)
{
    struct jc_daemon_options options = jc_daemon_defaults(demo->dir);
    const char *address = jc_args_value(demo->args, "listen");

    options.listen = address != NULL ? address : "0";
    snprintf(options.relays.endpoints[options.relays.count++], JC_ENDPOINT_BUFFER, "%s",
             demo->relay.endpoint);

    enum jc_status status = jc_daemon_start(&demo->daemon, &options, err);
    if (status == JC_OK)
        status = show_routes(demo, err);
    if (status == JC_OK && !jc_args_switch(demo->args, "once"))
        status = run_feed(demo, err);
    jc_daemon_stop(&demo->daemon);
    return status;
}

static enum jc_status run_demo(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    struct demo demo = {.args = args};
    const char *temporary = getenv("TMPDIR");

    (void)reply;
    setvbuf(stdout, NULL, _IOLBF, 0);
    jc_process_prepare();
    JC_TRY(jc_path_join(demo.dir, temporary != NULL && temporary[0] != '\0' ? temporary : "/tmp",
                        "jetcone-demo-XXXXXX", err));
    if (mkdtemp(demo.dir) == NULL)
        return jc_fail_errno(err, "create", demo.dir);
    puts("This is the whole service on a small galaxy of invented stars. Only a few landmarks "
         "stand\n"
         "where they do in the game, so do not fly these routes. Nothing leaves this machine.\n");

    enum jc_status status = jc_demo_relay_open(&demo.relay, err);
    if (status == JC_OK)
        status = build_galaxy(demo.dir, err);
    if (status == JC_OK)
        status = serve(&demo, err);
    jc_demo_relay_close(&demo.relay);
    json_decref(demo.route);
    jc_dir_remove(demo.dir);
    return status;
}

static const struct jc_flag FLAGS[] = {
    {"once", NULL, "exit after the routes, instead of serving on"},
    {"listen", "HOST:PORT", "where to serve the web page (a free port on loopback)"},
};

const struct jc_command JC_COMMAND_DEMO = {
    .name = "demo",
    .summary = "Run the whole service on a small invented galaxy.\n"
               "It uses a temporary folder and a relay of its own, and never touches --data.",
    .flags = FLAGS,
    .flag_count = JC_COUNT(FLAGS),
    .run = run_demo,
};
