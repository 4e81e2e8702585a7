/* Sorted batches, kept as runs in a nameless file, and their stable merge. */
#ifndef JC_BASE_SPILL_H
#define JC_BASE_SPILL_H

#include "base/batch.h"
#include "base/status.h"

enum { JC_SPILL_RUNS_MAX = 8192, JC_SPILL_RECORD_MAX = 512 };

struct jc_spill;

/* The folder is borrowed. The tie break may be NULL. */
JC_MUST_USE enum jc_status jc_spill_open(const char *dir, jc_tie_break *tie_break,
                                         struct jc_spill **out, struct jc_error *err);

/* Accepts NULL. */
void jc_spill_close(struct jc_spill *spill);

/* Sorts a batch that is not empty, writes it as a run, and empties it. No record is over
 * JC_SPILL_RECORD_MAX bytes. */
JC_MUST_USE enum jc_status jc_spill_write(struct jc_spill *spill, struct jc_batch *batch,
                                          struct jc_error *err);

/* Replaces the batch's records with the next `most` in order, or all that are left. Nothing may be
 * written after the first call. */
JC_MUST_USE enum jc_status jc_spill_read(struct jc_spill *spill, struct jc_batch *batch,
                                         size_t most, struct jc_error *err);

#endif
