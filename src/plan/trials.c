#include "plan/trials.h"

#include "base/clock.h"

bool jc_trials_are_over(struct jc_trials *trials)
{
    const struct jc_plot_limits *given = trials->given;

    trials->cut_short = trials->cut_short || jc_monotonic_s() >= trials->deadline_s ||
                        (given->cancelled != NULL && given->cancelled(given->context));
    return trials->cut_short;
}

static bool are_over(void *trials)
{
    return jc_trials_are_over(trials);
}

/* A late trial is cancelled rather than given less time, which could change its route. */
void jc_trials_start(struct jc_trials *trials, const struct jc_plot_limits *limits, double start_s)
{
    *trials = (struct jc_trials){*limits, .given = limits, .deadline_s = start_s + limits->time_s};
    trials->limits.cancelled = are_over;
    trials->limits.context = trials;
}
