#include "wire/route.h"
#include "base/clock.h"
#include "http/api.h"

static enum jc_status plot(struct jc_exchange *exchange, const json_t *request, json_t **reply,
                           struct jc_error *err)
{
    struct jc_service *service = exchange->service;
    struct jc_plot_limits limits = service->limits;
    struct jc_view *view;

    limits.cancelled = jc_exchange_abandoned;
    limits.context = exchange;
    JC_TRY(jc_turnstile_enter(&service->turnstile, &limits, err));

    /* After the wait, so that the stars are current. */
    enum jc_status status = jc_store_view(service->store, &view, err);
    if (status == JC_OK)
        status = jc_wire_route(view, request, &limits, reply, err);
    jc_view_unpin(view);
    jc_turnstile_leave(&service->turnstile);
    return status;
}

enum jc_status jc_api_route(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *request;

    JC_TRY(jc_exchange_json(exchange, &request, err));
    const double started_s = jc_monotonic_s();
    const enum jc_status status = plot(exchange, request, reply, err);
    jc_traffic_plot(&exchange->service->traffic, jc_monotonic_s() - started_s);
    json_decref(request);
    return status;
}
