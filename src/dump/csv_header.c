#include "dump/csv_header.h"

#include <inttypes.h>

static const struct {
    const char *key;
    enum jc_column column;
} HEADINGS[] = {
    {"system", JC_COLUMN_SYSTEM},           {"name", JC_COLUMN_SYSTEM},
    {"systemname", JC_COLUMN_SYSTEM},       {"starsystem", JC_COLUMN_SYSTEM},
    {"startype", JC_COLUMN_STAR_TYPE},      {"class", JC_COLUMN_STAR_TYPE},
    {"starclass", JC_COLUMN_STAR_TYPE},     {"mult", JC_COLUMN_MULT},
    {"distance", JC_COLUMN_DISTANCE},       {"body", JC_COLUMN_BODY},
    {"bodyname", JC_COLUMN_BODY},           {"id64", JC_COLUMN_ID64},
    {"systemid64", JC_COLUMN_ID64},         {"systemaddress", JC_COLUMN_ID64},
    {"id64systemaddress", JC_COLUMN_ID64},  {"permit", JC_COLUMN_PERMIT},
    {"updated", JC_COLUMN_UPDATED},         {"companionls", JC_COLUMN_COMPANION_LS},
    {"neutronls", JC_COLUMN_NEUTRON_LS},    {"dwarfls", JC_COLUMN_DWARF_LS},
    {"unconfirmed", JC_COLUMN_UNCONFIRMED}, {"pinned", JC_COLUMN_PINNED},
    {"disputed", JC_COLUMN_DISPUTED},       {"onesource", JC_COLUMN_ONE_SOURCE},
};

const char *jc_csv_key(const char *heading, char key[JC_CSV_KEY_BUFFER])
{
    char *out = key;

    if (jc_text_tidy(heading, key, JC_CSV_KEY_BUFFER))
        for (const char *at = key; *at != '\0'; at++)
            if (strchr(" _-.()[]", *at) == NULL)
                *out++ = jc_text_lower(*at);
    *out = '\0';
    return key;
}

/* Passes over what people write around an axis, as in "pos_x", "Coord X" and "X (ly)". */
static const char *past_axis_words(const char *key)
{
    static const char *const WORDS[] = {"coordinates", "coordinate", "coords", "coord",  "position",
                                        "pos",         "galactic",   "star",   "system", "ly"};

    for (size_t i = 0; i < JC_COUNT(WORDS); i++)
        if (strncmp(key, WORDS[i], strlen(WORDS[i])) == 0)
            return past_axis_words(key + strlen(WORDS[i]));
    return key;
}

/* JC_COLUMNS for one that is of no use. */
static enum jc_column column_of(const char *heading)
{
    char key[JC_CSV_KEY_BUFFER];
    const char *axis = past_axis_words(jc_csv_key(heading, key));

    if (*axis >= 'x' && *axis <= 'z' && *past_axis_words(axis + 1) == '\0')
        return (enum jc_column)(JC_COLUMN_X + (*axis - 'x'));
    for (size_t i = 0; i < JC_COUNT(HEADINGS); i++)
        if (strcmp(key, HEADINGS[i].key) == 0)
            return HEADINGS[i].column;
    return JC_COLUMNS;
}

/* Gives the columns that a header needs and the row lacks, as bits. */
static unsigned place_columns(const struct jc_csv_row *row, struct jc_csv_header *header)
{
    unsigned lacking = 0;

    for (enum jc_column column = 0; column < JC_COLUMNS; column++)
        header->position[column] = SIZE_MAX;
    for (size_t i = row->fault == JC_CSV_SOUND ? row->width : 0; i-- > 0;) {
        const enum jc_column column = column_of(jc_csv_cell(row, i));

        if (column != JC_COLUMNS)
            header->position[column] = i;
    }
    header->width = row->width;
    header->least_width = 0;
    for (enum jc_column column = JC_COLUMN_SYSTEM; column <= JC_COLUMN_Z; column++) {
        if (jc_csv_has(header, column))
            header->least_width = JC_MAX(header->least_width, header->position[column] + 1);
        else
            lacking |= 1u << column;
    }
    return lacking;
}

/* The delimiter is the one that makes a header of the row. Names in *missing the column that
 * alone kept the row from being one. */
static bool try_header(struct jc_csv_row *row, const char *at, const char *end,
                       struct jc_csv_header *header, const char **missing)
{
    static const char *const NEEDED[] = {"system", "x", "y", "z"};

    for (const char *delimiter = JC_CSV_DELIMITERS; *delimiter != '\0'; delimiter++) {
        header->dialect = (struct jc_csv_dialect){.delimiter = *delimiter};
        jc_csv_row_read(row, header->dialect, at, end);

        const unsigned lacking = place_columns(row, header);
        if (lacking == 0)
            return true;
        for (enum jc_column column = JC_COLUMN_SYSTEM; column <= JC_COLUMN_Z; column++)
            if (lacking == 1u << column)
                *missing = NEEDED[column];
    }
    return false;
}

static bool is_headed(const struct jc_csv_row *row, const struct jc_csv_header *header,
                      enum jc_column column, const char *key)
{
    char buffer[JC_CSV_KEY_BUFFER];

    return strcmp(jc_csv_key(jc_csv_cell(row, header->position[column]), buffer), key) == 0;
}

static enum jc_status check_headings(const struct jc_window *window, const struct jc_csv_row *row,
                                     const struct jc_csv_header *header, struct jc_error *err)
{
    for (size_t i = 0; i < row->width; i++) {
        const enum jc_column column = column_of(jc_csv_cell(row, i));

        if (column != JC_COLUMNS && column != JC_COLUMN_BODY && header->position[column] != i)
            return jc_fail(err, JC_E_INPUT,
                           "%s: line %" PRIu64
                           ": the column \"%s\" means the same as an earlier one; remove either",
                           window->name, window->line, jc_csv_cell(row, i));
    }

    /* EDAstro's lists of systems head their names "System". */
    if (is_headed(row, header, JC_COLUMN_ID64, "id64systemaddress") &&
        is_headed(row, header, JC_COLUMN_SYSTEM, "name"))
        return jc_fail(err, JC_E_INPUT,
                       "%s is one of EDAstro's lists of bodies, which do not say where a ship "
                       "arrives; for neutron stars, import Spansh's systems or galaxy dump",
                       window->name);
    return JC_OK;
}

static void tell_kind(struct jc_csv_header *header)
{
    header->kind = jc_csv_has(header, JC_COLUMN_MULT) ? JC_CSV_EDLRR : JC_CSV_PLAIN;
    for (enum jc_column column = JC_COLUMN_COMPANION_LS; column < JC_COLUMNS; column++)
        if (jc_csv_has(header, column) && jc_csv_has(header, JC_COLUMN_ID64))
            header->kind = JC_CSV_EXPORT;
    header->dialect.is_strict = header->kind == JC_CSV_EXPORT;

    /* In other tables a distance is from some other system, and not from the arrival star. */
    if (header->kind != JC_CSV_EDLRR)
        header->position[JC_COLUMN_DISTANCE] = SIZE_MAX;
    /* Without that distance, any body could be a companion. */
    if (header->kind != JC_CSV_EXPORT && jc_csv_has(header, JC_COLUMN_BODY) &&
        !jc_csv_has(header, JC_COLUMN_DISTANCE))
        header->position[JC_COLUMN_STAR_TYPE] = header->position[JC_COLUMN_MULT] = SIZE_MAX;
}

enum jc_status jc_csv_header_read(struct jc_window *window, struct jc_csv_row *row,
                                  struct jc_csv_header *header, struct jc_error *err)
{
    const char *at = jc_window_past_bom(window), *missing = NULL;

    header->kind = JC_CSV_NO_TABLE;
    for (unsigned titles = 0; titles <= JC_CSV_TITLE_LINES_MAX && at < window->end; titles++) {
        if (at[strspn(at, " \t[")] == '{') /* JSON. */
            break;
        if (try_header(row, at, window->end, header, &missing)) {
            window->line += titles;
            JC_TRY(check_headings(window, row, header, err));
            tell_kind(header);
            window->at = at + row->length;
            window->line += row->lines;
            return JC_OK;
        }
        at = jc_csv_next_line(at, window->end);
    }
    if (missing != NULL)
        return jc_fail(err, JC_E_INPUT, "%s has no column \"%s\": a table needs system, x, y and z",
                       window->name, missing);
    return JC_OK;
}
