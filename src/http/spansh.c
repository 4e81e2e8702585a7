#include "http/spansh.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "http/api.h"
#include "http/jobs.h"
#include "spansh/lookup.h"
#include "spansh/plotter.h"
#include "wire/form.h"
#include "wire/json.h"

enum { OK = 200, ACCEPTED = 202, BAD_REQUEST = 400, WRONG_METHOD = 405, INTERNAL_ERROR = 500 };

/* Clients poll at once and then sleep, so a short hold saves them seconds. They wait for 5. */
#define POLL_HOLD_S 2.0

/* Some show a refusal only if it answers the submission, for which none waits less than 15 s.
 * On a full server the hold covers just the job's brief try, and not its wait for a place. */
#define SUBMIT_HOLD_S 10.0
#define FULL_SUBMIT_HOLD_S (JC_PLOT_TRY_S + 0.5)

static const struct service {
    const char *path; /* After /api/. One that ends in a slash is followed by an id. */
    const char *methods;
    const struct jc_plotter *plotter;
    jc_spansh_lookup *lookup;
} SERVICES[] = {
    {"route", "GET, POST", .plotter = &JC_NEUTRON_PLOTTER},
    {"generic/route", "GET, POST", .plotter = &JC_GALAXY_PLOTTER},
    {"fleetcarrier/route", "GET, POST", .plotter = &JC_CARRIER_PLOTTER},
    {"tourist/route", "GET, POST", .plotter = &JC_TOURIST_PLOTTER},
    {"results/", "GET", NULL, NULL},
    {"systems", "GET", .lookup = jc_spansh_names},
    {"systems/field_values/system_names", "GET", .lookup = jc_spansh_name_values},
    {"search/systems", "GET", .lookup = jc_spansh_name_search},
    {"system/", "GET", .lookup = jc_spansh_system},
    {"nearest", "GET", .lookup = jc_spansh_nearest},
    {"systems/search", "POST", .lookup = jc_spansh_search},
};

struct plot {
    struct jc_service *service;
    bool for_pilot;
    const struct jc_plotter *plotter;
    struct jc_submission submission;
};

/* It takes over the JSON. */
static struct jc_answer answer_with(unsigned http_status, json_t *json)
{
    const struct jc_answer answer = {http_status, json_dumps(json, JC_JSON_OUTPUT)};

    json_decref(json);
    return answer;
}

/* Clients read `error` only from a 400 or a 500. */
static unsigned http_status_of(enum jc_status status, const struct jc_error *err)
{
    const unsigned ours = jc_status_info(status)->http_status;

    if (status == JC_E_NOT_FOUND || status == JC_E_BUSY || status == JC_E_SEEDING)
        return ours;
    if (ours < INTERNAL_ERROR)
        return BAD_REQUEST;
    jc_log(JC_LOG_ERROR, "%s", err->text);
    return INTERNAL_ERROR;
}

static struct jc_answer describe_wait(void *context, const char *id)
{
    const struct plot *plot = context;

    return answer_with(ACCEPTED, json_pack("{ss ss ss sO}", "job", id, "status", "queued", "state",
                                           "started", "parameters", plot->submission.parameters));
}

static bool is_stopping(void *service)
{
    return ((const struct jc_service *)service)->stopping;
}

static struct jc_answer finish_plot(void *context, const char *id)
{
    struct plot *plot = context;
    struct jc_answer answer;
    json_t *route = NULL;
    struct jc_error err;

    const enum jc_status status =
        jc_service_route(plot->service, plot->for_pilot, plot->submission.request, is_stopping,
                         plot->service, &route, &err);
    /* clang-format off */
    if (status == JC_OK)
        answer = answer_with(OK, json_pack("{ss ss ss sO so}",
            "job", id, "status", "ok", "state", "completed",
            "parameters", plot->submission.parameters,
            "result", plot->plotter->describe(&plot->submission, id, route)));
    else
        answer = answer_with(http_status_of(status, &err), json_pack("{ss ss ss ss}",
            "job", id, "status", "error", "state", "failed", "error", err.text));
    /* clang-format on */
    json_decref(route);
    jc_submission_release(&plot->submission);
    free(plot);
    return answer;
}

/* It takes over the text. */
static enum jc_status respond(struct jc_exchange *exchange, struct jc_answer answer,
                              struct jc_error *err)
{
    if (answer.text == NULL)
        return jc_fail_nomem(err);
    jc_respond(exchange, answer.http_status, "application/json", answer.text, strlen(answer.text));
    free(answer.text);
    return JC_OK;
}

/* Waits for the job, and fails in its words if it ends in a refusal. */
static enum jc_status await_refusal(struct jc_jobs *jobs, const char *id, double hold_s,
                                    struct jc_error *err)
{
    struct jc_answer answer = {0};
    enum jc_status status = JC_OK;

    if (jc_jobs_poll(jobs, id, hold_s, &answer) && answer.http_status == BAD_REQUEST) {
        json_t *refusal = json_loads(answer.text, 0, NULL);

        status = refusal != NULL ? jc_fail(err, JC_E_REQUEST, "%s", jc_string_at(refusal, "error"))
                                 : jc_fail_nomem(err);
        json_decref(refusal);
    }
    free(answer.text);
    return status;
}

static enum jc_status submit(struct jc_exchange *exchange, const struct jc_plotter *plotter,
                             const struct jc_view *view, const json_t *form, struct jc_error *err)
{
    const bool is_full = exchange->service->plots.running >= JC_PLOTS_RUNNING_MAX;
    struct plot *plot = malloc(sizeof *plot);
    char id[JC_JOB_ID_BUFFER];

    if (plot == NULL)
        return jc_fail_nomem(err);
    *plot = (struct plot){exchange->service, exchange->is_pilots, .plotter = plotter};

    enum jc_status status = jc_submission_read(plotter, view, form, &plot->submission, err);
    if (status == JC_OK)
        status = jc_jobs_start(exchange->service->jobs,
                               (struct jc_work){describe_wait, finish_plot, plot}, id, err);
    if (status != JC_OK) {
        jc_submission_release(&plot->submission);
        free(plot);
        return status;
    }
    JC_TRY(await_refusal(exchange->service->jobs, id, is_full ? FULL_SUBMIT_HOLD_S : SUBMIT_HOLD_S,
                         err));
    return respond(exchange,
                   answer_with(ACCEPTED, json_pack("{ss ss}", "job", id, "status", "queued")), err);
}

static enum jc_status poll_job(struct jc_exchange *exchange, const char *id, struct jc_error *err)
{
    struct jc_answer answer;

    if (!jc_jobs_poll(exchange->service->jobs, id, POLL_HOLD_S, &answer))
        return jc_fail(err, JC_E_NOT_FOUND, "Unable to find route");
    return respond(exchange, answer, err);
}

static enum jc_status add_to_form(void *form, const char *name, const char *value,
                                  struct jc_error *err)
{
    return jc_form_add(form, name, value, err);
}

static enum jc_status read_question(const struct jc_exchange *exchange,
                                    const struct service *service, const char *id,
                                    json_t **question, struct jc_error *err)
{
    if (service->lookup == jc_spansh_search)
        return jc_exchange_json(exchange, question, err);
    *question = json_object();
    JC_TRY(jc_exchange_form(exchange, add_to_form, *question, err));
    return jc_form_add(*question, "id64", id, err);
}

static enum jc_status refuse_method(struct jc_exchange *exchange, const struct service *service,
                                    struct jc_error *err)
{
    json_t *refusal = json_pack("{ss+}", "error", "This service takes only ", service->methods);

    JC_TRY(respond(exchange, answer_with(WRONG_METHOD, refusal), err));
    jc_respond_header(exchange, "Allow", service->methods);
    return JC_OK;
}

static enum jc_status serve(struct jc_exchange *exchange, const struct service *service,
                            const char *id, json_t **reply, struct jc_error *err)
{
    struct jc_view *view = NULL;
    json_t *question;

    if ((strcmp(exchange->method, "GET") != 0 && strcmp(exchange->method, "POST") != 0) ||
        strstr(service->methods, exchange->method) == NULL)
        return refuse_method(exchange, service, err);
    if (service->plotter == NULL && service->lookup == NULL)
        return poll_job(exchange, id, err);

    enum jc_status status = read_question(exchange, service, id, &question, err);
    if (status == JC_OK)
        status = jc_service_view(exchange->service, exchange->is_pilots, &view, err);
    if (status == JC_OK && service->plotter != NULL) {
        status = submit(exchange, service->plotter, view, question, err);
    } else if (status == JC_OK) {
        const bool is_large =
            service->lookup == jc_spansh_search && jc_spansh_search_names(question) == NULL;

        status = jc_api_look_up(
            exchange, (struct jc_asking){service->lookup, view, question, is_large}, reply, err);
    }
    jc_view_unpin(view);
    json_decref(question);
    return status;
}

static enum jc_status dispatch(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    for (const struct service *row = SERVICES; row < SERVICES + JC_COUNT(SERVICES); row++) {
        const size_t length = strlen(row->path);

        if (strncmp(exchange->tail, row->path, length) != 0)
            continue;

        const char *rest = exchange->tail + length;
        if (row->path[length - 1] == '/')
            return serve(exchange, row, rest, reply, err);
        if (rest[0] == '\0' || strcmp(rest, "/") == 0)
            return serve(exchange, row, "", reply, err);
    }
    return jc_fail(err, JC_E_REQUEST, "This server has no /api/%.200s", exchange->tail);
}

enum jc_status jc_api_spansh(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    const enum jc_status status = dispatch(exchange, reply, err);

    if (status == JC_OK)
        return JC_OK;
    JC_TRY(respond(exchange,
                   answer_with(http_status_of(status, err), json_pack("{ss}", "error", err->text)),
                   err));
    jc_respond_retry(exchange, status);
    return JC_OK;
}
