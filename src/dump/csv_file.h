/* ED_LRR's stars.csv, a star a row, and other tables of names and positions, as programs write them
 * or a spreadsheet saves them again. */
#ifndef JC_DUMP_CSV_FILE_H
#define JC_DUMP_CSV_FILE_H

#include "dump/summary.h"
#include "events/sink.h"
#include "input/window.h"

/* Reads to the end of the file, if it has a header. If not, it leaves the window as it was and
 * summary->format NULL. */
JC_MUST_USE enum jc_status jc_csv_file_read(struct jc_window *window, const struct jc_sink *sink,
                                            struct jc_dump_summary *summary, struct jc_error *err);

#endif
