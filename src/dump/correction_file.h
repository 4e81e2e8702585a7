/* A file of corrections, as JSON lines. */
#ifndef JC_DUMP_CORRECTION_FILE_H
#define JC_DUMP_CORRECTION_FILE_H

#include "base/array.h"
#include "base/status.h"
#include "galaxy/system.h"

enum { JC_CORRECTIONS_MAX = 100000, JC_CORRECTION_LINE_MAX = 64 << 10 };

typedef JC_ARRAY(struct jc_system) jc_corrections;

/* The path "-" is standard input. Any bad line is JC_E_INPUT. The caller frees the items, on
 * failure too. */
JC_MUST_USE enum jc_status jc_correction_file_read(const char *path, jc_corrections *corrections,
                                                   struct jc_error *err);

#endif
