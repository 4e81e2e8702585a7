/* The events of a player's journal, and of the NavRoute.json beside it. */
#ifndef JC_SOURCES_JOURNAL_H
#define JC_SOURCES_JOURNAL_H

#include "sources/sink.h"

/* What earlier events mean for later ones. Zero it for each file. */
struct jc_journal {
    bool is_other_galaxy;
};

/* Reads the event that starts the text, which is padded as jc_scanner_init() asks. */
JC_MUST_USE enum jc_status jc_journal_read(struct jc_journal *journal, const char *text,
                                           const struct jc_sink *sink, uint64_t line,
                                           struct jc_error *err);

#endif
