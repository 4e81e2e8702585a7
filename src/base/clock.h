/* The two clocks, and days. */
#ifndef JC_BASE_CLOCK_H
#define JC_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

enum { JC_SECONDS_PER_DAY = 86400, JC_MS_PER_DAY = 1000 * JC_SECONDS_PER_DAY };

/* For intervals and deadlines: it never jumps. */
double jc_monotonic_s(void);

/* Seconds since 1970, UTC. */
int64_t jc_wall_s(void);
int64_t jc_wall_ms(void);

/* Days since 1970, UTC. */
uint16_t jc_today(void);

/* Such as "2026-09-13T10:50:16Z", to pass straight to printf(). */
struct jc_utc {
    char text[32];
};

struct jc_utc jc_utc(int64_t at_ms);

/* A deadline for the pthread calls that take CLOCK_MONOTONIC. */
struct timespec jc_deadline_in(double seconds);

#endif
