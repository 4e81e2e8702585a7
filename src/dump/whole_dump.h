/* Telling a whole dump that was imported by hand, and its time, from its records alone. Stamps say
 * nothing of where a partial dump's window begins, but a whole one has no such window. */
#ifndef JC_DUMP_WHOLE_DUMP_H
#define JC_DUMP_WHOLE_DUMP_H

#include "base/coverage.h"
#include "dump/dump.h"

/* How many of a file's systems last changed on each day since 1970. */
struct jc_days_tally {
    uint32_t systems[UINT16_MAX + 1];
};

/* False unless the file is known to be whole. It then covers all up to the start of its last day.
 */
bool jc_whole_dump_cover(const struct jc_dump_summary *summary, const struct jc_days_tally *days,
                         uint16_t today, struct jc_cover *cover);

#endif
