/* A file of JSON records: in an array or one after another, a record a line or pretty-printed. */
#ifndef JC_DUMP_JSON_FILE_H
#define JC_DUMP_JSON_FILE_H

#include "dump/summary.h"
#include "events/sink.h"
#include "input/window.h"

/* A file is given up as unrecognised when this many records at its start are of no format. */
enum { JC_STRANGE_RECORDS_MAX = 1000 };

/* Reads to the end of the file. An unrecognised one leaves summary->format NULL. */
JC_MUST_USE enum jc_status jc_json_file_read(struct jc_window *window, bool is_journal,
                                             const struct jc_sink *sink,
                                             struct jc_dump_summary *summary, struct jc_error *err);

#endif
