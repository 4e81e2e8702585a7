#include "http/traffic.h"

#include <math.h>
#include <stddef.h>

const double JC_PLOT_BOUNDS_S[JC_PLOT_BUCKETS] = {0.003, 0.01, 0.03, 0.1, 0.3,
                                                  1,     3,    10,   30,  INFINITY};

void jc_traffic_response(struct jc_traffic *traffic, unsigned http_status)
{
    traffic->responses[http_status % JC_HTTP_STATUS_END]++;
}

void jc_traffic_plot(struct jc_traffic *traffic, double seconds)
{
    size_t bucket = 0;

    while (seconds > JC_PLOT_BOUNDS_S[bucket])
        bucket++;
    traffic->plots[bucket]++;
    traffic->plots_us += (uint64_t)(seconds * 1e6);
}
