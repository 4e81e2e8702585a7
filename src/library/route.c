#include "wire/route.h"

#include <string.h>

#include "base/parse.h"
#include "library/library.h"
#include "wire/json.h"
#include "wire/near_fuel.h"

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

enum jetcone_status jetcone_route(const struct jetcone_view *view, const char *request,
                                  const struct jetcone_limits *limits, char **reply,
                                  struct jetcone_error *err)
{
    struct jc_plot_limits own_limits;
    struct jc_error cause;
    json_t *question = NULL, *answer = NULL;

    enum jc_status status = read_limits(limits, &own_limits, &cause);
    if (status == JC_OK)
        status = parse(request, &question, &cause);
    if (status == JC_OK)
        status = jc_wire_route(view->stars, question, &own_limits, &answer, &cause);
    json_decref(question);
    return conclude(status, &cause, answer, reply, err);
}

enum jetcone_status jetcone_near_fuel(const struct jetcone_view *view, const char *request,
                                      char **reply, struct jetcone_error *err)
{
    struct jc_error cause;
    json_t *question = NULL, *answer = NULL;

    enum jc_status status = parse(request, &question, &cause);
    if (status == JC_OK)
        status = jc_wire_near_fuel(view->stars, question, &answer, &cause);
    json_decref(question);
    return conclude(status, &cause, answer, reply, err);
}
