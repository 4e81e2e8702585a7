/* One row of CSV. Where its cells and the row itself end is for libcsv to say. */
#ifndef JC_DUMP_CSV_ROW_H
#define JC_DUMP_CSV_ROW_H

#include <csv.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/status.h"

enum { JC_CSV_ROW_MAX = 64 << 10 /* Bytes. */ };

struct jc_csv_dialect {
    char delimiter;
    bool is_strict; /* A quote within a cell that is not quoted is then a fault. */
};

enum jc_csv_fault {
    JC_CSV_SOUND,
    JC_CSV_STRAY_QUOTE,
    JC_CSV_OPEN_QUOTE, /* It is still open at the end of the text, or at the limit. */
    JC_CSV_LONG_LINE,
    JC_CSV_HAS_NUL,
};

struct jc_csv_row {
    enum jc_csv_fault fault; /* Cells that came before a fault are kept. */
    size_t length, lines;    /* Of the text that it takes up. */
    bool has_line_end;
    size_t count; /* Of cells. */
    size_t width; /* The same, up to the last that is not empty. */

    struct csv_parser parser;
    bool has_ended;
    uint32_t starts[JC_CSV_ROW_MAX + 2];
    char text[JC_CSV_ROW_MAX + 1];
};

/* Release the row even after a failure. */
JC_MUST_USE enum jc_status jc_csv_row_init(struct jc_csv_row *row, struct jc_error *err);
void jc_csv_row_release(struct jc_csv_row *row);

/* Reads the row that starts the text. There is a NUL at `end`, or after it. */
void jc_csv_row_read(struct jc_csv_row *row, struct jc_csv_dialect dialect, const char *at,
                     const char *end);

/* It is empty beyond the row's end, and lasts until the next read. */
static inline const char *jc_csv_cell(const struct jc_csv_row *row, size_t position)
{
    return position < row->count ? row->text + row->starts[position] : "";
}

/* Past the next LF, CRLF or CR, or else `end`. */
const char *jc_csv_next_line(const char *at, const char *end);

#endif
