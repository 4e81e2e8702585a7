#include "http/exchange.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "base/text.h"
#include "wire/params.h"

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

enum jc_status jc_exchange_query(const struct jc_exchange *exchange, jc_param_visitor *visit,
                                 void *context, struct jc_error *err)
{
    struct gathering all = {visit, context, JC_OK, err};

    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, gather, &all);
    return all.status;
}

enum jc_status jc_exchange_params(const struct jc_exchange *exchange, json_t **params,
                                  struct jc_error *err)
{
    *params = json_object();
    return *params != NULL ? jc_exchange_query(exchange, set_once, *params, err)
                           : jc_fail_nomem(err);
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
    all.status = jc_exchange_query(exchange, visit, context, err);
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
