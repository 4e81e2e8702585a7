/* The fields of the API's system, as columns. Tests hold them to the same values as the API's. */
#ifndef JC_ARROW_COLUMNS_H
#define JC_ARROW_COLUMNS_H

#include "base/status.h"
#include "index/run.h"

enum { JC_COLUMN_COUNT = 16, JC_CLASS_CODE_MAX = 24 };

enum jc_column_type {
    JC_COLUMN_INT32,
    JC_COLUMN_INT64,
    JC_COLUMN_DOUBLE,
    JC_COLUMN_DATE,
    JC_COLUMN_TRUTH,
    JC_COLUMN_TEXT,
    JC_COLUMN_LIST, /* Of texts. */
};

/* How much of each system must be decoded for a column, in rising order of cost. */
enum jc_detail { JC_DETAIL_NONE, JC_DETAIL_STAR, JC_DETAIL_NAME };

/* Some systems of one run, decoded to some detail. */
struct jc_decoded {
    const struct jc_run *run;
    uint8_t slots[JC_RUN_MAX];
    uint32_t count;
    struct jc_system systems[JC_RUN_MAX];

    struct jc_padded_code {
        char text[JC_CLASS_CODE_MAX];
        size_t length;
    } class_codes[JC_TRAIT_CLASS + 1];
};

/* A column's values so far, as Arrow lays them out, but with a byte for each of its bits. */
struct jc_cells {
    size_t length;
    uint8_t *valid;   /* NULL unless the column can be null. */
    int32_t *offsets; /* NULL unless it has texts or lists. */
    void *values;     /* NULL if it has lists. */
    struct jc_cells *items;
};

struct jc_arrow_column { /* NOLINT(clang-analyzer-optin.performance.Padding): in reading order. */
    const char *name;
    enum jc_column_type type;
    bool nullable;
    size_t width; /* The most bytes of a value, or of a list's item. */
    enum jc_detail detail;

    /* Writes the rows' values after those that are there, and leaves the length to the caller.
     * There must be room for JC_RUN_MAX. */
    void (*put)(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant);
    unsigned variant;
};

struct jc_columns {
    const struct jc_arrow_column *items[JC_COLUMN_COUNT];
    size_t count;
};

/* Reads a list such as "id64,x,y,z". NULL stands for all, in the API's order. */
JC_MUST_USE enum jc_status jc_columns_read(const char *text, struct jc_columns *columns,
                                           struct jc_error *err);

void jc_decoded_init(struct jc_decoded *rows);

/* Takes the run's systems that are in the box and of those classes. */
void jc_decoded_read(struct jc_decoded *rows, const struct jc_run *run, struct jc_box box,
                     uint64_t classes, enum jc_detail detail);

/* Makes room for that many rows. False when memory is short. The caller releases the cells, on
 * failure too. */
JC_MUST_USE bool jc_cells_init(struct jc_cells *cells, const struct jc_arrow_column *column,
                               size_t capacity);
void jc_cells_clear(struct jc_cells *cells);
void jc_cells_release(struct jc_cells *cells);

#endif
