#include "model/limits.h"

#include <sched.h>

#include "base/macros.h"

struct jc_plot_limits jc_default_limits(void)
{
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;

    return (struct jc_plot_limits){.time_s = 15,
                                   .memory_bytes = 256 << 20,
                                   .threads = (unsigned)JC_MIN(cores, JC_PLOT_THREADS_MAX)};
}
