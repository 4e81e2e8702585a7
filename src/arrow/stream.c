#include "arrow/stream.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "arrow/record_batch.h"
#include "view/scan.h"
#include "view/stack.h"

enum {
    BATCH_PAGES_MAX = 1 << 15, /* However few systems match, the consumer soon has control back. */
    SHED_PAGES = 1 << 17,      /* About 150 MB. */
};

struct reader {
    struct jc_view *view;
    struct jc_box box;
    uint64_t classes;
    struct jc_columns columns;
    enum jc_detail detail;

    struct jc_scan scan;
    bool scanned;
    struct jc_decoded rows;
    struct jc_cells cells[JC_COLUMN_COUNT];

    enum jc_status status; /* A failure is final. */
    struct jc_error err;
    char explanation[sizeof(struct jc_error) + 32];
};

/* The highway has every neutron star and white dwarf in a small share of the pages, but no names.
 */
static enum jc_table_id choose_table(uint64_t classes, enum jc_detail detail)
{
    const uint64_t boosting = (UINT64_C(2) << JC_CLASS_LAST_DWARF) - (1 << JC_CLASS_NEUTRON);

    return (classes & ~boosting) == 0 && detail < JC_DETAIL_NAME ? JC_TABLE_HIGHWAY
                                                                 : JC_TABLE_SYSTEMS;
}

static void add_run(struct reader *reader, const struct jc_run *run)
{
    struct jc_decoded *rows = &reader->rows;

    jc_decoded_read(rows, run, reader->box, reader->classes, reader->detail);
    for (size_t i = 0; rows->count > 0 && i < reader->columns.count; i++) {
        const struct jc_arrow_column *column = reader->columns.items[i];

        column->put(&reader->cells[i], rows, column->variant);
        reader->cells[i].length += rows->count;
    }
}

/* Pages that have been read count as the process's memory until they are shed. The count is the
 * process's too, since a galaxy may be read through many small streams. */
static void shed_now_and_then(const struct jc_view *view, unsigned pages)
{
    static atomic_uint pages_read;

    if (atomic_fetch_add(&pages_read, pages) % SHED_PAGES + pages >= SHED_PAGES)
        jc_generation_shed(jc_view_generation(view));
}

static void fill_cells(struct reader *reader)
{
    unsigned pages = 0;

    for (size_t i = 0; i < reader->columns.count; i++)
        jc_cells_clear(&reader->cells[i]);
    while (!reader->scanned && pages < BATCH_PAGES_MAX &&
           !jc_record_batch_is_full(&reader->columns, reader->cells)) {
        reader->scanned = !jc_scan_next(&reader->scan);
        if (!reader->scanned)
            add_run(reader, &reader->scan.run);
        pages++;
    }
    shed_now_and_then(reader->view, pages);
    reader->status = reader->scan.status;
}

static int error_number(const struct reader *reader)
{
    return reader->status == JC_OK ? 0 : reader->status == JC_E_NOMEM ? ENOMEM : EIO;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out)
{
    struct reader *reader = stream->private_data;

    if (reader->status == JC_OK && !jc_record_batch_schema(&reader->columns, out))
        reader->status = jc_fail_nomem(&reader->err);
    return error_number(reader);
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out)
{
    struct reader *reader = stream->private_data;

    *out = (struct ArrowArray){0}; /* The end. */
    if (reader->status == JC_OK)
        fill_cells(reader);
    if (reader->status == JC_OK && (reader->cells->length > 0 || !reader->scanned) &&
        !jc_record_batch_make(&reader->columns, reader->cells, out))
        reader->status = jc_fail_nomem(&reader->err);
    return error_number(reader);
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    struct reader *reader = stream->private_data;

    if (reader->status == JC_OK)
        return NULL;
    snprintf(reader->explanation, sizeof reader->explanation, "%s: %s",
             jc_status_info(reader->status)->code, reader->err.text);
    return reader->explanation;
}

static void release(struct ArrowArrayStream *stream)
{
    struct reader *reader = stream->private_data;

    for (size_t i = 0; i < reader->columns.count; i++)
        jc_cells_release(&reader->cells[i]);
    jc_view_unpin(reader->view);
    free(reader);
    stream->release = NULL;
}

enum jc_status jc_arrow_stream_open(struct jc_view *view, struct jc_box box, uint64_t classes,
                                    const struct jc_columns *columns, struct ArrowArrayStream *out,
                                    struct jc_error *err)
{
    struct reader *reader = calloc(1, sizeof *reader);

    if (reader == NULL)
        return jc_fail_nomem(err);
    reader->view = jc_view_pin(view);
    reader->box = box;
    reader->classes = classes;
    reader->columns = *columns;
    *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, reader};

    for (size_t i = 0; i < columns->count; i++) {
        reader->detail = JC_MAX(reader->detail, columns->items[i]->detail);
        if (!jc_cells_init(&reader->cells[i], columns->items[i], JC_RECORD_BATCH_MAX)) {
            release(out);
            return jc_fail_nomem(err);
        }
    }
    jc_decoded_init(&reader->rows);
    jc_scan_start(&reader->scan, view, choose_table(classes, reader->detail), box, &reader->err);
    return JC_OK;
}
