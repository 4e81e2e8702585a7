/* The endpoints for health, look-ups, routes and compaction. */
#ifndef JC_HTTP_API_H
#define JC_HTTP_API_H

#include "http/exchange.h"
#include "wire/lookup.h"

jc_endpoint jc_api_health, jc_api_ready, jc_api_status, jc_api_metrics;
jc_endpoint jc_api_system, jc_api_systems, jc_api_near;
jc_endpoint jc_api_route, jc_api_compact;

/* Answers with that look-up, from the query string and the current stars. */
JC_MUST_USE enum jc_status jc_api_look_up(struct jc_exchange *exchange, jc_wire_lookup *lookup,
                                          json_t **reply, struct jc_error *err);

#endif
