#include "http/exchange.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/parse.h"
#include "base/text.h"
#include "wire/json.h"
#include "wire/params.h"

enum { STREAM_BLOCK_BYTES = 32 << 10 };

const char *jc_exchange_header(const struct jc_exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

struct gathering {
    jc_param_visitor *visit;
    void *context;
    enum jc_status status;
    struct jc_error *err;
};

static enum MHD_Result gather(void *context, enum MHD_ValueKind kind, const char *name,
                              size_t name_length, const char *text, size_t length)
{
    struct gathering *all = context;

    (void)kind;
    if (text == NULL)
        text = "";
    if (strlen(name) != name_length || strlen(text) != length)
        all->status = jc_fail(all->err, JC_E_REQUEST, "%.100s: leave out the %%00", name);
    else if (name_length > 0)
        all->status = all->visit(all->context, name, text, all->err);
    return all->status == JC_OK ? MHD_YES : MHD_NO;
}

static enum jc_status set_once(void *params, const char *name, const char *text,
                               struct jc_error *err)
{
    if (json_object_get(params, name) != NULL)
        return jc_fail(err, JC_E_REQUEST, "%.100s: give it only once", name);
    return jc_params_set(params, name, text, err);
}

enum jc_status jc_exchange_params(const struct jc_exchange *exchange, json_t **params,
                                  struct jc_error *err)
{
    struct gathering all = {set_once, json_object(), JC_OK, err};

    *params = all.context;
    if (all.context == NULL)
        return jc_fail_nomem(err);
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, gather, &all);
    return all.status;
}

enum jc_status jc_exchange_form(const struct jc_exchange *exchange, jc_param_visitor *visit,
                                void *context, struct jc_error *err)
{
    struct gathering all = {visit, context, JC_OK, err};
    char *body =
        strndup(exchange->body.count > 0 ? exchange->body.items : "", exchange->body.count);

    if (body == NULL)
        return jc_fail_nomem(err);
    for (char *plus = body; (plus = strchr(plus, '+')) != NULL;)
        *plus = ' ';
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, gather, &all);
    for (char *rest = body, *text; all.status == JC_OK && (text = strsep(&rest, "&")) != NULL;) {
        char *name = strsep(&text, "=");

        if (text != NULL)
            gather(&all, MHD_POSTDATA_KIND, name, MHD_http_unescape(name), text,
                   MHD_http_unescape(text));
    }
    free(body);
    return all.status;
}

enum jc_status jc_exchange_json(const struct jc_exchange *exchange, json_t **json,
                                struct jc_error *err)
{
    const char *text = exchange->body.items;
    const size_t size = exchange->body.count;
    json_error_t fault;

    *json = NULL;
    if (size == 0)
        return jc_fail(err, JC_E_REQUEST, "the body is empty; send a JSON object");

    const size_t skipped = jc_text_bom_length(text, size);
    JC_TRY(
        jc_json_parse(text + skipped, size - skipped, JSON_REJECT_DUPLICATES, json, &fault, err));
    if (*json == NULL)
        return jc_fail(err, JC_E_REQUEST, "the body is not JSON: line %d, column %d: %s",
                       fault.line, fault.column, fault.text);
    return JC_OK;
}

/* A local client that only shuts its sending side still wants the reply. Over TCP that cannot be
 * told from hanging up, and proxies take it for that too. */
bool jc_exchange_abandoned(void *context)
{
    const struct jc_exchange *exchange = context;
    struct pollfd peer = {
        .fd = MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                  ->connect_fd,
        .events = exchange->local ? 0 : POLLRDHUP,
    };

    return exchange->service->stopping || poll(&peer, 1, 0) > 0;
}

static void adopt(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                  struct MHD_Response *response)
{
    if (exchange->response != NULL)
        MHD_destroy_response(exchange->response);
    exchange->response = response;
    exchange->http_status = http_status;
    jc_respond_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    jc_respond_header(exchange, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
}

void jc_respond(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                const void *bytes, size_t size)
{
    adopt(exchange, http_status, content_type,
          MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY));
}

void jc_respond_json(struct jc_exchange *exchange, unsigned http_status, const json_t *json)
{
    char *text = json_dumps(json, JC_JSON_OUTPUT);

    if (text == NULL)
        return;
    const size_t length = strlen(text);
    text[length] = '\n';
    jc_respond(exchange, http_status, "application/json", text, length + 1);
    free(text);
}

struct stream {
    struct jc_body_writer writer;
    char *part;
    size_t size, sent;
    bool ended;
};

static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t room)
{
    struct stream *stream = context;

    (void)position;
    while (stream->sent == stream->size) {
        if (stream->ended)
            return MHD_CONTENT_READER_END_OF_STREAM;
        free(stream->part);
        *stream = (struct stream){.writer = stream->writer};

        FILE *out = open_memstream(&stream->part, &stream->size);
        if (out == NULL)
            return MHD_CONTENT_READER_END_WITH_ERROR;
        stream->ended = !stream->writer.print(stream->writer.context, out);
        if ((ferror(out) | fclose(out)) != 0)
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }

    const size_t size = JC_MIN(room, stream->size - stream->sent);
    memcpy(buffer, stream->part + stream->sent, size);
    stream->sent += size;
    return (ssize_t)size;
}

static void end_stream(void *context)
{
    struct stream *stream = context;

    stream->writer.end(stream->writer.context);
    free(stream->part);
    free(stream);
}

void jc_respond_stream(struct jc_exchange *exchange, const char *content_type,
                       struct jc_body_writer writer)
{
    struct stream *stream = malloc(sizeof *stream);
    struct MHD_Response *response = NULL;

    if (stream != NULL) {
        *stream = (struct stream){.writer = writer};
        response = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                     read_stream, stream, end_stream);
    }
    if (response == NULL) {
        writer.end(writer.context);
        free(stream);
    }
    adopt(exchange, MHD_HTTP_OK, content_type, response);
}

void jc_respond_file(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                     int fd, uint64_t offset, uint64_t size)
{
    struct MHD_Response *response = MHD_create_response_from_fd_at_offset64(size, fd, offset);

    if (response == NULL)
        close(fd);
    adopt(exchange, http_status, content_type, response);
}

void jc_respond_header(struct jc_exchange *exchange, const char *name, const char *value)
{
    if (exchange->response != NULL)
        MHD_add_response_header(exchange->response, name, value);
}

void jc_respond_retry(struct jc_exchange *exchange, enum jc_status status)
{
    if (status == JC_E_BUSY || status == JC_E_SEEDING)
        jc_respond_header(exchange, "Retry-After", status == JC_E_BUSY ? "1" : "60");
}
