/* One request, as an endpoint sees it. Each connection has a thread, so an endpoint may wait.
 * libmicrohttpd is behind this file and server.h. */
#ifndef JC_HTTP_EXCHANGE_H
#define JC_HTTP_EXCHANGE_H

#include <jansson.h>
#include <stdio.h>

#include "base/array.h"
#include "http/service.h"

enum { JC_BODY_MAX = 1 << 20, JC_COMPRESSED_MIN = 4 << 10 };

struct jc_exchange {
    struct jc_service *service;
    bool local;       /* It came over the Unix socket. */
    bool is_pilots;   /* It may see the private stars. See privacy.h. */
    bool is_http_1_0; /* Such a client cannot tell a stream's end from its breaking. */
    bool compresses;  /* The client takes gzip. An endpoint clears it to send exact bytes. */

    struct jc_web_origin allowed_origin; /* Empty unless that is who asks. See cors.h. */

    const char *method; /* HEAD counts as GET. */
    const char *tail;   /* What the * of the endpoint's path matched. */
    JC_ARRAY(char) body;

    /* The rest is private. */
    struct MHD_Connection *connection;
    struct MHD_Response *response;
    unsigned http_status;
};

/* An endpoint either sets *reply as the functions of wire/ do, or responds by itself. */
typedef enum jc_status jc_endpoint(struct jc_exchange *exchange, json_t **reply,
                                   struct jc_error *err);

/* NULL if the request has none of that name. */
const char *jc_exchange_header(const struct jc_exchange *exchange, const char *name);

/* The query string, for wire/params.h. The caller frees *params, also on failure. */
JC_MUST_USE enum jc_status jc_exchange_params(const struct jc_exchange *exchange, json_t **params,
                                              struct jc_error *err);

/* Shows `visit` each parameter of the query string. */
typedef enum jc_status jc_param_visitor(void *context, const char *name, const char *text,
                                        struct jc_error *err);
JC_MUST_USE enum jc_status jc_exchange_query(const struct jc_exchange *exchange,
                                             jc_param_visitor *visit, void *context,
                                             struct jc_error *err);

/* The same, and then each of the body as a form. */
JC_MUST_USE enum jc_status jc_exchange_form(const struct jc_exchange *exchange,
                                            jc_param_visitor *visit, void *context,
                                            struct jc_error *err);

/* The body, parsed. The caller frees it. */
JC_MUST_USE enum jc_status jc_exchange_json(const struct jc_exchange *exchange, json_t **json,
                                            struct jc_error *err);

/* Whether the client has hung up or the server is stopping. It fits jc_plot_limits.cancelled. */
bool jc_exchange_abandoned(void *exchange);

/* Each replaces any earlier response, and copies what it is given. When memory is short there is
 * no response, and the connection is closed. */
void jc_respond(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                const void *bytes, size_t size);
void jc_respond_json(struct jc_exchange *exchange, unsigned http_status, const json_t *json);

/* What comes after a part. A broken body is cut off, so that the client knows. */
enum jc_body_state { JC_BODY_MORE, JC_BODY_WHOLE, JC_BODY_BROKEN };

/* A body that is made while it is sent. `print` writes the next part, for which it may wait. `end`
 * is always called, perhaps after the exchange is gone. */
struct jc_body_writer {
    enum jc_body_state (*print)(void *context, FILE *out);
    void (*end)(void *context);
    void *context;
};

/* Each part goes out at once. */
void jc_respond_stream(struct jc_exchange *exchange, const char *content_type,
                       struct jc_body_writer writer);

/* The same for a body that is only too large to hold, whose parts may wait to be compressed. */
void jc_respond_in_parts(struct jc_exchange *exchange, const char *content_type,
                         struct jc_body_writer writer);

/* Takes over the file, and sends `size` bytes of it from that offset. */
void jc_respond_file(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                     int fd, uint64_t offset, uint64_t size);

/* Adds to the response. */
void jc_respond_header(struct jc_exchange *exchange, const char *name, const char *value);

/* Adds Retry-After, if that refusal will pass. */
void jc_respond_retry(struct jc_exchange *exchange, enum jc_status status);

#endif
