#include "replica/client.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/parse.h"
#include "base/text.h"
#include "wire/export.h"
#include "wire/json.h"
#include "wire/status.h"

enum { CONNECT_WAIT_S = 10, CANCEL_POLL_MS = 50, REDIRECTS_MAX = 5, REPLY_MAX = 64 << 20 };
enum { BUFFER_BYTES = 256 << 10 };
enum { HTTP_OK = 200, HTTP_PARTIAL = 206, HTTP_NOT_MODIFIED = 304, HTTP_NOT_FOUND = 404 };
enum { HTTP_TOO_MANY = 429, HTTP_UNAVAILABLE = 503 };

struct jc_client {
    struct jc_client_options options;
    CURLM *multi; /* Holds the connection, and lets us look for cancellation while we wait. */
    CURL *curl;
    struct jc_phrase whom;
    char cursor[JC_CURSOR_BUFFER];
};

struct transfer {
    struct jc_client *client;
    char *url, *body;
    struct curl_slist *headers;
    JC_ARRAY(char) reply; /* Whatever the receiver does not get. */

    jc_receiver *receive; /* May be NULL. */
    void *context;
    uint64_t offset, received;
    enum jc_status status; /* Of taking what came. */
    struct jc_error *err;
};

bool jc_is_url(const char *text)
{
    return strncasecmp(text, "http://", 7) == 0 || strncasecmp(text, "https://", 8) == 0;
}

struct jc_phrase jc_url_shown(const char *url)
{
    const char *host = strstr(url, "://") != NULL ? strstr(url, "://") + 3 : url;
    const char *at = memrchr(host, '@', strcspn(host, "/"));
    struct jc_phrase shown;

    snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)(host - url), url,
             at != NULL ? at + 1 : host);
    jc_text_defuse(shown.text);
    return shown;
}

enum jc_status jc_client_open(const struct jc_client_options *options, struct jc_client **out,
                              struct jc_error *err)
{
    struct jc_client *client = malloc(sizeof *client);

    *out = NULL;
    if (client == NULL)
        return jc_fail_nomem(err);
    *client = (struct jc_client){*options, .curl = curl_easy_init(), .multi = curl_multi_init()};
    if (client->curl == NULL || client->multi == NULL) {
        jc_client_close(client);
        return jc_fail_nomem(err);
    }
    client->whom = jc_url_shown(options->socket != NULL ? options->socket : options->server);
    *out = client;
    return JC_OK;
}

void jc_client_close(struct jc_client *client)
{
    if (client == NULL)
        return;
    curl_easy_cleanup(client->curl);
    curl_multi_cleanup(client->multi);
    free(client);
}

bool jc_client_is_cancelled(const struct jc_client *client)
{
    return client->options.cancelled != NULL && client->options.cancelled(client->options.context);
}

static long http_status(const struct jc_client *client)
{
    long status = 0;

    curl_easy_getinfo(client->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

struct jc_answer_head jc_client_answer(const struct jc_client *client)
{
    curl_off_t made_s = 0, size = 0, retry_after_s = 0;

    curl_easy_getinfo(client->curl, CURLINFO_FILETIME_T, &made_s);
    curl_easy_getinfo(client->curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
    curl_easy_getinfo(client->curl, CURLINFO_RETRY_AFTER, &retry_after_s);
    return (struct jc_answer_head){
        http_status(client),
        {made_s > 0 && made_s <= UINT32_MAX ? 1000 * made_s : 0, (uint64_t)JC_MAX(size, 0)},
        (double)JC_MAX(retry_after_s, 0),
        client->cursor};
}

static enum jc_status keep(struct transfer *transfer, const char *bytes, size_t size)
{
    if (transfer->reply.count + size > REPLY_MAX)
        return jc_fail(transfer->err, JC_E_IO, "%s sent a reply of over %d bytes",
                       transfer->client->whom.text, REPLY_MAX);
    if (!JC_ARRAY_RESERVE(&transfer->reply, size + 1))
        return jc_fail_nomem(transfer->err);
    memcpy(transfer->reply.items + transfer->reply.count, bytes, size);
    transfer->reply.count += size;
    return JC_OK;
}

static size_t take(const char *bytes, size_t one, size_t size, void *context)
{
    struct transfer *transfer = context;
    const long status = http_status(transfer->client);
    const uint64_t start = status == HTTP_PARTIAL ? transfer->offset : 0;

    if (transfer->receive != NULL && (status == HTTP_OK || status == HTTP_PARTIAL))
        transfer->status = transfer->receive(transfer->context, start + transfer->received, bytes,
                                             size, transfer->err);
    else
        transfer->status = keep(transfer, bytes, size);
    transfer->received += size;
    return transfer->status == JC_OK ? one * size : 0;
}

static size_t take_header(const char *line, size_t one, size_t size, void *context)
{
    static const char NAME[] = JC_CURSOR_HEADER ": ";
    struct jc_client *client = context;

    if (size > strlen(NAME) && strncasecmp(line, NAME, strlen(NAME)) == 0) {
        snprintf(client->cursor, sizeof client->cursor, "%.*s", (int)(size - strlen(NAME)),
                 line + strlen(NAME));
        client->cursor[strcspn(client->cursor, "\r\n")] = '\0';
    }
    return one * size;
}

static void print_escaped(FILE *out, const char *text)
{
    char *escaped = curl_easy_escape(NULL, text, 0);

    fputs(escaped != NULL ? escaped : "", out);
    curl_free(escaped);
}

static bool spell_url(struct transfer *transfer, const struct jc_call *call)
{
    const struct jc_client_options *options = &transfer->client->options;
    const char *base = options->socket != NULL ? "http://localhost" : options->server;
    const char *key, *mark = "?";
    const json_t *value;
    size_t length = strlen(base), size;
    FILE *out = open_memstream(&transfer->url, &size);

    if (out == NULL)
        return false;
    while (length > 0 && base[length - 1] == '/')
        length--;
    fprintf(out, "%.*s%s", (int)length, base, call->path);
    if (call->tail != NULL)
        print_escaped(out, call->tail);
    json_object_foreach ((json_t *)call->params, key, value) {
        fprintf(out, "%s%s=", mark, key);
        print_escaped(out, json_string_value(value));
        mark = "&";
    }
    return fclose(out) == 0;
}

static void allow_only_http(CURL *curl)
{
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
}

static bool set_header(struct transfer *transfer, const char *header)
{
    transfer->headers = curl_slist_append(NULL, header);
    curl_easy_setopt(transfer->client->curl, CURLOPT_HTTPHEADER, transfer->headers);
    return transfer->headers != NULL;
}

static bool set_if_range(struct transfer *transfer, int64_t edition_ms)
{
    const time_t made = edition_ms / 1000;
    char header[64];
    struct tm parts;

    strftime(header, sizeof header, "If-Range: %a, %d %b %Y %T GMT", gmtime_r(&made, &parts));
    return set_header(transfer, header);
}

static bool prepare(struct transfer *transfer, const struct jc_call *call)
{
    const struct jc_client_options *options = &transfer->client->options;
    CURL *curl = transfer->client->curl;
    char range[32];

    if (!spell_url(transfer, call))
        return false;
    snprintf(range, sizeof range, "%" PRIu64 "-", transfer->offset);
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, transfer->url);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L); /* Even ".." could be a name. */
    curl_easy_setopt(curl, CURLOPT_RANGE, transfer->offset > 0 ? range : NULL);
    allow_only_http(curl);
    curl_easy_setopt(curl, CURLOPT_FILETIME, 1L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, transfer->receive != NULL ? (long)BUFFER_BYTES : 0L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, (long)(call->body == NULL));
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)REDIRECTS_MAX);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "jetcone/" JC_VERSION);
    curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH, options->socket);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, options->socket != NULL ? "*" : NULL);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_WAIT_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)JC_MAX(options->slowest_bytes_per_s, 1));
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)options->silence_s);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, transfer->client);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, call->proof != NULL ? "gzip" : NULL);
    transfer->client->cursor[0] = '\0';
    if (transfer->offset > 0 && call->edition_ms != 0)
        return set_if_range(transfer, call->edition_ms);
    if (call->body == NULL)
        return true;

    transfer->body = json_dumps(call->body, JSON_COMPACT);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, transfer->body);
    return transfer->body != NULL && set_header(transfer, "Content-Type: application/json");
}

static CURLcode run(const struct jc_client *client)
{
    int running = 0, queued;

    if (curl_multi_add_handle(client->multi, client->curl) != CURLM_OK)
        return CURLE_OUT_OF_MEMORY;
    while (curl_multi_perform(client->multi, &running) == CURLM_OK && running > 0 &&
           !jc_client_is_cancelled(client))
        curl_multi_poll(client->multi, NULL, 0, CANCEL_POLL_MS, NULL);

    const CURLMsg *ending = curl_multi_info_read(client->multi, &queued);
    const CURLcode result = ending != NULL ? ending->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->multi, client->curl);
    return result;
}

/* A proxy or a static host has refusals of its own. */
static enum jc_status refusal(const struct jc_client *client, const char *proof,
                              const json_t *answer, json_t **details, struct jc_error *err)
{
    const long code = http_status(client);
    enum jc_status status = code == HTTP_TOO_MANY || code == HTTP_UNAVAILABLE ? JC_E_BUSY
                            : code == HTTP_NOT_FOUND                          ? JC_E_NOT_FOUND
                                                                              : JC_E_IO;

    if (!jc_wire_read_error(answer, &status, details, err))
        jc_error_set(err, "%s answered with HTTP status %ld%s", client->whom.text, code,
                     proof != NULL ? ", and not as jetcone does" : "");
    return status;
}

static enum jc_status perform(struct transfer *transfer, const char *proof, json_t **reply,
                              struct jc_error *err)
{
    const struct jc_client *client = transfer->client;
    const CURLcode result = run(client);
    const long code = http_status(client);

    JC_TRY(transfer->status);
    if (result != CURLE_OK)
        return jc_fail(err, JC_E_IO, "ask %s: %s", client->whom.text, curl_easy_strerror(result));
    if (transfer->receive != NULL && (code == HTTP_OK || code == HTTP_PARTIAL))
        return JC_OK;

    json_t *answer;
    JC_TRY(jc_json_parse(transfer->reply.items, transfer->reply.count, JSON_REJECT_DUPLICATES,
                         &answer, NULL, err));
    if (code == HTTP_OK && json_object_get(answer, proof) != NULL) {
        *reply = answer;
        return JC_OK;
    }
    const enum jc_status status = refusal(client, proof, answer, reply, err);
    json_decref(answer);
    return status;
}

static void release(struct transfer *transfer)
{
    curl_slist_free_all(transfer->headers);
    free(transfer->url);
    free(transfer->body);
    free(transfer->reply.items);
}

static enum jc_status transact(struct transfer *transfer, const struct jc_call *call,
                               json_t **reply, struct jc_error *err)
{
    *reply = NULL;
    transfer->err = err;

    const enum jc_status status =
        prepare(transfer, call) ? perform(transfer, call->proof, reply, err) : jc_fail_nomem(err);
    release(transfer);
    return status;
}

enum jc_status jc_client_ask(struct jc_client *client, const struct jc_call *call, json_t **reply,
                             struct jc_error *err)
{
    return transact(&(struct transfer){.client = client}, call, reply, err);
}

enum jc_status jc_client_download(struct jc_client *client, const struct jc_call *call,
                                  uint64_t offset, jc_receiver *receive, void *context,
                                  struct jc_error *err)
{
    struct transfer transfer = {client, .receive = receive, .context = context, .offset = offset};
    json_t *details;

    const enum jc_status status = transact(&transfer, call, &details, err);
    json_decref(details);
    return status;
}

static enum jc_status examine(struct transfer *transfer, struct jc_edition *edition,
                              struct jc_error *err)
{
    const struct jc_client *client = transfer->client;

    if (!prepare(transfer, &(struct jc_call){.path = ""}))
        return jc_fail_nomem(err);
    curl_easy_setopt(client->curl, CURLOPT_NOBODY, 1L);
    if (edition->made_ms != 0) {
        curl_easy_setopt(client->curl, CURLOPT_TIMECONDITION, (long)CURL_TIMECOND_IFMODSINCE);
        curl_easy_setopt(client->curl, CURLOPT_TIMEVALUE_LARGE,
                         (curl_off_t)edition->made_ms / 1000);
    }

    const CURLcode result = run(client);
    const struct jc_answer_head answer = jc_client_answer(client);
    if (result != CURLE_OK)
        return jc_fail(err, JC_E_IO, "ask %s: %s", client->whom.text, curl_easy_strerror(result));
    if (answer.http_status == HTTP_NOT_MODIFIED && edition->made_ms != 0)
        return JC_OK;
    if (answer.http_status != HTTP_OK)
        return refusal(client, NULL, NULL, &(json_t *){NULL}, err);
    if (answer.edition.made_ms == 0)
        return jc_fail(err, JC_E_IO,
                       "%s has no Last-Modified, so it is of no known time; it may be the page of "
                       "an error",
                       client->whom.text);
    *edition = answer.edition;
    return JC_OK;
}

enum jc_status jc_client_examine(struct jc_client *client, struct jc_edition *edition,
                                 struct jc_error *err)
{
    struct transfer transfer = {client, .err = err};
    const enum jc_status status = examine(&transfer, edition, err);

    release(&transfer);
    return status;
}
