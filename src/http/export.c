#include "http/export.h"

#include <stdlib.h>

#include "base/log.h"
#include "http/api.h"
#include "wire/export.h"
#include "wire/regions.h"

struct download {
    struct jc_service *service;
    struct jc_view *view;
    struct jc_buckets buckets;
    struct jc_exporter *exporter;
};

static enum jc_body_state print_chunk(void *context, FILE *out)
{
    const struct download *download = context;
    struct jc_error err;
    bool more;

    if (download->service->stopping)
        return JC_BODY_BROKEN;
    if (jc_exporter_write(download->exporter, out, &more, &err) == JC_OK)
        return more ? JC_BODY_MORE : JC_BODY_WHOLE;
    jc_log(JC_LOG_ERROR, "%s", err.text);
    return JC_BODY_BROKEN;
}

static void end_download(void *context)
{
    struct download *download = context;

    jc_exporter_close(download->exporter);
    jc_view_unpin(download->view);
    download->service->exports--;
    free(download);
}

/* The view is never the pilot's: private stars are in no export. */
static enum jc_status begin_download(struct download *download,
                                     const struct jc_export_options *options, struct jc_error *err)
{
    if (++download->service->exports > JC_EXPORTS_MAX)
        return jc_fail(err, JC_E_BUSY, "%d exports are running already; try again", JC_EXPORTS_MAX);
    JC_TRY(jc_store_view(download->service->store, &download->view, err));
    JC_TRY(jc_view_check_seeded(download->view, "there is no export yet", err));
    return jc_exporter_open(download->view, options, &download->exporter, err);
}

static enum jc_status answer(struct jc_exchange *exchange, const json_t *params,
                             const struct jc_buckets *buckets, struct jc_error *err)
{
    struct jc_export_options options;
    char cursor[JC_CURSOR_BUFFER];
    const char *media_type;

    JC_TRY(jc_wire_export_options(params, &options, &media_type, err));
    struct download *download = malloc(sizeof *download);
    if (download == NULL)
        return jc_fail_nomem(err);
    *download = (struct download){.service = exchange->service};
    if (buckets != NULL) {
        download->buckets = *buckets;
        options.buckets = &download->buckets;
    }

    const enum jc_status status = begin_download(download, &options, err);
    if (status != JC_OK) {
        end_download(download);
        return status;
    }
    jc_cursor_spell(jc_view_cursor(download->view), cursor);
    jc_respond_in_parts(exchange, media_type,
                        (struct jc_body_writer){print_chunk, end_download, download});
    jc_respond_header(exchange, JC_CURSOR_HEADER, cursor);
    jc_respond_header(exchange, "X-Accel-Buffering", "no");
    return JC_OK;
}

/* `buckets` is NULL for all. */
static enum jc_status start_export(struct jc_exchange *exchange, const struct jc_buckets *buckets,
                                   struct jc_error *err)
{
    json_t *params;

    if (exchange->is_http_1_0)
        return jc_fail(err, JC_E_REQUEST,
                       "in HTTP/1.0 an export that broke off would look whole: use HTTP/1.1, and "
                       "in nginx set proxy_http_version 1.1");

    enum jc_status status = jc_exchange_params(exchange, &params, err);
    if (status == JC_OK)
        status = answer(exchange, params, buckets, err);
    json_decref(params);
    return status;
}

enum jc_status jc_api_export(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    (void)reply;
    return start_export(exchange, NULL, err);
}

enum jc_status jc_api_export_buckets(struct jc_exchange *exchange, json_t **reply,
                                     struct jc_error *err)
{
    struct jc_buckets buckets;
    json_t *body;

    (void)reply;
    JC_TRY(jc_exchange_json(exchange, &body, err));

    const enum jc_status status = jc_wire_export_buckets(body, &buckets, err);
    json_decref(body);
    return status == JC_OK ? start_export(exchange, &buckets, err) : status;
}

/* Of the stars that an export has, so never of the pilot's. */
static enum jc_status describe(struct jc_exchange *exchange, jc_wire_lookup *lookup, json_t **reply,
                               struct jc_error *err)
{
    struct jc_view *view = NULL;
    json_t *params;

    enum jc_status status = jc_exchange_params(exchange, &params, err);
    if (status == JC_OK)
        status = jc_store_view(exchange->service->store, &view, err);
    if (status == JC_OK)
        status =
            jc_api_look_up(exchange, (struct jc_asking){lookup, view, params, true}, reply, err);
    jc_view_unpin(view);
    json_decref(params);
    return status;
}

enum jc_status jc_api_regions(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return describe(exchange, jc_wire_regions, reply, err);
}

enum jc_status jc_api_digests(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return describe(exchange, jc_wire_digests, reply, err);
}
