#include "base/spans.h"

#include <assert.h>
#include <string.h>

#include "base/macros.h"

static int64_t length_ms(struct jc_span span)
{
    return span.to_ms - span.from_ms;
}

/* The first and the last say where the set begins and ends, so they stay. Returns the new count. */
static size_t thin_out(struct jc_span *items, size_t count)
{
    while (count > 2) {
        size_t shortest = 1;

        for (size_t i = 2; i < count - 1; i++)
            if (length_ms(items[i]) < length_ms(items[shortest]))
                shortest = i;
        if (count <= JC_SPANS_MAX && length_ms(items[shortest]) > 0)
            break;
        memmove(items + shortest, items + shortest + 1, (--count - shortest) * sizeof *items);
    }
    return count;
}

void jc_spans_add(struct jc_spans *spans, struct jc_span span, int64_t bridge_ms)
{
    const struct jc_span *old = spans->items, *end = old + spans->count;
    struct jc_span items[JC_SPANS_MAX + 1];
    size_t count = 0;

    assert(span.from_ms <= span.to_ms);
    for (; old < end && old->to_ms + bridge_ms < span.from_ms; old++)
        items[count++] = *old;
    for (; old < end && old->from_ms <= span.to_ms + bridge_ms; old++)
        span = (struct jc_span){JC_MIN(span.from_ms, old->from_ms), JC_MAX(span.to_ms, old->to_ms)};
    items[count++] = span;
    for (; old < end; old++)
        items[count++] = *old;

    spans->count = thin_out(items, count);
    memcpy(spans->items, items, spans->count * sizeof *items);
}

void jc_spans_remove(struct jc_spans *spans, struct jc_span span)
{
    const struct jc_spans old = *spans;

    spans->count = 0;
    for (const struct jc_span *item = old.items; item < old.items + old.count; item++) {
        if (item->from_ms < span.from_ms)
            jc_spans_add(spans, (struct jc_span){item->from_ms, JC_MIN(item->to_ms, span.from_ms)},
                         0);
        if (item->to_ms > span.to_ms)
            jc_spans_add(spans, (struct jc_span){JC_MAX(item->from_ms, span.to_ms), item->to_ms},
                         0);
    }
}

struct jc_spans jc_spans_gaps(const struct jc_spans *spans, int64_t until_ms)
{
    struct jc_spans gaps = {0};

    for (size_t i = 0; i < spans->count && spans->items[i].to_ms < until_ms; i++) {
        const int64_t next_ms = i + 1 < spans->count ? spans->items[i + 1].from_ms : until_ms;

        if (i == 0 || length_ms(spans->items[i]) > 0) /* A moment does not part a gap. */
            gaps.items[gaps.count++].from_ms = spans->items[i].to_ms;
        gaps.items[gaps.count - 1].to_ms = JC_MIN(next_ms, until_ms);
    }
    return gaps;
}

int64_t jc_spans_unbroken_ms(const struct jc_spans *spans)
{
    return spans->count > 0 && spans->items[0].from_ms == 0 ? spans->items[0].to_ms : 0;
}
