#include "http/turnstile.h"

#include "base/clock.h"

#define CANCEL_POLL_S 0.05

void jc_turnstile_init(struct jc_turnstile *turnstile)
{
    sem_init(&turnstile->places, 0, JC_PLOTS_RUNNING_MAX);
    atomic_init(&turnstile->waiting, 0);
}

void jc_turnstile_release(struct jc_turnstile *turnstile)
{
    sem_destroy(&turnstile->places);
}

static bool await_place(struct jc_turnstile *turnstile, const struct jc_plot_limits *limits)
{
    const double deadline_s = jc_monotonic_s() + JC_PLOT_WAIT_S;

    do {
        const struct timespec wake = jc_deadline_in(CANCEL_POLL_S);

        if (sem_clockwait(&turnstile->places, CLOCK_MONOTONIC, &wake) == 0)
            return true;
    } while (jc_monotonic_s() < deadline_s &&
             (limits->cancelled == NULL || !limits->cancelled(limits->context)));
    return false;
}

enum jc_status jc_turnstile_enter(struct jc_turnstile *turnstile,
                                  const struct jc_plot_limits *limits, struct jc_error *err)
{
    const bool entered =
        turnstile->waiting++ < JC_PLOTS_WAITING_MAX && await_place(turnstile, limits);

    turnstile->waiting--;
    return entered ? JC_OK
                   : jc_fail(err, JC_E_BUSY, "too many routes are being plotted; try again");
}

void jc_turnstile_leave(struct jc_turnstile *turnstile)
{
    sem_post(&turnstile->places);
}
