/* What the server counts of its own work. */
#ifndef JC_HTTP_TRAFFIC_H
#define JC_HTTP_TRAFFIC_H

#include <stdatomic.h>
#include <stdint.h>

enum { JC_HTTP_STATUS_END = 600, JC_PLOT_BUCKETS = 10 };

/* The longest plot that each bucket counts. */
extern const double JC_PLOT_BOUNDS_S[JC_PLOT_BUCKETS];

/* A zeroed one has counted nothing. Any thread may count. */
struct jc_traffic {
    _Atomic uint64_t responses[JC_HTTP_STATUS_END];
    _Atomic uint64_t plots[JC_PLOT_BUCKETS], plots_us;
};

void jc_traffic_response(struct jc_traffic *traffic, unsigned http_status);
void jc_traffic_plot(struct jc_traffic *traffic, double seconds);

#endif
