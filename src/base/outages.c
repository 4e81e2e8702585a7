#include "base/outages.h"

#include <stdbool.h>
#include <string.h>

#include "base/macros.h"

void jc_hearing_resume(struct jc_hearing *hearing, int64_t at_ms)
{
    if (hearing->count == JC_HEARING_SPANS)
        memmove(hearing->spans, hearing->spans + 1, --hearing->count * sizeof *hearing->spans);
    hearing->spans[hearing->count++] = (struct jc_span){at_ms, at_ms};
}

static void join_nearest(struct jc_outages *outages)
{
    struct jc_span *gaps = outages->gaps;
    size_t best = 1;

    for (size_t i = 2; i < outages->count; i++)
        if (gaps[i].from_ms - gaps[i - 1].to_ms < gaps[best].from_ms - gaps[best - 1].to_ms)
            best = i;
    gaps[best - 1].to_ms = gaps[best].to_ms;
    memmove(gaps + best, gaps + best + 1, (--outages->count - best) * sizeof *gaps);
}

static void add_gap(struct jc_outages *outages, struct jc_span gap)
{
    if (outages->count > 0 && outages->gaps[outages->count - 1].to_ms >= gap.from_ms) {
        outages->gaps[outages->count - 1].to_ms = gap.to_ms;
        return;
    }
    if (outages->count == JC_GAPS_MAX)
        join_nearest(outages);
    outages->gaps[outages->count++] = gap;
}

void jc_outages_hear(struct jc_outages *outages, const struct jc_hearing *hearing)
{
    for (const struct jc_span *span = hearing->spans; span < hearing->spans + hearing->count;
         span++) {
        if (outages->known_ms != 0 && span->from_ms > outages->known_ms)
            add_gap(outages, (struct jc_span){outages->known_ms, span->from_ms});
        outages->known_ms = JC_MAX(outages->known_ms, span->to_ms);
    }
}

static bool holds(struct jc_span span, int64_t at_ms)
{
    return at_ms >= span.from_ms && at_ms <= span.to_ms;
}

void jc_outages_cover(struct jc_outages *outages, struct jc_span dump)
{
    size_t kept = 0;

    for (size_t i = 0; i < outages->count; i++) {
        struct jc_span gap = outages->gaps[i];

        if (holds(dump, gap.from_ms))
            gap.from_ms = dump.to_ms;
        if (gap.from_ms < gap.to_ms)
            outages->gaps[kept++] = gap;
    }
    outages->count = kept;
    if (outages->known_ms != 0 && holds(dump, outages->known_ms))
        outages->known_ms = dump.to_ms;
}
