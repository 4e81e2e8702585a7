#include "wire/route.h"
#include "base/clock.h"
#include "http/api.h"

enum jc_status jc_service_route(struct jc_service *service, const json_t *request,
                                bool (*cancelled)(void *context), void *context, json_t **reply,
                                struct jc_error *err)
{
    const double started_s = jc_monotonic_s();
    struct jc_plot_limits limits = service->limits;
    struct jc_view *view;

    limits.cancelled = cancelled;
    limits.context = context;
    JC_TRY(jc_turnstile_enter(&service->turnstile, &limits, err));

    /* After the wait, so that the stars are current. */
    enum jc_status status = jc_store_view(service->store, &view, err);
    if (status == JC_OK)
        status = jc_wire_route(view, request, &limits, reply, err);
    jc_view_unpin(view);
    jc_turnstile_leave(&service->turnstile);
    jc_traffic_plot(&service->traffic, jc_monotonic_s() - started_s);
    return status;
}

enum jc_status jc_api_route(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *request;

    JC_TRY(jc_exchange_json(exchange, &request, err));
    const enum jc_status status =
        jc_service_route(exchange->service, request, jc_exchange_abandoned, exchange, reply, err);
    json_decref(request);
    return status;
}
