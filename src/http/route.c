#include "wire/route.h"
#include "base/clock.h"
#include "http/api.h"

struct order {
    const struct jc_service *service;
    bool for_pilot;
    const json_t *request;
};

/* The view is taken after the wait, so that the stars are current. */
static enum jc_status plot(void *context, const struct jc_plot_limits *limits, json_t **reply,
                           struct jc_error *err)
{
    const struct order *order = context;
    struct jc_view *view;

    JC_TRY(jc_service_view(order->service, order->for_pilot, &view, err));
    const enum jc_status status = jc_wire_route(view, order->request, limits, reply, err);
    jc_view_unpin(view);
    return status;
}

enum jc_status jc_service_route(struct jc_service *service, bool for_pilot, const json_t *request,
                                bool (*cancelled)(void *context), void *context, json_t **reply,
                                struct jc_error *err)
{
    const double started_s = jc_monotonic_s();
    const struct jc_turn turn = {plot, &(struct order){service, for_pilot, request}};
    struct jc_plot_limits limits = jc_service_limits(service);

    limits.cancelled = cancelled;
    limits.context = context;
    const enum jc_status status = jc_plot_queue_run(&service->plots, turn, &limits, reply, err);
    if (status != JC_E_BUSY)
        jc_traffic_plot(&service->traffic, jc_monotonic_s() - started_s);
    return status;
}

enum jc_status jc_api_route(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *request;

    JC_TRY(jc_exchange_json(exchange, &request, err));
    const enum jc_status status = jc_service_route(exchange->service, exchange->is_pilots, request,
                                                   jc_exchange_abandoned, exchange, reply, err);
    json_decref(request);
    return status;
}
