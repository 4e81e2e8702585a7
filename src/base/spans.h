/* A set of times, as a bounded list of spans. */
#ifndef JC_BASE_SPANS_H
#define JC_BASE_SPANS_H

#include <stddef.h>
#include <stdint.h>

/* Since 1970, UTC. One of no length marks a moment. */
struct jc_span {
    int64_t from_ms, to_ms;
};

enum { JC_SPANS_MAX = 66 };

/* A zeroed one is empty. */
struct jc_spans {
    size_t count;
    struct jc_span items[JC_SPANS_MAX]; /* Oldest first, and apart. */
};

/* Spans that come within `bridge_ms` of each other join. A moment is kept only while it is the
 * first or the last. Past the limit the shortest span goes, so the set never claims too much. */
void jc_spans_add(struct jc_spans *spans, struct jc_span span, int64_t bridge_ms);

void jc_spans_remove(struct jc_spans *spans, struct jc_span span);

/* What the set lacks, from its first span up to that time. */
struct jc_spans jc_spans_gaps(const struct jc_spans *spans, int64_t until_ms);

/* How far the set reaches from the beginning of time without a break; 0 if it begins later. */
int64_t jc_spans_unbroken_ms(const struct jc_spans *spans);

/* Where its last span ends; 0 if it is empty. */
static inline int64_t jc_spans_end_ms(const struct jc_spans *spans)
{
    return spans->count > 0 ? spans->items[spans->count - 1].to_ms : 0;
}

#endif
