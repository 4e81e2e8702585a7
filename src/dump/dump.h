/* Reads any of the files that users bring. Format and compression are told from the content. */
#ifndef JC_DUMP_DUMP_H
#define JC_DUMP_DUMP_H

#include "base/progress.h"
#include "dump/summary.h"
#include "events/sink.h"
#include "input/window.h"

/* The path "-" is standard input. Messages call the file `name`, unless that is NULL. A bad record
 * goes to sink->reject. The progress, which may be NULL, is told in bytes of the file as stored,
 * with a total of 0 when that is unknown.
 * A file that is empty, truncated, damaged, unrecognised or over a limit fails with JC_E_INPUT,
 * perhaps after many reports: the caller must then discard them. Only a file that is named as a
 * journal may be empty. */
JC_MUST_USE enum jc_status jc_dump_read(const char *path, const char *name,
                                        const struct jc_sink *sink,
                                        const struct jc_progress *progress,
                                        struct jc_dump_summary *summary, struct jc_error *err);

/* Fails with JC_E_INPUT and advice if the file starts as a workbook, UTF-16 or the like does. */
JC_MUST_USE enum jc_status jc_dump_check_text(const struct jc_window *window, struct jc_error *err);

#endif
