/* Finding a table's header, and what its headings mean. */
#ifndef JC_DUMP_CSV_HEADER_H
#define JC_DUMP_CSV_HEADER_H

#include "dump/csv_row.h"
#include "input/window.h"

enum { JC_CSV_TITLE_LINES_MAX = 100 /* Before the header. */, JC_CSV_KEY_BUFFER = 64 };

#define JC_CSV_DELIMITERS ",;\t|"

enum jc_column {
    JC_COLUMN_SYSTEM,
    JC_COLUMN_X,
    JC_COLUMN_Y,
    JC_COLUMN_Z,
    JC_COLUMN_STAR_TYPE,
    JC_COLUMN_MULT,
    JC_COLUMN_DISTANCE,
    JC_COLUMN_BODY,
    JC_COLUMN_ID64,
    JC_COLUMN_PERMIT,
    JC_COLUMN_UPDATED,
    JC_COLUMN_COMPANION_LS, /* From here on, only our exports have them. */
    JC_COLUMN_NEUTRON_LS,
    JC_COLUMN_DWARF_LS,
    JC_COLUMN_UNCONFIRMED,
    JC_COLUMN_PINNED,
    JC_COLUMN_DISPUTED,
    JC_COLUMN_ONE_SOURCE,
    JC_COLUMNS,
};

enum jc_csv_kind { JC_CSV_NO_TABLE, JC_CSV_PLAIN, JC_CSV_EDLRR, JC_CSV_EXPORT };

struct jc_csv_header {
    enum jc_csv_kind kind;
    struct jc_csv_dialect dialect;
    size_t position[JC_COLUMNS]; /* In a row. SIZE_MAX if it is missing, or not to be read. */
    size_t width;                /* Up to the last heading. */
    size_t least_width;          /* Up to the last of the name, x, y and z. */
};

/* Moves the window past the header. With none, it leaves the window and gives JC_CSV_NO_TABLE.
 * Fails with JC_E_INPUT for a table that would be misread. The row is scratch space. */
JC_MUST_USE enum jc_status jc_csv_header_read(struct jc_window *window, struct jc_csv_row *row,
                                              struct jc_csv_header *header, struct jc_error *err);

/* Writes and returns a heading's key: "Star Type" and "star_type" are both "startype". */
const char *jc_csv_key(const char *heading, char key[JC_CSV_KEY_BUFFER]);

static inline bool jc_csv_has(const struct jc_csv_header *header, enum jc_column column)
{
    return header->position[column] != SIZE_MAX;
}

#endif
