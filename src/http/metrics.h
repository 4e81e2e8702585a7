/* /metrics, for Prometheus. */
#ifndef JC_HTTP_METRICS_H
#define JC_HTTP_METRICS_H

#include "http/exchange.h"

jc_endpoint jc_api_metrics;

#endif
