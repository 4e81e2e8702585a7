/* What the caller allows a plot. */
#ifndef JC_MODEL_LIMITS_H
#define JC_MODEL_LIMITS_H

#include <stdbool.h>
#include <stddef.h>

enum { JC_PLOT_THREADS_MAX = 256 };

struct jc_plot_limits {
    double time_s;
    size_t memory_bytes;
    unsigned threads;

    /* May be NULL. The calling thread asks it every few milliseconds. */
    bool (*cancelled)(void *context);
    void *context;

    /* May be NULL. Each of the plot's threads calls it as often, and may be put to sleep there. */
    void (*give_way)(void *scheduler);
    void *scheduler;

    bool portable; /* Use no vector instructions. The route is the same. */
};

struct jc_plot_limits jc_default_limits(void);

#endif
