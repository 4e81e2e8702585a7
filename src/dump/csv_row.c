#include "dump/csv_row.h"

#include <string.h>

enum jc_status jc_csv_row_init(struct jc_csv_row *row, struct jc_error *err)
{
    (void)csv_init(&row->parser, 0); /* It fails only for NULL. */

    /* The first byte makes the parser allocate all that it will ever need. */
    csv_set_blk_size(&row->parser, 2 * (size_t)JC_CSV_ROW_MAX);
    return csv_parse(&row->parser, " ", 1, NULL, NULL, NULL) == 1 ? JC_OK : jc_fail_nomem(err);
}

void jc_csv_row_release(struct jc_csv_row *row)
{
    csv_free(&row->parser);
}

/* A cell's NUL takes the room of the delimiter or line end that followed it. */
static void take_cell(void *cell, size_t length, void *context)
{
    struct jc_csv_row *row = context;
    const uint32_t start = row->starts[row->count];

    *(char *)mempcpy(row->text + start, cell, length) = '\0';
    row->starts[++row->count] = start + (uint32_t)length + 1;
    if (length > 0)
        row->width = row->count;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((struct jc_csv_row *)context)->has_ended = true;
}

static bool parse(struct jc_csv_row *row, const char *text, size_t length)
{
    return csv_parse(&row->parser, text, length, take_cell, end_row, row) == length;
}

const char *jc_csv_next_line(const char *at, const char *end)
{
    while (at < end) {
        at += strcspn(at, "\r\n");
        if (at < end && *at++ != '\0')
            return at + (at[-1] == '\r' && *at == '\n');
    }
    return end;
}

/* The parser tells no offsets, so it is given a line at a time until it has a row. */
static enum jc_csv_fault parse_lines(struct jc_csv_row *row, const char *at, const char *end)
{
    while (!row->has_ended && at + row->length < end) {
        const char *line = at + row->length;
        const size_t length = (size_t)(jc_csv_next_line(line, end) - line);

        row->length += length;
        row->lines++;
        row->has_line_end = line[length - 1] == '\n' || line[length - 1] == '\r';
        if (row->length > JC_CSV_ROW_MAX)
            return row->lines == 1 ? JC_CSV_LONG_LINE : JC_CSV_OPEN_QUOTE;
        if (!parse(row, line, length) || (!row->has_line_end && !parse(row, "\n", 1)))
            return JC_CSV_STRAY_QUOTE;
    }
    if (!row->has_ended)
        return JC_CSV_OPEN_QUOTE;
    return memchr(at, '\0', row->length) != NULL ? JC_CSV_HAS_NUL : JC_CSV_SOUND;
}

void jc_csv_row_read(struct jc_csv_row *row, struct jc_csv_dialect dialect, const char *at,
                     const char *end)
{
    (void)csv_fini(&row->parser, NULL, NULL, NULL); /* Drops what a fault left. */
    (void)csv_set_opts(&row->parser, CSV_REPALL_NL | (dialect.is_strict ? CSV_STRICT : 0));
    csv_set_delim(&row->parser, (unsigned char)dialect.delimiter);

    row->length = row->lines = row->count = row->width = row->starts[0] = 0;
    row->has_ended = row->has_line_end = false;
    row->fault = parse_lines(row, at, end);
}
