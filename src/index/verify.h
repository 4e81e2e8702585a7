/* Reads all of a generation, and checks what opening and reading take on trust: each file against
 * its name, the order of every table, and the other tables against the systems. */
#ifndef JC_INDEX_VERIFY_H
#define JC_INDEX_VERIFY_H

#include "base/progress.h"
#include "index/generation.h"

/* Fails with JC_E_CORRUPT at the first fault, and names its file. The progress may be NULL. */
JC_MUST_USE enum jc_status jc_generation_verify(const struct jc_generation *generation,
                                                const char *dir, const struct jc_progress *progress,
                                                struct jc_error *err);

#endif
