#include "wire/route.h"

#include <string.h>

#include "base/parse.h"
#include "library/library.h"
#include "wire/json.h"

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

static enum jc_status plan(const struct jc_view *view, const char *text,
                           const struct jetcone_limits *given, json_t **reply, struct jc_error *err)
{
    struct jc_plot_limits limits;
    json_error_t fault;
    json_t *request;

    JC_TRY(read_limits(given, &limits, err));
    JC_TRY(jc_json_parse(text, strlen(text), JSON_REJECT_DUPLICATES, &request, &fault, err));
    if (request == NULL)
        return jc_fail(err, JC_E_REQUEST, "the request is not JSON: line %d, column %d: %s",
                       fault.line, fault.column, fault.text);

    const enum jc_status status = jc_wire_route(view, request, &limits, reply, err);
    json_decref(request);
    return status;
}

enum jetcone_status jetcone_route(const struct jetcone_view *view, const char *request,
                                  const struct jetcone_limits *limits, char **reply,
                                  struct jetcone_error *err)
{
    struct jc_error cause;
    json_t *answer = NULL;

    enum jc_status status = plan(view->stars, request, limits, &answer, &cause);
    if (status != JC_OK)
        answer = jc_wire_error(status, &cause, answer);
    *reply = json_dumps(answer, JC_JSON_OUTPUT);
    json_decref(answer);
    if (*reply == NULL)
        status = jc_fail_nomem(&cause);
    return jc_library_outcome(status, &cause, err);
}
