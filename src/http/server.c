#include "http/server.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "http/connections.h"
#include "http/cors.h"
#include "http/gzip.h"
#include "http/privacy.h"
#include "http/router.h"

/* A body over the limit is read up to here and discarded, because a client that is cut off while
 * sending never sees the refusal. */
enum { DISCARDED_MAX = 16 * JC_BODY_MAX };

/* The library keeps a request's line, headers and parameters in this much. It answers 414 or 431 to
 * too many bytes, but only hangs up at too many parameters, so there is room for a form's 1,000. */
enum { CONNECTION_BYTES = 128 << 10 };

struct jc_server {
    struct jc_service *service;
    bool local;
    struct MHD_Daemon *daemon;
    struct jc_connections connections;
};

struct request {
    struct jc_exchange exchange;
    size_t received;
};

static enum MHD_Result send_response(struct jc_exchange *exchange)
{
    if (exchange->response == NULL)
        return MHD_NO;
    jc_cors_describe(exchange);
    jc_traffic_response(&exchange->service->traffic, exchange->http_status);
    return MHD_queue_response(exchange->connection, exchange->http_status, exchange->response);
}

static enum MHD_Result refuse_size(struct jc_exchange *exchange)
{
    struct jc_error err;

    jc_error_set(&err, "the body is over the limit of %d bytes", JC_BODY_MAX);
    jc_router_refuse(exchange, JC_E_TOO_LARGE, &err, NULL);
    return send_response(exchange);
}

/* Whether the headers alone show that the body should not be waited for. */
static bool is_hopeless(const struct jc_exchange *exchange)
{
    const char *declared = jc_exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const bool asks_first = jc_exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) != NULL;
    uint64_t size;

    return declared != NULL && jc_text_to_u64(declared, &size) &&
           size > (asks_first ? JC_BODY_MAX : DISCARDED_MAX);
}

static bool take_body(struct request *request, const char *bytes, size_t size)
{
    struct jc_exchange *exchange = &request->exchange;

    request->received += size;
    if (request->received > JC_BODY_MAX)
        return request->received <= DISCARDED_MAX;
    if (!JC_ARRAY_RESERVE(&exchange->body, size))
        return false;
    memcpy(exchange->body.items + exchange->body.count, bytes, size);
    exchange->body.count += size;
    return true;
}

static void greet_or_part(void *context, struct MHD_Connection *connection, void **slot,
                          enum MHD_ConnectionNotificationCode event)
{
    struct jc_server *server = context;

    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *slot = jc_connections_admit(
            &server->connections,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        jc_connections_move(&server->connections, *slot, JC_PHASE_VACANT);
}

static void enter_phase(struct jc_server *server, struct MHD_Connection *connection,
                        enum jc_phase phase)
{
    jc_connections_move(
        &server->connections,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context,
        phase);
}

static void begin_exchange(struct jc_exchange *exchange, const struct jc_server *server,
                           struct MHD_Connection *connection, const char *version)
{
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;

    *exchange = (struct jc_exchange){.service = server->service,
                                     .local = server->local,
                                     .is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0,
                                     .connection = connection};
    exchange->compresses =
        jc_gzip_is_accepted(jc_exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING));
    exchange->is_pilots = jc_comes_from_pilot(exchange, peer);
}

/* Called for the headers, for each piece of the body, and once more at its end. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state)
{
    struct jc_server *server = context;
    struct request *request = *state;

    if (request == NULL) {
        *state = request = calloc(1, sizeof *request);
        if (request == NULL)
            return MHD_NO;
        begin_exchange(&request->exchange, server, connection, version);
        jc_cors_admit(&request->exchange, path);
        return is_hopeless(&request->exchange) ? refuse_size(&request->exchange) : MHD_YES;
    }
    if (*piece_size > 0) {
        const bool taken = take_body(request, piece, *piece_size);

        *piece_size = 0;
        return taken ? MHD_YES : MHD_NO;
    }
    if (request->received > JC_BODY_MAX)
        return refuse_size(&request->exchange);
    enter_phase(server, connection, JC_PHASE_ANSWERING);
    if (!jc_cors_answer_preflight(&request->exchange, method))
        jc_router_answer(&request->exchange, method, path);
    enter_phase(server, connection, JC_PHASE_READING);
    return send_response(&request->exchange);
}

static void finish(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode how)
{
    struct request *request = *state;

    (void)how;
    enter_phase(context, connection, JC_PHASE_ASKING);
    if (request == NULL)
        return;
    if (request->exchange.response != NULL)
        MHD_destroy_response(request->exchange.response);
    free(request->exchange.body.items);
    free(request);
    *state = NULL;
}

enum jc_status jc_server_start(struct jc_service *service, int listener, bool local,
                               struct jc_server **out, struct jc_error *err)
{
    struct jc_server *server = malloc(sizeof *server);

    *out = NULL;
    if (server == NULL) {
        close(listener);
        return jc_fail_nomem(err);
    }
    server->service = service;
    server->local = local;
    jc_connections_init(&server->connections);
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        0, NULL, NULL, handle, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_COMPLETED, finish, server,
        MHD_OPTION_NOTIFY_CONNECTION, greet_or_part, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)JC_CONNECTION_SLOTS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, service->idle_s,
        MHD_OPTION_END);
    /* clang-format on */
    if (server->daemon == NULL) {
        jc_connections_release(&server->connections);
        free(server);
        return jc_fail_errno(err, "start", "the HTTP server");
    }
    *out = server;
    return JC_OK;
}

void jc_server_stop(struct jc_server *server)
{
    if (server == NULL)
        return;
    MHD_stop_daemon(server->daemon);
    jc_connections_release(&server->connections);
    free(server);
}
