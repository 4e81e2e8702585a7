#include "http/router.h"

#include <string.h>

#include "base/log.h"
#include "http/api.h"
#include "http/changes.h"
#include "http/edsm.h"
#include "http/export.h"
#include "http/metrics.h"
#include "http/openapi.h"
#include "http/snapshot.h"
#include "http/spansh.h"
#include "http/web.h"
#include "store/changes.h"
#include "wire/json.h"

enum { METHOD_NOT_ALLOWED = 405, INTERNAL_ERROR = 500, UNAVAILABLE = 503 };

/* A path that ends in * matches all that begin so, and a row with no method matches any. The first
 * row that matches answers. */
static const struct endpoint {
    const char *method, *path;
    jc_endpoint *answer;
} ENDPOINTS[] = {
    {"GET", "/healthz", jc_api_health},
    {"GET", "/readyz", jc_api_ready},
    {"GET", "/openapi.json", jc_api_openapi},
    {"GET", "/v1/status", jc_api_status},
    {"GET", "/v1/systems", jc_api_systems},
    {"POST", "/v1/systems", jc_api_many_systems},
    {"GET", "/v1/systems/*", jc_api_system},
    {"GET", "/v1/near", jc_api_near},
    {"POST", "/v1/fuel", jc_api_fuel},
    {"POST", "/v1/flight", jc_api_flight},
    {"GET", "/v1/locate", jc_api_locate},
    {"POST", "/v1/compact", jc_api_compact},
    {"GET", "/v1/export", jc_api_export},
    {"POST", "/v1/export", jc_api_export_buckets},
    {"GET", "/v1/export/regions", jc_api_regions},
    {"GET", "/v1/export/digests", jc_api_digests},
    {"GET", "/v1/changes", jc_api_changes},
    {"GET", "/v1/snapshot/*", jc_api_snapshot},
    {"GET", "/metrics", jc_api_metrics},
    {"POST", "/v1/route", jc_api_route},
    {"GET", "/v1/density", jc_api_density},
    {"GET", "/v1/presets", jc_web_presets},
    {"GET", "/v1/here", jc_web_here},
    {"POST", "/v1/read/*", jc_web_read},
    {"GET", "/", jc_web_file},
    {"GET", "/web/*", jc_web_file},
    {NULL, "/api/*", jc_api_spansh},
    {"GET", "/api-v1/*", jc_api_edsm},
    {"POST", "/api-v1/*", jc_api_edsm},
};

void jc_router_refuse(struct jc_exchange *exchange, enum jc_status status,
                      const struct jc_error *err, json_t *details)
{
    const unsigned http_status = jc_status_info(status)->http_status;
    json_t *error = jc_wire_error(status, err, details);

    jc_respond_json(exchange, http_status, error);
    json_decref(error);
    jc_respond_retry(exchange, status);
    if (http_status >= INTERNAL_ERROR && http_status != UNAVAILABLE)
        jc_log(JC_LOG_ERROR, "%s", err->text);
}

/* What follows the pattern in the path, or NULL if it does not match. */
static const char *tail_after(const char *pattern, const char *path)
{
    const size_t fixed = strcspn(pattern, "*");

    if (strncmp(pattern, path, fixed) != 0 || (pattern[fixed] == '\0' && path[fixed] != '\0'))
        return NULL;
    return path + fixed;
}

/* A replica that has nothing yet would call every system unknown. Being busy instead sends a proxy
 * to the next one. */
static enum jc_status check_restored(const struct endpoint *endpoint,
                                     const struct jc_service *service, struct jc_error *err)
{
    const enum jc_replica_state state = service->replica;
    const bool asks_for_stars =
        tail_after("/v1/*", endpoint->path) != NULL || tail_after("/api*", endpoint->path) != NULL;
    struct jc_head head;

    if (state == JC_REPLICA_NONE || state == JC_REPLICA_FOLLOWING || !asks_for_stars ||
        endpoint->answer == jc_api_status)
        return JC_OK;
    JC_TRY(jc_store_head(service->store, &head, err));
    if (head.generation == 0 && head.latest == 0)
        return jc_fail(err, JC_E_BUSY, "this replica has yet to get its primary's snapshot");
    return JC_OK;
}

static void call(const struct endpoint *endpoint, struct jc_exchange *exchange)
{
    json_t *reply = NULL;
    struct jc_error err;

    enum jc_status status = check_restored(endpoint, exchange->service, &err);
    if (status == JC_OK)
        status = endpoint->answer(exchange, &reply, &err);
    if (status != JC_OK) {
        jc_router_refuse(exchange, status, &err, reply);
    } else if (reply != NULL) {
        jc_respond_json(exchange, jc_status_info(JC_OK)->http_status, reply);
        json_decref(reply);
    }
}

static void add_method(char *list, size_t room, const char *method)
{
    const size_t length = strlen(list);

    if (strstr(list, method) == NULL)
        snprintf(list + length, room - length, "%s%s", length > 0 ? ", " : "", method);
}

void jc_router_answer(struct jc_exchange *exchange, const char *method, const char *path)
{
    char allowed[sizeof "GET, POST, PUT, DELETE"] = "";
    struct jc_error err;

    if (strcmp(method, "HEAD") == 0)
        method = "GET"; /* The library leaves the body out. */
    exchange->method = method;
    for (size_t i = 0; i < JC_COUNT(ENDPOINTS); i++) {
        exchange->tail = tail_after(ENDPOINTS[i].path, path);
        if (exchange->tail == NULL)
            continue;
        if (ENDPOINTS[i].method == NULL || strcmp(method, ENDPOINTS[i].method) == 0) {
            call(&ENDPOINTS[i], exchange);
            return;
        }
        add_method(allowed, sizeof allowed, ENDPOINTS[i].method);
    }

    if (allowed[0] == '\0') {
        jc_error_set(&err, "there is nothing at %.200s", path);
        jc_router_refuse(exchange, JC_E_NOT_FOUND, &err, NULL);
    } else {
        jc_error_set(&err, "use %s for %.200s", allowed, path);
        jc_router_refuse(exchange, JC_E_REQUEST, &err, NULL);
        jc_respond_header(exchange, "Allow", allowed);
        exchange->http_status = METHOD_NOT_ALLOWED;
    }
}
