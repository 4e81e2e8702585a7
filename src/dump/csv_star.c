#include "dump/csv_star.h"

#include "dump/csv_number.h"
#include "dump/exported.h"

static const char *cell_of(const struct jc_csv_star *star, enum jc_column column)
{
    return jc_csv_cell(star->row, star->header->position[column]);
}

static double read_number(struct jc_csv_star *star, enum jc_column column)
{
    const char *cell = cell_of(star, column);
    const double value = jc_csv_number(cell, star->decimal_mark);

    if (isnan(value) && !isnan(jc_csv_number(cell, jc_other_mark(star->decimal_mark))))
        star->misfit = cell;
    return value;
}

/* The supercharge tells what the star is, if its type does not. */
static uint8_t read_class(struct jc_csv_star *star)
{
    const char *cell = cell_of(star, JC_COLUMN_STAR_TYPE);
    char type[JC_NAME_BUFFER];
    const uint8_t named = jc_text_tidy(cell, type, sizeof type) ? jc_class_parse(type, strlen(type))
                                                                : JC_CLASS_UNKNOWN;

    if (named != JC_CLASS_UNKNOWN)
        return named;
    const double boost = read_number(star, JC_COLUMN_MULT);
    if (boost == 4 || boost == 1.5)
        return boost == 4 ? JC_CLASS_NEUTRON : JC_CLASS_FIRST_DWARF;
    if (*cell != '\0')
        star->strange_class = cell;
    return JC_CLASS_UNKNOWN;
}

/* Whether more follows a procedural name, as in "Eol Prou RS-T d3-94 B". */
static bool names_a_body(const char *name)
{
    struct jc_suffix suffix;

    for (const char *space = name; (space = strchr(space, ' ')) != NULL; space++)
        if (jc_suffix_parse(name, (size_t)(space - name), &suffix))
            return true;
    return false;
}

/* A sheet's row of sums would pass for a system, and a route could lead to it. */
static bool names_a_total(const char *name)
{
    static const char *const LABELS[] = {"total", "totals",  "subtotal", "grand total",
                                         "sum",   "average", "mean"};
    const size_t length = strcspn(name, ":");

    for (size_t i = 0; i < JC_COUNT(LABELS); i++)
        if (jc_text_compare_folded(name, length, LABELS[i], strlen(LABELS[i])) == 0)
            return true;
    return false;
}

static enum jc_reject place_system(const struct jc_csv_star *star, struct jc_point at,
                                   struct jc_report *report)
{
    const char *name = cell_of(star, JC_COLUMN_SYSTEM);
    char tidied[JC_NAME_BUFFER], address[JC_NAME_BUFFER];
    uint64_t id64;

    if (star->header->kind == JC_CSV_PLAIN) { /* Its names may have been pasted in. */
        if (!jc_text_tidy(name, tidied, sizeof tidied) || names_a_body(tidied))
            return JC_REJECT_BAD_NAME;
        name = tidied;
    }
    if (!jc_text_tidy(cell_of(star, JC_COLUMN_ID64), address, sizeof address))
        return JC_REJECT_BAD_ID64;
    if (address[0] == '\0' && names_a_total(name))
        return JC_REJECT_BAD_NAME;
    if (address[0] == '\0')
        return jc_report_init_unaddressed(report, at, name, strlen(name), 0, JC_REPORT_FROM_DUMP);
    if (!jc_text_to_u64(address, &id64))
        return JC_REJECT_BAD_ID64;
    JC_CHECK(jc_report_init(report, id64, 0, JC_REPORT_FROM_DUMP));
    JC_CHECK(jc_report_set_position(report, at));
    return jc_report_set_name(report, name, strlen(name));
}

static enum jc_reject read_exported(struct jc_csv_star *star, double x, double y, double z,
                                    struct jc_report *report)
{
    struct jc_exported_row row = {
        .id64 = cell_of(star, JC_COLUMN_ID64),
        .name = cell_of(star, JC_COLUMN_SYSTEM),
        .star_class = cell_of(star, JC_COLUMN_STAR_TYPE),
        .permit = cell_of(star, JC_COLUMN_PERMIT),
        .updated = cell_of(star, JC_COLUMN_UPDATED),
        .lists = {cell_of(star, JC_COLUMN_UNCONFIRMED), cell_of(star, JC_COLUMN_PINNED),
                  cell_of(star, JC_COLUMN_DISPUTED), cell_of(star, JC_COLUMN_ONE_SOURCE)},
        .x = x,
        .y = y,
        .z = z,
        .lists_companions = true,
    };

    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if (*cell_of(star, JC_COLUMN_COMPANION_LS + kind) != '\0')
            row.companion_ls[kind] = read_number(star, JC_COLUMN_COMPANION_LS + kind);
        row.lists_companions &= jc_csv_has(star->header, JC_COLUMN_COMPANION_LS + kind);
    }
    return jc_exported_row_read(&row, star->today, report);
}

enum jc_reject jc_csv_star_read(struct jc_csv_star *star, struct jc_report *report)
{
    const struct jc_csv_header *header = star->header;
    const struct jc_csv_row *row = star->row;
    struct jc_point at;

    if (row->fault == JC_CSV_LONG_LINE)
        return JC_REJECT_TOO_LARGE;
    /* Many programs leave out a row's empty last cells. */
    if (row->fault != JC_CSV_SOUND || row->count < header->least_width ||
        row->width > header->width)
        return JC_REJECT_BAD_RECORD;

    const double x = read_number(star, JC_COLUMN_X), y = read_number(star, JC_COLUMN_Y),
                 z = read_number(star, JC_COLUMN_Z);
    if (header->kind == JC_CSV_EXPORT)
        return read_exported(star, x, y, z, report);
    if (!jc_point_from_ly(x, y, z, &at))
        return JC_REJECT_BAD_POSITION;
    JC_CHECK(place_system(star, at, report));

    const double distance_ls =
        jc_csv_has(header, JC_COLUMN_DISTANCE) ? read_number(star, JC_COLUMN_DISTANCE) : 0;
    if (!(distance_ls >= 0))
        return JC_REJECT_BAD_RECORD;
    jc_report_add_star(report, read_class(star), distance_ls);
    return JC_REJECT_NONE;
}

/* Whether the last three digits are some 32nds of a ly, to three places with no padding. */
static bool is_game_fraction(double thousandths)
{
    const double step = 1000.0 / 32;

    return fabs(remainder(thousandths, step)) <= 0.5 && fmod(thousandths, 10) != 0;
}

static void weigh_cell(const char *cell, bool is_coordinate, struct jc_mark_evidence *evidence)
{
    const double by_point = jc_csv_number(cell, '.'), by_comma = jc_csv_number(cell, ',');

    if (isnan(by_point) || isnan(by_comma)) {
        if (!isnan(by_point) || !isnan(by_comma))
            evidence->proved = isnan(by_point) ? ',' : '.';
    } else if (by_point == by_comma) {
        evidence->has_whole |= is_coordinate;
    } else {
        evidence->has_odd_fraction |= !is_game_fraction(fmax(fabs(by_point), fabs(by_comma)));
        if (evidence->doubted == 0) {
            evidence->doubted = strchr(cell, '.') != NULL ? '.' : ',';
            snprintf(evidence->doubtful, sizeof evidence->doubtful, "%s", cell);
        }
    }
}

/* Whether that mark puts the system in the boxel that its id64 or its procedural name spells. */
static bool fits_boxel(const struct jc_csv_header *header, const struct jc_csv_row *row, char mark)
{
    struct jc_csv_star star = {.header = header, .row = row, .decimal_mark = mark};
    struct jc_report report;

    return jc_csv_star_read(&star, &report) == JC_REJECT_NONE &&
           !jc_report_has_made_up_address(&report);
}

void jc_csv_star_weigh(const struct jc_csv_header *header, const struct jc_csv_row *row,
                       struct jc_mark_evidence *evidence)
{
    static const enum jc_column NUMBERS[] = {
        JC_COLUMN_X,        JC_COLUMN_Y,          JC_COLUMN_Z,
        JC_COLUMN_MULT,     JC_COLUMN_DISTANCE,   JC_COLUMN_COMPANION_LS,
        JC_COLUMN_DWARF_LS, JC_COLUMN_NEUTRON_LS,
    };

    if (row->fault != JC_CSV_SOUND || row->width > header->width)
        return;
    for (size_t i = 0; i < JC_COUNT(NUMBERS); i++)
        weigh_cell(jc_csv_cell(row, header->position[NUMBERS[i]]), NUMBERS[i] <= JC_COLUMN_Z,
                   evidence);
    if (evidence->proved == 0 && evidence->doubted != 0) {
        const bool point_fits = fits_boxel(header, row, '.');

        if (point_fits != fits_boxel(header, row, ','))
            evidence->proved = point_fits ? '.' : ',';
    }
}

/* Semicolons go with decimal commas, and other delimiters with points. Whole numbers and odd
 * fractions are each a sign of thousands: it takes both to doubt the usual mark, and one to doubt
 * the other. */
char jc_mark_decide(const struct jc_mark_evidence *evidence, char delimiter)
{
    const bool is_usual = evidence->doubted == (delimiter == ';' ? ',' : '.');
    const int signs = evidence->has_whole + evidence->has_odd_fraction;

    if (evidence->proved != 0)
        return evidence->proved;
    if (signs >= (is_usual ? 2 : 1))
        return 0;
    return evidence->doubted;
}
