/* The events of a player's journal, and of the NavRoute.json beside it. */
#ifndef JC_EVENTS_JOURNAL_H
#define JC_EVENTS_JOURNAL_H

#include <jansson.h>

#include "events/sink.h"

/* All journals count as one program. */
extern const struct jc_source JC_JOURNAL_SOURCE;

/* What earlier events mean for later ones. Zero it for each file. */
struct jc_journal {
    bool is_other_galaxy;
};

/* Reads the event that starts the text, which is padded as jc_scanner_init() asks. */
JC_MUST_USE enum jc_status jc_journal_read(struct jc_journal *journal, const char *text,
                                           const struct jc_sink *sink, uint64_t line,
                                           struct jc_error *err);

/* The first event at or after `at`, or NULL. It passes over a byte order mark, blanks, and the
 * NULs that a crash leaves. */
const char *jc_journal_event_at(const char *at, const char *end);

static inline const char *jc_journal_event_after(const char *event, const char *end)
{
    return jc_journal_event_at(event + strcspn(event, "\n"), end);
}

#endif
