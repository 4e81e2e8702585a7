#include "dump/stop_list.h"

#include <inttypes.h>
#include <stdlib.h>

#include "dump/csv_header.h"
#include "dump/dump.h"
#include "galaxy/name.h"

/* The likeliest first: beside "System", a "Name" is that of some sight there. */
static const char *const HEADINGS[] = {"systemname", "starsystem",   "system",      "systems",
                                       "name",       "waypoint",     "destination", "id64",
                                       "systemid64", "systemaddress"};

struct header {
    size_t rank; /* Of the names' heading. */
    size_t column;
    size_t count, width; /* As in a row; 0 for no header. */
    struct jc_csv_dialect dialect;
};

struct reader {
    struct jc_window window;
    struct header header;
    struct jc_csv_row row;
    json_t *names;
};

/* Its place in HEADINGS, or their count. */
static size_t heading_rank(const char *cell)
{
    char key[JC_CSV_KEY_BUFFER];
    size_t rank = 0;

    jc_csv_key(cell, key);
    while (rank < JC_COUNT(HEADINGS) && strcmp(key, HEADINGS[rank]) != 0)
        rank++;
    return rank;
}

static struct header as_header(struct jc_csv_row *row, const char *line, const char *end)
{
    struct header header = {.rank = JC_COUNT(HEADINGS)};

    for (const char *delimiter = JC_CSV_DELIMITERS; *delimiter != '\0'; delimiter++) {
        const struct jc_csv_dialect dialect = {.delimiter = *delimiter};

        jc_csv_row_read(row, dialect, line, end);
        for (size_t i = 0; row->fault == JC_CSV_SOUND && i < row->width; i++) {
            const size_t rank = heading_rank(jc_csv_cell(row, i));

            if (rank < header.rank)
                header = (struct header){rank, i, row->count, row->width, dialect};
        }
    }
    return header;
}

/* Moves the window past the header and any titles above it. A title or a note may read like a
 * heading, so the header is the first of the widest rows that have one. */
static void find_header(struct reader *reader)
{
    struct jc_window *window = &reader->window;
    const char *line = window->at;

    for (unsigned above = 0; above <= JC_CSV_TITLE_LINES_MAX && line < window->end; above++) {
        const struct header header = as_header(&reader->row, line, window->end);

        if (header.width > reader->header.width) {
            reader->header = header;
            jc_csv_row_read(&reader->row, header.dialect, line, window->end);
            window->at = line + reader->row.length;
            window->line = above + reader->row.lines + 1;
        }
        line = jc_csv_next_line(line, window->end);
    }
}

static enum jc_status fail_at_line(const struct reader *reader, const char *cause,
                                   struct jc_error *err)
{
    return jc_fail(err, JC_E_INPUT, "%s: line %" PRIu64 ": %s", reader->window.name,
                   reader->window.line, cause);
}

/* Passes over a blank, a comment, the header of a second table, and the further rows of a system
 * that has one for each body. */
static enum jc_status add_name(struct reader *reader, const char *cell, struct jc_error *err)
{
    const json_t *last = json_array_get(reader->names, json_array_size(reader->names) - 1);
    char name[JC_NAME_BUFFER];

    if (cell[strspn(cell, " \t")] == '#')
        return JC_OK;
    if (!jc_text_is_utf8(cell, strlen(cell)))
        return fail_at_line(reader, "this is not UTF-8; save the file as that", err);
    if (!jc_text_tidy(cell, name, sizeof name))
        return fail_at_line(reader, "this is too long for a system's name", err);
    if (name[0] == '\0' || heading_rank(name) < JC_COUNT(HEADINGS) ||
        (last != NULL && strcmp(name, json_string_value(last)) == 0))
        return JC_OK;
    return json_array_append_new(reader->names, json_string(name)) == 0 ? JC_OK
                                                                        : jc_fail_nomem(err);
}

static enum jc_status read_row(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = &reader->window;
    struct jc_csv_row *row = &reader->row;

    jc_csv_row_read(row, reader->header.dialect, window->at, window->end);
    if (row->fault == JC_CSV_LONG_LINE)
        return fail_at_line(reader, "this is too long for a row", err);
    if (row->fault != JC_CSV_SOUND)
        return fail_at_line(reader, "a stray quote hides where this row ends; remove it", err);
    JC_TRY(add_name(reader, jc_csv_cell(row, reader->header.column), err));
    window->at += row->length;
    window->line += row->lines;
    return JC_OK;
}

/* A spreadsheet may quote a name and pad the row. Several cells are a name with a comma, or a
 * position, or a mistake that will show as an unknown name; none of it is dropped. */
static enum jc_status read_line(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = &reader->window;
    struct jc_csv_row *row = &reader->row;
    const char *end = jc_csv_next_line(window->at, window->end);
    size_t length = (size_t)(end - window->at);

    while (length > 0 && strchr(JC_CSV_DELIMITERS " \r\n", window->at[length - 1]) != NULL)
        length--;

    char *line = strndup(window->at, length);
    if (line == NULL)
        return jc_fail_nomem(err);
    jc_csv_row_read(row, (struct jc_csv_dialect){.delimiter = ','}, line, line + length);

    const bool is_one_cell = row->fault == JC_CSV_SOUND && row->width == 1;
    const enum jc_status status = add_name(reader, is_one_cell ? jc_csv_cell(row, 0) : line, err);
    free(line);
    JC_TRY(status);
    window->at = end;
    window->line++;
    return JC_OK;
}

/* Whether every name is rather a row with words in it. */
static bool lacks_header(const struct reader *reader)
{
    for (size_t i = 0; i < json_array_size(reader->names); i++) {
        const char *name = json_string_value(json_array_get(reader->names, i));

        if (strpbrk(name, JC_CSV_DELIMITERS) == NULL ||
            name[strspn(name, "0123456789+-., ")] == '\0')
            return false;
    }
    return reader->header.width == 0 && json_array_size(reader->names) > 1;
}

static enum jc_status read_list(struct reader *reader, struct jc_error *err)
{
    struct jc_window *window = &reader->window;

    JC_TRY(jc_dump_check_text(window, err));
    if (window->end - window->at > JC_STOP_LIST_MAX_MB << 20)
        return jc_fail(err, JC_E_INPUT, "%s is too large for a list of stops: the limit is %d MB",
                       window->name, JC_STOP_LIST_MAX_MB);
    if (memchr(window->at, '\0', (size_t)(window->end - window->at)) != NULL)
        return jc_fail(err, JC_E_INPUT, "%s is not text; save it as CSV in UTF-8", window->name);

    JC_TRY(jc_csv_row_init(&reader->row, err));
    window->at = jc_window_past_bom(window);
    find_header(reader);
    while (window->at < window->end)
        JC_TRY(reader->header.count > 1 ? read_row(reader, err) : read_line(reader, err));
    if (json_array_size(reader->names) == 0)
        return jc_fail(err, JC_E_INPUT, "%s names no system", window->name);
    if (lacks_header(reader))
        return jc_fail(err, JC_E_INPUT,
                       "%s has several columns; give the one with the names the heading System",
                       window->name);
    return JC_OK;
}

/* The window holds the whole text, or more than a list may have. */
static enum jc_status read_window(const struct jc_window *window, json_t **names,
                                  struct jc_error *err)
{
    struct reader *reader = calloc(1, sizeof *reader);

    if (reader == NULL)
        return jc_fail_nomem(err);
    reader->window = *window;
    reader->names = json_array();

    const enum jc_status status = read_list(reader, err);
    if (status == JC_OK)
        *names = json_incref(reader->names);
    json_decref(reader->names);
    jc_csv_row_release(&reader->row);
    free(reader);
    return status;
}

enum jc_status jc_stop_list_read(const char *path, json_t **names, struct jc_error *err)
{
    struct jc_window window;
    enum jc_status status = jc_window_init(&window, path, NULL, NULL, err);

    *names = NULL;
    while (status == JC_OK && !window.is_last &&
           window.end - window.at <= JC_STOP_LIST_MAX_MB << 20)
        status = jc_window_extend(&window, err);
    if (status == JC_OK)
        status = read_window(&window, names, err);
    jc_window_release(&window);
    return status;
}

enum jc_status jc_stop_list_parse(const char *name, const char *text, size_t size, json_t **names,
                                  struct jc_error *err)
{
    char *padded = calloc(size + JC_WINDOW_PADDING, 1);

    *names = NULL;
    if (padded == NULL)
        return jc_fail_nomem(err);
    memcpy(padded, text, size);

    const struct jc_window window = {name, padded, padded + size, .line = 1, .is_last = true};
    const enum jc_status status = read_window(&window, names, err);

    free(padded);
    return status;
}
