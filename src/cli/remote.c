#include "cli/remote.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "wire/json.h"
#include "wire/status.h"

enum {
    CONNECT_WAIT_S = 10,
    LOCAL_WAIT_S = 5,
    REMOTE_WAIT_S = 300,
    REPLY_MAX = 64 << 20,
};

struct call {
    CURL *curl;
    char *url, *body;
    struct curl_slist *headers;
    JC_ARRAY(char) received;
};

static size_t receive(const char *bytes, size_t one, size_t size, void *context)
{
    struct call *call = context;

    if (call->received.count + size > REPLY_MAX || !JC_ARRAY_RESERVE(&call->received, size + 1))
        return 0;
    memcpy(call->received.items + call->received.count, bytes, size);
    call->received.count += size;
    return one * size;
}

static void print_escaped(FILE *out, const char *text)
{
    char *escaped = curl_easy_escape(NULL, text, 0);

    fputs(escaped != NULL ? escaped : "", out);
    curl_free(escaped);
}

static bool spell_url(struct call *call, const struct jc_question *question)
{
    const char *base = question->socket != NULL ? "http://localhost" : question->server;
    const char *key, *mark = "?";
    const json_t *value;
    size_t length = strlen(base), size;
    FILE *out = open_memstream(&call->url, &size);

    if (out == NULL)
        return false;
    while (length > 0 && base[length - 1] == '/')
        length--;
    fprintf(out, "%.*s%s", (int)length, base, question->path);
    if (question->tail != NULL)
        print_escaped(out, question->tail);
    json_object_foreach ((json_t *)question->params, key, value) {
        fprintf(out, "%s%s=", mark, key);
        print_escaped(out, json_string_value(value));
        mark = "&";
    }
    return fclose(out) == 0;
}

static bool prepare(struct call *call, const struct jc_question *question)
{
    const bool local = question->socket != NULL;
    CURL *curl = call->curl = curl_easy_init();

    if (curl == NULL || !spell_url(call, question))
        return false;
    curl_easy_setopt(curl, CURLOPT_URL, call->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "jetcone/" JC_VERSION);
    curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH, question->socket);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, local ? "*" : NULL);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_WAIT_S);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)(local ? LOCAL_WAIT_S : REMOTE_WAIT_S));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, call);
    if (question->body == NULL)
        return true;

    call->body = json_dumps(question->body, JSON_COMPACT);
    call->headers = curl_slist_append(NULL, "Content-Type: application/json");
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call->body);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, call->headers);
    return call->body != NULL && call->headers != NULL;
}

static enum jc_status perform(struct call *call, const char *whom, json_t **reply,
                              struct jc_error *err)
{
    const CURLcode result = curl_easy_perform(call->curl);
    long http_status = 0;

    if (result != CURLE_OK)
        return jc_fail(err, JC_E_IO, "ask %.300s: %s", whom, curl_easy_strerror(result));
    curl_easy_getinfo(call->curl, CURLINFO_RESPONSE_CODE, &http_status);

    json_t *answer = json_loadb(call->received.items, call->received.count, 0, NULL);
    if (http_status == 200 && json_is_object(answer)) {
        *reply = answer;
        return JC_OK;
    }
    /* A proxy in front has refusals of its own. */
    enum jc_status status = http_status == 429 || http_status == 503 ? JC_E_BUSY : JC_E_IO;
    if (!jc_wire_read_error(answer, &status, reply, err))
        jc_error_set(err, "%.300s answered with HTTP status %ld, and not as jetcone does", whom,
                     http_status);
    json_decref(answer);
    return status;
}

enum jc_status jc_ask(const struct jc_question *question, json_t **reply, struct jc_error *err)
{
    const char *whom = question->socket != NULL ? question->socket : question->server;
    struct call call = {0};

    *reply = NULL;
    const enum jc_status status =
        prepare(&call, question) ? perform(&call, whom, reply, err) : jc_fail_nomem(err);
    curl_easy_cleanup(call.curl);
    curl_slist_free_all(call.headers);
    free(call.url);
    free(call.body);
    free(call.received.items);
    return status;
}
