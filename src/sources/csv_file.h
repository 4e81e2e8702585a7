/* ED_LRR's stars.csv, a star a row, and other tables of names and positions, as programs write them
 * or a spreadsheet saves them again. */
#ifndef JC_SOURCES_CSV_FILE_H
#define JC_SOURCES_CSV_FILE_H

#include "sources/window.h"

/* Reads to the end of the file, if it has a header. If not, it leaves the window as it was and
 * summary->format NULL. */
JC_MUST_USE enum jc_status jc_csv_file_read(struct jc_window *window, const struct jc_sink *sink,
                                            struct jc_dump_summary *summary, struct jc_error *err);

#endif
