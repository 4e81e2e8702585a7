/* The endpoints for health, look-ups, routes and compaction. */
#ifndef JC_HTTP_API_H
#define JC_HTTP_API_H

#include "http/exchange.h"
#include "wire/lookup.h"

jc_endpoint jc_api_health, jc_api_ready, jc_api_status;
jc_endpoint jc_api_system, jc_api_systems, jc_api_near, jc_api_locate, jc_api_density;
jc_endpoint jc_api_many_systems, jc_api_route, jc_api_fuel, jc_api_flight, jc_api_compact;

struct jc_asking {
    jc_wire_lookup *lookup;
    const struct jc_view *view;
    const json_t *question;
    bool is_large; /* It costs time or memory as a plot does, so it waits its turn among them. */
};

JC_MUST_USE enum jc_status jc_api_look_up(struct jc_exchange *exchange, struct jc_asking asking,
                                          json_t **reply, struct jc_error *err);

#endif
