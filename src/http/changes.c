#include "http/changes.h"

#include <stdlib.h>

#include "store/changes.h"
#include "store/coverage_json.h"
#include "wire/change.h"
#include "wire/json.h"
#include "wire/params.h"

#define EVENT_STREAM "text/event-stream"

/* Well inside the idle limits of this server and of proxies. */
enum { HEARTBEAT_S = JC_CONNECTION_IDLE_S / 2 };

/* A replica that has taken in this page covers all that its primary does. */
static json_t *with_coverage(json_t *page, const struct jc_coverage *coverage, bool seeding)
{
    return jc_wire_join(
        page, json_pack("{so sb}", "coverage", jc_coverage_to_json(coverage), "seeding", seeding));
}

enum jc_status jc_changes_page(const struct jc_store *store, struct jc_page_request *request,
                               json_t **reply, struct jc_error *err)
{
    struct jc_batch entries = {0};
    struct jc_coverage coverage;
    struct jc_head head;

    enum jc_status status = jc_store_changes(store, request->since, request->limit, &entries, &head,
                                             request->records ? &coverage : NULL, err);
    *reply = NULL;
    if (status == JC_E_CURSOR_EXPIRED) {
        *reply = jc_wire_kept_changes(head.history, head.oldest, head.latest);
    } else if (status == JC_OK) {
        const uint64_t reached = request->since.number + entries.entries.count;

        *reply = jc_wire_changes(&entries, request->since, reached < head.latest, request->records);
        if (request->records && reached == head.latest)
            *reply = with_coverage(*reply, &coverage, head.seeding);
        request->since.number = reached;
        status = *reply != NULL ? JC_OK : jc_fail_nomem(err);
    }
    jc_batch_release(&entries);
    return status;
}

static bool admit_follower(struct jc_service *service)
{
    if (++service->followers <= JC_FOLLOWERS_MAX)
        return true;
    service->followers--;
    return false;
}

struct stream {
    struct jc_exchange *exchange;
    struct jc_service *service; /* Outlives the exchange, as the stream may. */
    struct jc_page_request next;
    bool greeted, starts_now;
};

static void print_data(FILE *out, const json_t *json)
{
    fputs("data: ", out);
    json_dumpf(json, out, JC_JSON_OUTPUT);
    fputs("\n\n", out);
}

/* The headers wait for the first bytes. A client that gave no cursor is told one, or it would miss
 * what happened while it connected again. */
static void greet(struct stream *stream, FILE *out)
{
    char cursor[JC_CURSOR_BUFFER];

    jc_cursor_spell(stream->next.since, cursor);
    fprintf(out, stream->starts_now ? "id: %s\n\n" : ": after %s\n\n", cursor);
    stream->greeted = true;
}

static enum jc_body_state print_events(void *context, FILE *out)
{
    struct stream *stream = context;
    const struct jc_store *store = stream->service->store;
    struct jc_error err;
    json_t *page;

    if (!stream->greeted) {
        greet(stream, out);
        return JC_BODY_MORE;
    }
    jc_store_await(store, stream->next.since, HEARTBEAT_S, jc_exchange_abandoned, stream->exchange);
    if (jc_exchange_abandoned(stream->exchange))
        return JC_BODY_WHOLE;

    const enum jc_status status = jc_changes_page(store, &stream->next, &page, &err);
    const json_t *changes = json_object_get(page, "changes");
    if (status != JC_OK) {
        page = jc_wire_error(status, &err, page);
        fputs("event: error\n", out);
        print_data(out, page);
    } else if (json_array_size(changes) == 0) {
        fputs(":\n\n", out);
    }
    for (size_t i = 0; i < json_array_size(changes); i++) {
        fprintf(out, "id: %s\n", jc_string_at(json_array_get(changes, i), "cursor"));
        print_data(out, json_array_get(changes, i));
    }
    json_decref(page);
    return status == JC_OK ? JC_BODY_MORE : JC_BODY_WHOLE;
}

static void end_stream(void *context)
{
    struct stream *stream = context;

    stream->service->followers--;
    free(stream);
}

static enum jc_status start_stream(struct jc_exchange *exchange, struct jc_page_request request,
                                   bool starts_now, json_t **reply, struct jc_error *err)
{
    /* A bad cursor gets its status while there is still time for one. */
    JC_TRY(jc_changes_page(exchange->service->store,
                           &(struct jc_page_request){.since = request.since}, reply, err));
    json_decref(*reply);
    *reply = NULL;
    if (!admit_follower(exchange->service))
        return jc_fail(err, JC_E_BUSY, "%d clients follow the changes already; ask for pages",
                       JC_FOLLOWERS_MAX);

    struct stream *stream = malloc(sizeof *stream);
    if (stream == NULL) {
        exchange->service->followers--;
        return jc_fail_nomem(err);
    }
    *stream = (struct stream){exchange, exchange->service, request, .starts_now = starts_now};
    jc_respond_stream(exchange, EVENT_STREAM,
                      (struct jc_body_writer){print_events, end_stream, stream});
    jc_respond_header(exchange, "Cache-Control", "no-store");
    jc_respond_header(exchange, "X-Accel-Buffering", "no");
    return JC_OK;
}

static enum jc_status read_request(const json_t *params, struct jc_page_request *request,
                                   double *wait_s, struct jc_error *err)
{
    static const char *const NAMES[] = {"since", "limit", "wait", "records"};

    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(jc_params_switch(params, "records", &request->records, err));
    JC_TRY(jc_params_count(params, "limit", JC_CHANGES_LIMIT_MAX, &request->limit, err));
    return jc_params_number(params, "wait", 0, JC_CHANGES_WAIT_MAX_S, wait_s, err);
}

static enum jc_status answer(struct jc_exchange *exchange, const json_t *params, json_t **reply,
                             struct jc_error *err)
{
    struct jc_service *service = exchange->service;
    struct jc_page_request request = {.limit = JC_CHANGES_LIMIT_DEFAULT};
    const char *accept = jc_exchange_header(exchange, "Accept");
    const char *resumed = jc_exchange_header(exchange, "Last-Event-ID");
    const char *since = jc_params_text(params, "since");
    double wait_s = 0;

    JC_TRY(read_request(params, &request, &wait_s, err));
    if (accept != NULL && strcasestr(accept, EVENT_STREAM) != NULL) {
        since = resumed != NULL && resumed[0] != '\0' ? resumed : since != NULL ? since : "now";
        JC_TRY(jc_store_read_since(service->store, since, &request.since, err));
        return start_stream(exchange, request, strcmp(since, "now") == 0, reply, err);
    }

    JC_TRY(jc_store_read_since(service->store, since != NULL ? since : "", &request.since, err));
    if (wait_s > 0 && admit_follower(service)) {
        jc_store_await(service->store, request.since, wait_s, jc_exchange_abandoned, exchange);
        service->followers--;
    }
    return jc_changes_page(service->store, &request, reply, err);
}

enum jc_status jc_api_changes(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *params;

    enum jc_status status = jc_exchange_params(exchange, &params, err);
    if (status == JC_OK)
        status = answer(exchange, params, reply, err);
    json_decref(params);
    return status;
}
