#include "sources/csv_file.h"

#include <csv.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "sources/exported.h"

/* clang-format off */
enum column {
    SYSTEM, X, Y, Z, STAR_TYPE, MULT, DISTANCE, ID64,
    PERMIT, UPDATED, COMPANION_LS, NEUTRON_LS, DWARF_LS, /* Of our exports, as are these: */
    UNCONFIRMED, PINNED, DISPUTED, ONE_SOURCE,
    COLUMNS, LAST_NEEDED = Z, FIRST_OF_EXPORT_ALONE = COMPANION_LS
};
/* clang-format on */

static const struct {
    const char *name;
    enum column column;
} HEADINGS[] = {
    {"system", SYSTEM},
    {"name", SYSTEM},
    {"systemname", SYSTEM},
    {"x", X},
    {"y", Y},
    {"z", Z},
    {"startype", STAR_TYPE},
    {"class", STAR_TYPE},
    {"starclass", STAR_TYPE},
    {"mult", MULT},
    {"distance", DISTANCE},
    {"id64", ID64},
    {"permit", PERMIT},
    {"updated", UPDATED},
    {"companionls", COMPANION_LS},
    {"neutronls", NEUTRON_LS},
    {"dwarfls", DWARF_LS},
    {"unconfirmed", UNCONFIRMED},
    {"pinned", PINNED},
    {"disputed", DISPUTED},
    {"onesource", ONE_SOURCE},
};

enum { NOWHERE = -1, CELL_BUFFER = JC_NAME_MAX + 2 }; /* A cell that is cut stays too long. */

struct table {
    struct csv_parser parser;
    int position[COLUMNS]; /* In a row, or NOWHERE. */
    int width;             /* Of the header, up to its last name. */
    const char *repeated;  /* A heading that says what another did. */
    char decimal_mark;     /* 0 until a number shows one. */
    const char *clash;     /* A cell whose number has the other mark. */
    bool warned_of_class, is_export;
    uint16_t today;

    /* The current row. Its width is up to its last cell that is not empty. */
    int cells_seen, row_width;
    char cells[COLUMNS][CELL_BUFFER];
};

/* "Star Type" and "star_type" are both "startype". */
static bool is_heading(const char *cell, size_t length, const char *name)
{
    for (size_t i = 0; i < length; i++)
        if (cell[i] != ' ' && cell[i] != '_' &&
            (*name == '\0' || jc_text_lower(cell[i]) != *name++))
            return false;
    return *name == '\0';
}

static void take_heading(void *cell, size_t length, void *context)
{
    struct table *table = context;

    for (size_t i = 0; i < JC_COUNT(HEADINGS); i++) {
        int *position = &table->position[HEADINGS[i].column];

        if (is_heading(cell, length, HEADINGS[i].name)) {
            table->repeated = *position != NOWHERE ? HEADINGS[i].name : table->repeated;
            *position = table->cells_seen;
        }
    }
    table->cells_seen++;
    if (length > 0)
        table->width = table->cells_seen;
}

static void take_cell(void *cell, size_t length, void *context)
{
    struct table *table = context;
    const size_t kept = JC_MIN(length, CELL_BUFFER - 1);

    for (enum column column = 0; column < COLUMNS && length > 0; column++)
        if (table->position[column] == table->cells_seen)
            *(char *)mempcpy(table->cells[column], cell, kept) = '\0';
    table->cells_seen++;
    if (length > 0)
        table->row_width = table->cells_seen;
}

/* Each row is parsed alone, so that a stray quote spoils only its own. */
static enum jc_status parse_row(struct table *table, const char *text, size_t length,
                                void (*take)(void *, size_t, void *), struct jc_error *err)
{
    table->cells_seen = table->row_width = 0;
    for (enum column column = 0; column < COLUMNS; column++)
        table->cells[column][0] = '\0';
    if (csv_parse(&table->parser, text, length, take, NULL, table) != length ||
        csv_fini(&table->parser, take, NULL, table) != 0)
        return jc_fail_nomem(err);
    return JC_OK;
}

static size_t row_length(const char *at, const char *end)
{
    const char *stop = at + strcspn(at, "\r\n");

    while (stop < end && *stop == '\0')
        stop += 1 + strcspn(stop + 1, "\r\n");
    return (size_t)(stop - at);
}

static const char *past_row(const char *at, size_t length)
{
    at += length;
    at += *at == '\r';
    return at + (*at == '\n');
}

/* Only in our own exports may a cell hold line breaks: those of a name, which is short. */
static enum jc_status span_quoted_lines(struct jc_window *window, size_t *length, uint64_t *breaks,
                                        struct jc_error *err)
{
    bool quoted = false;
    uint64_t passed = 0;

    if (memchr(window->at, '"', *length) == NULL)
        return JC_OK;
    for (size_t i = 0; i < *length + 4 * (size_t)CELL_BUFFER; i++) {
        if (window->at + i == window->end)
            JC_TRY(jc_window_extend(window, err));

        const bool at_end = window->at + i == window->end;
        if (!quoted && (at_end || window->at[i] == '\r' || window->at[i] == '\n')) {
            *length = i;
            *breaks = passed;
        }
        if (at_end || (!quoted && i == *length))
            break;
        quoted ^= window->at[i] == '"';
        passed += window->at[i] == '\n';
    }
    return JC_OK;
}

/* The delimiter is the one that makes a header of the row. */
static enum jc_status try_header(struct table *table, const char *text, size_t length, bool *found,
                                 struct jc_error *err)
{
    for (const char *delimiter = ",;\t|"; *delimiter != '\0' && !*found; delimiter++) {
        for (enum column column = 0; column < COLUMNS; column++)
            table->position[column] = NOWHERE;
        table->repeated = NULL;
        csv_set_delim(&table->parser, (unsigned char)*delimiter);
        JC_TRY(parse_row(table, text, length, take_heading, err));
        *found = true;
        for (enum column column = 0; column <= LAST_NEEDED; column++)
            *found &= table->position[column] != NOWHERE;
    }
    return JC_OK;
}

/* Moves the window past the header, if there is one. */
static enum jc_status find_header(struct table *table, struct jc_window *window, bool *found,
                                  struct jc_error *err)
{
    const char *at = jc_window_past_bom(window);

    for (uint64_t rows = 1; rows <= JC_CSV_TITLE_ROWS_MAX + 1 && at < window->end; rows++) {
        const size_t length = row_length(at, window->end);

        if (length > JC_CSV_ROW_MAX)
            break;
        JC_TRY(try_header(table, at, length, found, err));
        at = past_row(at, length);
        if (*found) {
            window->at = at;
            window->line += rows;
            break;
        }
    }
    return JC_OK;
}

/* NaN for a cell that is no number. A file has one decimal mark: with both, 1,234 would be a
 * guess. */
static double read_number(struct table *table, enum column column)
{
    const char *cell = table->cells[column];
    char plain[CELL_BUFFER];
    double value;

    if (cell[strspn(cell, "0123456789+-.,eE")] != '\0')
        return NAN;
    memcpy(plain, cell, strlen(cell) + 1);
    for (char *mark = plain; (mark = strpbrk(mark, ".,")) != NULL; *mark++ = '.') {
        if (table->decimal_mark == 0)
            table->decimal_mark = *mark;
        if (*mark != table->decimal_mark)
            table->clash = cell;
    }
    return jc_text_to_number(plain, &value) ? value : NAN;
}

/* The supercharge tells what the star is, if its type does not. */
static uint8_t read_class(struct table *table)
{
    const uint8_t named = jc_class_parse(table->cells[STAR_TYPE], strlen(table->cells[STAR_TYPE]));
    const double boost = named == JC_CLASS_UNKNOWN ? read_number(table, MULT) : NAN;

    return boost == 4 ? JC_CLASS_NEUTRON : boost == 1.5 ? JC_CLASS_FIRST_DWARF : named;
}

static enum jc_reject place_system(const struct table *table, struct jc_point at,
                                   struct jc_report *report)
{
    const char *name = table->cells[SYSTEM];
    uint64_t id64;

    if (table->cells[ID64][0] == '\0')
        return jc_report_init_unaddressed(report, at, name, strlen(name), 0, JC_REPORT_FROM_DUMP);
    if (!jc_text_to_u64(table->cells[ID64], &id64))
        return JC_REJECT_BAD_ID64;
    JC_CHECK(jc_report_init(report, id64, 0, JC_REPORT_FROM_DUMP));
    JC_CHECK(jc_report_set_position(report, at));
    return jc_report_set_name(report, name, strlen(name));
}

static enum jc_reject read_exported(struct table *table, double x, double y, double z,
                                    struct jc_report *report)
{
    struct jc_exported_row row = {table->cells[ID64],
                                  table->cells[SYSTEM],
                                  table->cells[STAR_TYPE],
                                  table->cells[PERMIT],
                                  table->cells[UPDATED],
                                  {table->cells[UNCONFIRMED], table->cells[PINNED],
                                   table->cells[DISPUTED], table->cells[ONE_SOURCE]},
                                  x,
                                  y,
                                  z,
                                  .lists_companions = true};

    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if (table->cells[COMPANION_LS + kind][0] != '\0')
            row.companion_ls[kind] = read_number(table, COMPANION_LS + kind);
        row.lists_companions &= table->position[COMPANION_LS + kind] != NOWHERE;
    }
    return jc_exported_row_read(&row, table->today, report);
}

static enum jc_reject read_star(struct table *table, struct jc_report *report)
{
    struct jc_point at;

    if (table->cells_seen < table->width || table->row_width > table->width)
        return JC_REJECT_BAD_RECORD;

    const double x = read_number(table, X), y = read_number(table, Y), z = read_number(table, Z);
    if (table->is_export)
        return read_exported(table, x, y, z, report);
    if (!jc_point_from_ly(x, y, z, &at))
        return JC_REJECT_BAD_POSITION;
    JC_CHECK(place_system(table, at, report));

    const double distance_ls =
        table->position[DISTANCE] != NOWHERE ? read_number(table, DISTANCE) : 0;
    if (!(distance_ls >= 0))
        return JC_REJECT_BAD_RECORD;
    jc_report_add_star(report, read_class(table), distance_ls);
    return JC_REJECT_NONE;
}

/* The system is still worth having, but a slip of the keyboard should not pass in silence. */
static void warn_of_class(struct table *table, const struct jc_window *window)
{
    if (table->warned_of_class || table->cells[STAR_TYPE][0] == '\0' ||
        read_class(table) != JC_CLASS_UNKNOWN)
        return;
    table->warned_of_class = true;
    jc_log(JC_LOG_WARNING,
           "%s: line %" PRIu64 ": \"%s\" is no star class; such rows give only a position",
           window->name, window->line, table->cells[STAR_TYPE]);
}

static enum jc_status read_row(struct table *table, const struct jc_window *window, size_t length,
                               const struct jc_sink *sink, uint64_t *records, struct jc_error *err)
{
    struct jc_report report;
    enum jc_reject reason = length > JC_CSV_ROW_MAX            ? JC_REJECT_TOO_LARGE
                            : memchr(window->at, '\0', length) ? JC_REJECT_BAD_RECORD
                                                               : JC_REJECT_NONE;

    if (reason == JC_REJECT_NONE) {
        JC_TRY(parse_row(table, window->at, length, take_cell, err));
        if (table->row_width == 0)
            return JC_OK;
        if (table->cells_seen < table->width && window->at + length == window->end)
            return jc_fail(err, JC_E_INPUT,
                           "%s is truncated: it ends inside the row at line %" PRIu64, window->name,
                           window->line);
        reason = read_star(table, &report);
    }
    if (table->clash != NULL)
        return jc_fail(err, JC_E_INPUT,
                       "%s: line %" PRIu64 ": with \"%s\" the numbers have both points and commas; "
                       "save them with one decimal mark and no thousands separator",
                       window->name, window->line, table->clash);
    if (reason == JC_REJECT_NONE)
        warn_of_class(table, window);
    ++*records;
    return jc_sink_put(sink, reason, &report, window->line, err);
}

static void name_format(struct table *table, struct jc_dump_summary *summary)
{
    for (enum column column = FIRST_OF_EXPORT_ALONE; column < COLUMNS; column++)
        table->is_export |= table->position[column] != NOWHERE && table->position[ID64] != NOWHERE;
    if (table->is_export) {
        summary->format = "jetcone CSV";
        summary->lacks = 0;
        return;
    }

    /* In other tables a distance is from some other system, and not from the arrival star. */
    if (table->position[MULT] == NOWHERE)
        table->position[DISTANCE] = NOWHERE;
    summary->format = table->position[MULT] != NOWHERE ? "ED_LRR stars.csv" : "CSV table";
    summary->lacks = JC_LACKS_DATES;
    if (table->position[ID64] == NOWHERE)
        summary->lacks |= JC_LACKS_ID64;
    if (table->position[STAR_TYPE] == NOWHERE)
        summary->lacks |= JC_LACKS_CLASSES | JC_LACKS_COMPANIONS;
    if (table->position[DISTANCE] == NOWHERE)
        summary->lacks |= JC_LACKS_COMPANIONS;
}

static enum jc_status read_table(struct table *table, struct jc_window *window,
                                 const struct jc_sink *sink, struct jc_dump_summary *summary,
                                 struct jc_error *err)
{
    bool found = false;

    JC_TRY(find_header(table, window, &found, err));
    if (!found)
        return JC_OK;
    if (table->repeated != NULL)
        return jc_fail(err, JC_E_INPUT,
                       "%s: line %" PRIu64
                       ": the column \"%s\" means the same as an earlier one; remove either",
                       window->name, window->line - 1, table->repeated);
    name_format(table, summary);

    for (;; window->line++) {
        if (window->at == window->end)
            JC_TRY(jc_window_extend(window, err));
        if (window->at == window->end)
            return JC_OK;

        size_t length = row_length(window->at, window->end);
        uint64_t breaks = 0;
        if (table->is_export)
            JC_TRY(span_quoted_lines(window, &length, &breaks, err));
        JC_TRY(read_row(table, window, length, sink, &summary->records, err));
        window->line += breaks;
        window->at = past_row(window->at, length);
    }
}

enum jc_status jc_csv_file_read(struct jc_window *window, const struct jc_sink *sink,
                                struct jc_dump_summary *summary, struct jc_error *err)
{
    struct table table = {.today = jc_today()};

    if (csv_init(&table.parser, 0) != 0)
        return jc_fail_nomem(err);

    const enum jc_status status = read_table(&table, window, sink, summary, err);
    csv_free(&table.parser);
    return status;
}
