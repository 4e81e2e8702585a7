/* A stable sort of more records than fit in memory. A second thread spills each full batch while
 * the next fills, and later merges each batch back while the one before is read. */
#ifndef JC_BASE_SORTER_H
#define JC_BASE_SORTER_H

#include "base/spill.h"

/* A sorter holds about three times this. */
enum { JC_SORTER_BATCH_BYTES = 48 << 20 };

struct jc_sorter;

/* It spills into the borrowed `dir`, or never if that is NULL. The tie break may be NULL. */
JC_MUST_USE enum jc_status jc_sorter_open(const char *dir, size_t batch_bytes,
                                          jc_tie_break *tie_break, struct jc_sorter **out,
                                          struct jc_error *err);

JC_MUST_USE enum jc_status jc_sorter_add(struct jc_sorter *sorter, uint64_t key, const void *bytes,
                                         size_t size, struct jc_error *err);

uint64_t jc_sorter_count(const struct jc_sorter *sorter);

/* Yields the records in order, each valid until the next call, and then one whose bytes are NULL.
 * Nothing may be added after the first call. */
JC_MUST_USE enum jc_status jc_sorter_next(struct jc_sorter *sorter, struct jc_keyed_record *record,
                                          struct jc_error *err);

/* Makes it as new, and keeps its memory. */
void jc_sorter_clear(struct jc_sorter *sorter);

/* Accepts NULL. */
void jc_sorter_close(struct jc_sorter *sorter);

#endif
