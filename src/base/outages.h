/* When the feed was not heard. EDDN has no replay, so only a dump can make up for those times. */
#ifndef JC_BASE_OUTAGES_H
#define JC_BASE_OUTAGES_H

#include <stddef.h>
#include <stdint.h>

/* Since 1970, UTC. */
struct jc_span {
    int64_t from_ms, to_ms;
};

enum { JC_GAPS_MAX = 64, JC_HEARING_SPANS = 16 };

/* It is stored as it stands. A zeroed one has heard nothing yet. */
struct jc_outages {
    int64_t known_ms; /* The time up to which all is either heard or in a gap. */
    uint64_t count;
    struct jc_span gaps[JC_GAPS_MAX]; /* Oldest first. When there are more, neighbours join. */
};

/* The latest times in which nothing was missed, oldest first. */
struct jc_hearing {
    size_t count;
    struct jc_span spans[JC_HEARING_SPANS];
};

/* Forgetting the oldest span, as this may, can only widen a gap. */
void jc_hearing_resume(struct jc_hearing *hearing, int64_t at_ms);

/* What lies between the spans becomes gaps. Taking in a span a second time changes nothing. */
void jc_outages_hear(struct jc_outages *outages, const struct jc_hearing *hearing);

/* A dump's span takes away the gaps that begin within it, as far as it reaches. */
void jc_outages_cover(struct jc_outages *outages, struct jc_span dump);

#endif
