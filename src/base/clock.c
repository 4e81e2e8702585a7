#include "base/clock.h"

double jc_monotonic_s(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t jc_wall_s(void)
{
    return time(NULL);
}

int64_t jc_wall_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

uint16_t jc_today(void)
{
    return (uint16_t)(jc_wall_s() / JC_SECONDS_PER_DAY);
}

struct jc_utc jc_utc(int64_t at_ms)
{
    const time_t seconds = at_ms / 1000;
    struct tm parts = {0};
    struct jc_utc utc;

    gmtime_r(&seconds, &parts);
    strftime(utc.text, sizeof utc.text, "%FT%TZ", &parts);
    return utc;
}

struct timespec jc_deadline_in(double seconds)
{
    const double then = jc_monotonic_s() + seconds;
    const time_t whole = (time_t)then;

    return (struct timespec){whole, (long)((then - (double)whole) * 1e9)};
}
