/* One line on a terminal that shows progress, rate and time left. Elsewhere it shows nothing. */
#ifndef JC_CLI_METER_H
#define JC_CLI_METER_H

#include <stdint.h>

/* A zeroed one is ready. */
struct jc_meter {
    const char *stage; /* Compared by address. */
    double started_s, drawn_s;
};

/* These fit struct jc_progress. The total is 0 when unknown. */
void jc_meter_items(void *meter, const char *stage, uint64_t done, uint64_t total);
void jc_meter_bytes(void *meter, const char *stage, uint64_t done, uint64_t total);

/* Wipes the line, so that something else can be printed. */
void jc_meter_clear(struct jc_meter *meter);

#endif
