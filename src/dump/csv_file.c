#include "dump/csv_file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "dump/csv_number.h"
#include "dump/csv_star.h"

enum {
    LOOKAHEAD_BYTES = JC_CSV_ROW_MAX, /* The window holds more, so it holds the whole row too. */
    REGULAR_ROWS = 100,               /* So many full rows, and no short one, are a program's. */
};

struct reader {
    struct jc_window *window;
    const struct jc_sink *sink;
    struct jc_dump_summary *summary;
    struct jc_csv_header header;
    struct jc_mark_evidence evidence;
    char decimal_mark; /* 0 until a number needs one. */
    uint16_t today;
    bool has_short_rows, warned_of_class;

    struct jc_csv_row row; /* The one that starts the window. */
    struct jc_csv_row ahead;
};

static bool has_position(const struct jc_csv_header *header, const struct jc_csv_row *row)
{
    for (enum jc_column axis = JC_COLUMN_X; axis <= JC_COLUMN_Z; axis++) {
        const char *cell = jc_csv_cell(row, header->position[axis]);

        if (isnan(jc_csv_number(cell, '.')) && isnan(jc_csv_number(cell, ',')))
            return false;
    }
    return true;
}

/* A stray quote runs on to the next quote, and may so hide whole rows in one cell. An export is
 * parsed strictly instead, since its names may hold anything. */
static bool hides_rows(struct reader *reader)
{
    const struct jc_csv_dialect strict = {reader->header.dialect.delimiter, .is_strict = true};
    const char *at = reader->window->at, *end = at + reader->row.length;

    if (reader->row.lines == 1 || reader->header.dialect.is_strict)
        return false;
    while ((at = jc_csv_next_line(at, end)) < end) {
        jc_csv_row_read(&reader->ahead, strict, at, jc_csv_next_line(at, end));
        if (has_position(&reader->header, &reader->ahead))
            return true;
    }
    return false;
}

/* People leave out both the empty last cells and the last line end. Programs do neither. */
static bool is_cut_short(const struct reader *reader)
{
    const struct jc_csv_header *header = &reader->header;
    const struct jc_csv_row *row = &reader->row;

    if (row->has_line_end || row->fault == JC_CSV_LONG_LINE)
        return false;
    if (row->fault == JC_CSV_OPEN_QUOTE)
        return row->lines == 1;
    if (row->fault != JC_CSV_SOUND || row->width == 0 || row->count >= header->width)
        return false;
    return row->count < header->least_width ||
           (!reader->has_short_rows &&
            (header->kind != JC_CSV_PLAIN || reader->summary->records >= REGULAR_ROWS));
}

static enum jc_status check_row_end(struct reader *reader, struct jc_error *err)
{
    const struct jc_window *window = reader->window;
    const enum jc_csv_fault fault = reader->row.fault;

    if (is_cut_short(reader))
        return jc_fail(err, JC_E_INPUT, "%s is truncated: it ends inside the row at line %" PRIu64,
                       window->name, window->line);
    if (fault == JC_CSV_STRAY_QUOTE || fault == JC_CSV_OPEN_QUOTE || hides_rows(reader))
        return jc_fail(err, JC_E_INPUT,
                       "%s: line %" PRIu64 ": a stray quote hides where this row ends; remove it, "
                       "or double it and put the whole cell in quotes",
                       window->name, window->line);
    return JC_OK;
}

static void weigh_rows_ahead(struct reader *reader)
{
    const struct jc_window *window = reader->window;

    for (const char *at = window->at + reader->row.length;
         reader->evidence.proved == 0 && at < window->end && at - window->at < LOOKAHEAD_BYTES;
         at += reader->ahead.length) {
        jc_csv_row_read(&reader->ahead, reader->header.dialect, at, window->end);
        jc_csv_star_weigh(&reader->header, &reader->ahead, &reader->evidence);
    }
}

/* A table has one decimal mark, which is settled at the first number that has any mark. */
static enum jc_status settle_mark(struct reader *reader, struct jc_error *err)
{
    const struct jc_window *window = reader->window;
    struct jc_mark_evidence *evidence = &reader->evidence;

    jc_csv_star_weigh(&reader->header, &reader->row, evidence);
    if (evidence->doubted != 0)
        weigh_rows_ahead(reader);
    reader->decimal_mark = jc_mark_decide(evidence, reader->header.dialect.delimiter);
    if (reader->decimal_mark != 0 || evidence->doubted == 0)
        return JC_OK;
    return jc_fail(err, JC_E_INPUT,
                   "%s: line %" PRIu64 ": \"%s\" could be %.15g or %.15g; save the numbers with no "
                   "thousands separator, and fractions with four places or more",
                   window->name, window->line, evidence->doubtful,
                   jc_csv_number(evidence->doubtful, jc_other_mark(evidence->doubted)),
                   jc_csv_number(evidence->doubtful, evidence->doubted));
}

static enum jc_status use_row(struct reader *reader, struct jc_error *err)
{
    const struct jc_window *window = reader->window;
    struct jc_report report;

    if (reader->decimal_mark == 0)
        JC_TRY(settle_mark(reader, err));

    struct jc_csv_star star = {.header = &reader->header,
                               .row = &reader->row,
                               .decimal_mark = reader->decimal_mark == ',' ? ',' : '.',
                               .today = reader->today};
    const enum jc_reject reason = jc_csv_star_read(&star, &report);
    if (star.misfit != NULL)
        return jc_fail(err, JC_E_INPUT,
                       "%s: line %" PRIu64 ": with \"%s\" the numbers have both points and commas; "
                       "save them with one decimal mark and no thousands separator",
                       window->name, window->line, star.misfit);

    /* The system is still worth having, but a slip of the keyboard should not pass in silence. */
    if (star.strange_class != NULL && !reader->warned_of_class) {
        reader->warned_of_class = true;
        jc_log(JC_LOG_WARNING,
               "%s: line %" PRIu64 ": \"%.100s\" is no star class; such rows give only a position",
               window->name, window->line, star.strange_class);
    }
    reader->has_short_rows |= reader->row.count < reader->header.width;
    reader->summary->records++;
    return jc_sink_put(reader->sink, reason, &report, window->line, err);
}

static void name_format(const struct jc_csv_header *header, struct jc_dump_summary *summary)
{
    if (header->kind == JC_CSV_EXPORT) {
        summary->format = "jetcone CSV";
        return;
    }
    summary->format = header->kind == JC_CSV_EDLRR ? "ED_LRR stars.csv" : "CSV table";
    summary->lacks = JC_LACKS_DATES;
    if (!jc_csv_has(header, JC_COLUMN_ID64))
        summary->lacks |= JC_LACKS_ID64;
    if (!jc_csv_has(header, JC_COLUMN_STAR_TYPE))
        summary->lacks |= JC_LACKS_CLASSES | JC_LACKS_COMPANIONS;
    if (!jc_csv_has(header, JC_COLUMN_DISTANCE))
        summary->lacks |= JC_LACKS_COMPANIONS;
}

static enum jc_status read_table(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = reader->window;
    struct jc_csv_row *row = &reader->row;

    JC_TRY(jc_csv_row_init(row, err));
    JC_TRY(jc_csv_row_init(&reader->ahead, err));
    JC_TRY(jc_csv_header_read(window, row, &reader->header, err));
    if (reader->header.kind == JC_CSV_NO_TABLE)
        return JC_OK;
    name_format(&reader->header, reader->summary);

    for (;; window->at += row->length, window->line += row->lines) {
        while (!window->is_last && window->end - window->at <= LOOKAHEAD_BYTES)
            JC_TRY(jc_window_extend(window, err));
        if (window->at == window->end)
            return JC_OK;

        jc_csv_row_read(row, reader->header.dialect, window->at, window->end);
        JC_TRY(check_row_end(reader, err));
        if (row->width > 0 || row->fault != JC_CSV_SOUND)
            JC_TRY(use_row(reader, err));
    }
}

enum jc_status jc_csv_file_read(struct jc_window *window, const struct jc_sink *sink,
                                struct jc_dump_summary *summary, struct jc_error *err)
{
    struct reader *reader = calloc(1, sizeof *reader);

    if (reader == NULL)
        return jc_fail_nomem(err);
    reader->window = window;
    reader->sink = sink;
    reader->summary = summary;
    reader->today = jc_today();

    const enum jc_status status = read_table(reader, err);
    jc_csv_row_release(&reader->row);
    jc_csv_row_release(&reader->ahead);
    free(reader);
    return status;
}
