#include "base/coverage.h"

#include "base/clock.h"
#include "base/macros.h"

/* Far past any real clock, and far from overflow. */
static const int64_t LATEST_MS = INT64_C(1) << 47;

void jc_coverage_hear(struct jc_coverage *coverage, const struct jc_spans *heard)
{
    for (size_t i = 0; i < heard->count; i++) {
        jc_spans_add(&coverage->systems, heard->items[i], 0);
        jc_spans_add(&coverage->companions, heard->items[i], JC_BRIEF_GAP_MS);
    }
}

/* A seed without companions owes none from before it. Nor does its first day: any seed is that old
 * when a server starts on it. Only later times count as an outage. */
static void begin_companions(struct jc_spans *companions, int64_t seed_ms)
{
    const int64_t at_ms = seed_ms + JC_MS_PER_DAY;

    if (at_ms < (companions->count > 0 ? companions->items[0].from_ms : jc_wall_ms()))
        jc_spans_add(companions, (struct jc_span){at_ms, at_ms}, JC_BRIEF_GAP_MS);
}

void jc_coverage_add(struct jc_coverage *coverage, struct jc_cover cover)
{
    jc_spans_add(&coverage->systems, cover.span, 0);
    if (cover.has_companions)
        jc_spans_add(&coverage->companions, cover.span, JC_BRIEF_GAP_MS);
    else if (cover.span.from_ms == 0)
        begin_companions(&coverage->companions, cover.span.to_ms);
    if (cover.span.from_ms <= coverage->dumped_ms)
        coverage->dumped_ms = JC_MAX(coverage->dumped_ms, cover.span.to_ms);
}

/* Each set keeps its beginning, or the time that it has lost would be no gap. */
static void remove_from(struct jc_spans *spans, struct jc_span span)
{
    const struct jc_span beginning = {spans->items[0].from_ms, spans->items[0].from_ms};

    if (spans->count == 0)
        return;
    jc_spans_remove(spans, span);
    jc_spans_add(spans, beginning, 0);
}

void jc_coverage_remove(struct jc_coverage *coverage, struct jc_span span)
{
    remove_from(&coverage->systems, span);
    remove_from(&coverage->companions, span);
    coverage->dumped_ms = JC_MIN(coverage->dumped_ms, span.from_ms);
}

void jc_coverage_doubt(struct jc_coverage *coverage)
{
    jc_spans_add(&coverage->systems, (struct jc_span){0, 0}, 0);
}

static bool are_sound(const struct jc_spans *spans)
{
    int64_t after_ms = -1;

    if (spans->count > JC_SPANS_MAX)
        return false;
    for (const struct jc_span *span = spans->items; span < spans->items + spans->count; span++) {
        if (span->from_ms <= after_ms || span->to_ms < span->from_ms)
            return false;
        after_ms = span->to_ms;
    }
    return after_ms <= LATEST_MS;
}

bool jc_coverage_is_sound(const struct jc_coverage *coverage)
{
    return are_sound(&coverage->systems) && are_sound(&coverage->companions) &&
           coverage->dumped_ms >= 0 &&
           coverage->dumped_ms <= jc_spans_unbroken_ms(&coverage->systems);
}
