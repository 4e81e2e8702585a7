/* Coverage: the times of which a store is known to hold all that was reported. EDDN has no replay,
 * so what the feed did not hear is a gap until a dump or an archive covers it. */
#ifndef JC_BASE_COVERAGE_H
#define JC_BASE_COVERAGE_H

#include <stdbool.h>

#include "base/spans.h"

/* Only galaxy dumps have companions, and the least is over a gigabyte. So no companion is owed for
 * a gap of a minute, or for the few seconds by which a crash widens one. */
enum { JC_BRIEF_GAP_MS = 65000 };

/* A zeroed one covers nothing, and has no gaps. */
struct jc_coverage {
    struct jc_spans systems; /* With their arrival stars. */
    struct jc_spans companions;

    /* Dumps know of more than the feed tells. They cover all up to here; 0 before a whole one. */
    int64_t dumped_ms;
};

/* What a file covers. A whole dump's begins at 0. */
struct jc_cover {
    struct jc_span span;
    bool has_companions;
};

/* Takes in the times in which the feed missed nothing. A second time changes nothing. */
void jc_coverage_hear(struct jc_coverage *coverage, const struct jc_spans *heard);

void jc_coverage_add(struct jc_coverage *coverage, struct jc_cover cover);

/* For a time whose changes were taken back. */
void jc_coverage_remove(struct jc_coverage *coverage, struct jc_span span);

/* For a store with stars from who knows when: all that nothing covers becomes a gap. */
void jc_coverage_doubt(struct jc_coverage *coverage);

/* Whether the spans are in order and apart, as those from outside may not be. */
bool jc_coverage_is_sound(const struct jc_coverage *coverage);

#endif
