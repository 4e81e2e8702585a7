/* The half of exchange.h that makes responses. */
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "http/exchange.h"
#include "http/gzip.h"
#include "wire/json.h"

enum { STREAM_BLOCK_BYTES = 32 << 10 };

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

static void describe_coding(struct jc_exchange *exchange)
{
    jc_respond_header(exchange, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (exchange->compresses)
        jc_respond_header(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
}

/* A body, or a part of one. */
struct part {
    char *bytes;
    size_t size;
};

/* The caller frees the packed bytes, on failure too. */
static bool pack(struct jc_gzip *gzip, struct part plain, bool is_last, struct part *packed)
{
    *packed = (struct part){0};

    FILE *out = open_memstream(&packed->bytes, &packed->size);
    if (out == NULL)
        return false;
    const bool written = jc_gzip_write(gzip, plain.bytes, plain.size, is_last, out);
    return fclose(out) == 0 && written;
}

static struct MHD_Response *plain_response(struct part body)
{
    return MHD_create_response_from_buffer(body.size, body.bytes, MHD_RESPMEM_MUST_COPY);
}

static struct MHD_Response *packed_response(struct part body)
{
    struct jc_gzip *gzip = jc_gzip_new();
    struct part packed = {0};
    struct MHD_Response *response =
        gzip != NULL && pack(gzip, body, true, &packed) ? plain_response(packed) : NULL;

    free(packed.bytes);
    free(gzip);
    return response;
}

void jc_respond(struct jc_exchange *exchange, unsigned http_status, const char *content_type,
                const void *bytes, size_t size)
{
    const struct part body = {(char *)bytes, size};
    const bool is_large = size >= JC_COMPRESSED_MIN;

    adopt(exchange, http_status, content_type,
          is_large && exchange->compresses ? packed_response(body) : plain_response(body));
    if (is_large)
        describe_coding(exchange);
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
    struct jc_gzip *gzip; /* May be NULL. */
    enum jc_body_state state;
    struct part part;
    size_t sent;
};

static bool make_part(struct stream *stream)
{
    free(stream->part.bytes);
    stream->part = (struct part){0};
    stream->sent = 0;

    FILE *out = open_memstream(&stream->part.bytes, &stream->part.size);
    if (out == NULL)
        return false;
    stream->state = stream->writer.print(stream->writer.context, out);
    if ((ferror(out) | fclose(out)) != 0 || stream->state == JC_BODY_BROKEN)
        return false;
    if (stream->gzip == NULL)
        return true;

    const struct part plain = stream->part;
    const bool packed = pack(stream->gzip, plain, stream->state == JC_BODY_WHOLE, &stream->part);
    free(plain.bytes);
    return packed;
}

static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t room)
{
    struct stream *stream = context;

    (void)position;
    while (stream->sent == stream->part.size) {
        if (stream->state == JC_BODY_WHOLE)
            return MHD_CONTENT_READER_END_OF_STREAM;
        if (!make_part(stream))
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }

    const size_t size = JC_MIN(room, stream->part.size - stream->sent);
    memcpy(buffer, stream->part.bytes + stream->sent, size);
    stream->sent += size;
    return (ssize_t)size;
}

static void end_stream(void *context)
{
    struct stream *stream = context;

    stream->writer.end(stream->writer.context);
    free(stream->part.bytes);
    free(stream->gzip);
    free(stream);
}

static struct MHD_Response *streamed_response(struct jc_body_writer writer, bool compresses)
{
    struct stream *stream = malloc(sizeof *stream);
    struct MHD_Response *response = NULL;

    if (stream == NULL) {
        writer.end(writer.context);
        return NULL;
    }
    *stream = (struct stream){writer, compresses ? jc_gzip_new() : NULL, .state = JC_BODY_MORE};
    if (!compresses || stream->gzip != NULL)
        response = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                     read_stream, stream, end_stream);
    if (response == NULL)
        end_stream(stream);
    return response;
}

void jc_respond_stream(struct jc_exchange *exchange, const char *content_type,
                       struct jc_body_writer writer)
{
    adopt(exchange, MHD_HTTP_OK, content_type, streamed_response(writer, false));
}

void jc_respond_in_parts(struct jc_exchange *exchange, const char *content_type,
                         struct jc_body_writer writer)
{
    adopt(exchange, MHD_HTTP_OK, content_type, streamed_response(writer, exchange->compresses));
    describe_coding(exchange);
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
