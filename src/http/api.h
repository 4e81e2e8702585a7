/* The endpoints for health, look-ups, routes and compaction. */
#ifndef JC_HTTP_API_H
#define JC_HTTP_API_H

#include "http/exchange.h"

jc_endpoint jc_api_health, jc_api_ready, jc_api_status, jc_api_metrics;
jc_endpoint jc_api_system, jc_api_systems, jc_api_near;
jc_endpoint jc_api_route, jc_api_compact;

#endif
