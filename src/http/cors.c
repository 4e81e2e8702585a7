#include "http/cors.h"

#include <string.h>

#include "wire/export.h"

enum { NO_CONTENT = 204 };

static bool is_for_operators(const char *path)
{
    return strcmp(path, "/metrics") == 0 || strcmp(path, "/v1/compact") == 0 ||
           strncmp(path, "/v1/snapshot/", strlen("/v1/snapshot/")) == 0;
}

/* The server's own page names its origin too, when it posts. */
static bool is_own(const struct jc_exchange *exchange, const char *origin)
{
    const char *host = jc_exchange_header(exchange, "Host"), *slashes = strstr(origin, "://");

    return host != NULL && slashes != NULL && strcasecmp(slashes + strlen("://"), host) == 0;
}

void jc_cors_admit(struct jc_exchange *exchange, const char *path)
{
    const char *origin = jc_exchange_header(exchange, "Origin");

    if (origin == NULL || exchange->local || is_own(exchange, origin) || is_for_operators(path))
        return;
    exchange->allowed_origin = jc_service_allowed_origin(exchange->service, origin);
    if (exchange->allowed_origin.text[0] != '\0')
        exchange->is_pilots = false;
}

bool jc_cors_answer_preflight(struct jc_exchange *exchange, const char *method)
{
    if (exchange->allowed_origin.text[0] == '\0' || strcmp(method, "OPTIONS") != 0)
        return false;
    jc_respond(exchange, NO_CONTENT, "text/plain", "", 0);
    jc_respond_header(exchange, "Access-Control-Allow-Methods", "GET, POST");
    jc_respond_header(exchange, "Access-Control-Allow-Headers", "Content-Type, Last-Event-ID, *");
    jc_respond_header(exchange, "Access-Control-Allow-Private-Network", "true");
    jc_respond_header(exchange, "Access-Control-Max-Age", "600");
    return true;
}

void jc_cors_describe(struct jc_exchange *exchange)
{
    if (exchange->service->allows_origins)
        jc_respond_header(exchange, "Vary", "Origin");
    if (exchange->allowed_origin.text[0] == '\0')
        return;
    jc_respond_header(exchange, "Access-Control-Allow-Origin", exchange->allowed_origin.text);
    jc_respond_header(exchange, "Access-Control-Expose-Headers", "Retry-After, " JC_CURSOR_HEADER);
}
