/* The calls that take and give the JSON of the HTTP API. */
#include <string.h>

#include "base/clock.h"
#include "base/parse.h"
#include "library/library.h"
#include "store/changes.h"
#include "wire/change.h"
#include "wire/json.h"
#include "wire/many_systems.h"
#include "wire/near_fuel.h"
#include "wire/place.h"
#include "wire/regions.h"
#include "wire/route.h"

#define ROUTE "POST /v1/route"
#define ONE_SYSTEM "GET /v1/systems/"

/* A caller's function may be slow to enter, as Python's are, so it is asked less often. */
static const double CANCEL_EVERY_S = 0.05;

static const struct {
    const char *endpoint;
    jc_wire_lookup *answer;
} LOOKUPS[] = {
    {"GET /v1/near", jc_wire_near},
    {"GET /v1/locate", jc_wire_locate},
    {"POST /v1/fuel", jc_wire_near_fuel},
    {"POST /v1/systems", jc_wire_many_systems},
    {"GET /v1/export/regions", jc_wire_regions},
    {"GET /v1/export/digests", jc_wire_digests},
};

struct canceller {
    const struct jetcone_question *question;
    double next_s;
};

static bool is_cancelled(void *context)
{
    struct canceller *canceller = context;
    const struct jetcone_question *question = canceller->question;

    if (question->cancelled == NULL || jc_monotonic_s() < canceller->next_s)
        return false;
    canceller->next_s = jc_monotonic_s() + CANCEL_EVERY_S;
    return question->cancelled(question->context);
}

static enum jc_status read_limits(const struct jetcone_limits *given, struct jc_plot_limits *limits,
                                  struct jc_error *err)
{
    *limits = jc_default_limits();
    if (given == NULL)
        return JC_OK;
    if (!(given->time_s >= 0) || given->threads > JC_PLOT_THREADS_MAX)
        return jc_fail(err, JC_E_REQUEST, "limits: give 0 or more seconds, and up to %d threads",
                       JC_PLOT_THREADS_MAX);
    if (given->time_s > 0)
        limits->time_s = given->time_s;
    if (given->memory_bytes > 0)
        limits->memory_bytes = given->memory_bytes;
    if (given->threads > 0)
        limits->threads = given->threads;
    return JC_OK;
}

static enum jc_status parse(const char *text, json_t **request, struct jc_error *err)
{
    json_error_t fault;

    JC_TRY(jc_json_parse(text, strlen(text), JSON_REJECT_DUPLICATES, request, &fault, err));
    if (*request == NULL)
        return jc_fail(err, JC_E_REQUEST, "the request is not JSON: line %d, column %d: %s",
                       fault.line, fault.column, fault.text);
    return JC_OK;
}

/* It takes over the answer. */
static enum jetcone_status conclude(enum jc_status status, struct jc_error *cause, json_t *answer,
                                    char **reply, struct jetcone_error *err)
{
    if (status != JC_OK)
        answer = jc_wire_error(status, cause, answer);
    *reply = json_dumps(answer, JC_JSON_OUTPUT);
    json_decref(answer);
    if (*reply == NULL)
        status = jc_fail_nomem(cause);
    return jc_library_outcome(status, cause, err);
}

static enum jc_status plot(const struct jc_view *view, const struct jetcone_question *question,
                           const json_t *request, json_t **answer, struct jc_error *err)
{
    struct canceller canceller = {question, jc_monotonic_s() + CANCEL_EVERY_S};
    struct jc_plot_limits limits;

    JC_TRY(read_limits(question->limits, &limits, err));
    limits.cancelled = is_cancelled;
    limits.context = &canceller;
    return jc_wire_route(view, request, &limits, answer, err);
}

static bool is_query(const json_t *request)
{
    const char *name;
    json_t *value;

    json_object_foreach ((json_t *)request, name, value)
        if (!json_is_string(value))
            return false;
    return json_is_object(request);
}

static enum jc_status dispatch(const struct jc_view *view, const struct jetcone_question *question,
                               const json_t *request, json_t **answer, struct jc_error *err)
{
    const char *endpoint = question->endpoint;

    if (strncmp(endpoint, "GET ", strlen("GET ")) == 0 && !is_query(request))
        return jc_fail(err, JC_E_REQUEST, "give the parameters as an object of strings");
    if (strcmp(endpoint, ROUTE) == 0)
        return plot(view, question, request, answer, err);
    if (strncmp(endpoint, ONE_SYSTEM, strlen(ONE_SYSTEM)) == 0)
        return jc_wire_get_system(view, endpoint + strlen(ONE_SYSTEM), answer, err);
    for (size_t i = 0; i < JC_COUNT(LOOKUPS); i++)
        if (strcmp(endpoint, LOOKUPS[i].endpoint) == 0)
            return LOOKUPS[i].answer(view, request, answer, err);
    return jc_fail(err, JC_E_NOT_FOUND, "the library does not answer %.200s", endpoint);
}

enum jetcone_status jetcone_ask(const struct jetcone_view *view,
                                const struct jetcone_question *question, char **reply,
                                struct jetcone_error *err)
{
    json_t *request = NULL, *answer = NULL;
    struct jc_error cause;

    enum jc_status status = parse(question->request, &request, &cause);
    if (status == JC_OK)
        status = dispatch(view->stars, question, request, &answer, &cause);
    json_decref(request);
    return conclude(status, &cause, answer, reply, err);
}

enum jetcone_status jetcone_route(const struct jetcone_view *view, const char *request,
                                  const struct jetcone_limits *limits, char **reply,
                                  struct jetcone_error *err)
{
    const struct jetcone_question question = {ROUTE, request, .limits = limits};

    return jetcone_ask(view, &question, reply, err);
}

enum jetcone_status jetcone_near_fuel(const struct jetcone_view *view, const char *request,
                                      char **reply, struct jetcone_error *err)
{
    const struct jetcone_question question = {.endpoint = "POST /v1/fuel", .request = request};

    return jetcone_ask(view, &question, reply, err);
}

static enum jc_status read_changes(const struct jc_store *store, const char *cursor, size_t limit,
                                   json_t **page, struct jc_error *err)
{
    struct jc_batch entries = {0};
    struct jc_cursor since;
    struct jc_head head;

    if (limit < 1 || limit > JC_CHANGES_LIMIT_MAX)
        return jc_fail(err, JC_E_REQUEST, "limit: give 1 to %d", JC_CHANGES_LIMIT_MAX);
    JC_TRY(jc_store_read_since(store, cursor, &since, err));

    const enum jc_status status = jc_store_changes(store, since, limit, &entries, &head, NULL, err);
    if (status == JC_E_CURSOR_EXPIRED)
        *page = jc_wire_kept_changes(head.history, head.oldest, head.latest);
    if (status == JC_OK)
        *page = jc_wire_changes(&entries, since, since.number + entries.entries.count < head.latest,
                                false);
    jc_batch_release(&entries);
    return status;
}

enum jetcone_status jetcone_changes(struct jetcone_store *store, const char *since, size_t limit,
                                    char **reply, struct jetcone_error *err)
{
    struct jc_error cause;
    json_t *page = NULL;

    const enum jc_status status = read_changes(store->store, since, limit, &page, &cause);
    return conclude(status, &cause, page, reply, err);
}
