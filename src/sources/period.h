/* The time of which a dump tells, going by the dates of its systems. */
#ifndef JC_SOURCES_PERIOD_H
#define JC_SOURCES_PERIOD_H

#include <string.h>

#include "base/outages.h"

enum { JC_PERIOD_STAMP = sizeof "2021-09-13T10:50:16" - 1 };

/* A zeroed one is empty. */
struct jc_period {
    struct jc_span span; /* From the start of the oldest day to the newest second, or to now. */
    char oldest[JC_PERIOD_STAMP], newest[JC_PERIOD_STAMP];
};

void jc_period_widen(struct jc_period *period, const char *stamp, size_t length);

/* A dump spells all its stamps alike, so comparing their text spares parsing nearly all. */
static inline void jc_period_add(struct jc_period *period, const char *stamp, size_t length)
{
    if (length >= JC_PERIOD_STAMP && (memcmp(stamp, period->newest, JC_PERIOD_STAMP) > 0 ||
                                      memcmp(stamp, period->oldest, JC_PERIOD_STAMP) < 0))
        jc_period_widen(period, stamp, length);
}

#endif
