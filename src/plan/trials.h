/* The plots that a refusal's advice is made of. They share what is left of the request's time. */
#ifndef JC_PLAN_TRIALS_H
#define JC_PLAN_TRIALS_H

#include "model/limits.h"

/* It points into itself, so it is not to be copied. */
struct jc_trials {
    struct jc_plot_limits limits; /* For each of them. */
    bool cut_short;               /* The time is up, or the caller has cancelled. */

    const struct jc_plot_limits *given;
    double deadline_s;
};

/* The limits are borrowed, and their time has been running since `start_s`. */
void jc_trials_start(struct jc_trials *trials, const struct jc_plot_limits *limits, double start_s);

/* Once true, always true. */
bool jc_trials_are_over(struct jc_trials *trials);

#endif
