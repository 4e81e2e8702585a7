#include "arrow/columns.h"

#include <assert.h>
#include <stdlib.h>

#include "arrow/id64s.h"
#include "galaxy/correction.h"
#include "galaxy/permit.h"

enum {
    FACT_NAME_MAX = sizeof "companion_ls",
    LIST_MAX = JC_FACT_COUNT + 1,
    LANES = 8,
    SHORT_CODE_MAX = 4
};

/* Where the next value goes, if each has that type. */
#define NEXT(type, cells) ((type *)(cells)->values + (cells)->length)

static void put_id64(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    uint64_t *out = NEXT(uint64_t, cells);

    (void)variant;
    if (rows->count == rows->run->count) {
        jc_run_id64s(rows->run, out);
        return;
    }
    for (uint32_t i = 0; i < rows->count; i++)
        out[i] = jc_run_id64(rows->run, rows->slots[i]);
}

static void put_name(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    int32_t *offsets = cells->offsets + cells->length;
    char *text = cells->values;

    (void)variant;
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct jc_system *system = &rows->systems[i];

        offsets[i + 1] = offsets[i] + (int32_t)jc_name_spell(&system->name, system->star.id64,
                                                             text + offsets[i]);
    }
}

static void put_coordinate(struct jc_cells *cells, const struct jc_decoded *rows, unsigned axis)
{
    const struct jc_run *run = rows->run;
    const uint16_t *offsets = (const uint16_t *[]){run->x, run->y, run->z}[axis];
    const int32_t low = (int32_t[]){run->bounds.low.x, run->bounds.low.y, run->bounds.low.z}[axis];
    double *out = NEXT(double, cells);

    if (rows->count < run->count) {
        for (uint32_t i = 0; i < rows->count; i++)
            out[i] = jc_ly(low + offsets[rows->slots[i]]);
        return;
    }
    /* Overrunning to a multiple of LANES lets the compiler use vector instructions. */
    for (size_t i = 0; i < run->count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            out[i + lane] = jc_ly(low + offsets[i + lane]);
}

static unsigned class_at(const uint8_t *traits, uint8_t slot)
{
    return traits[slot] & JC_TRAIT_CLASS;
}

/* Copying the padding too takes one move for all but the rarest classes. */
static void put_class(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    int32_t *offsets = cells->offsets + cells->length;
    uint8_t *valid = cells->valid + cells->length;
    const uint8_t *traits = rows->run->traits;
    char *text = cells->values;
    size_t end = (size_t)offsets[0];

    (void)variant;
    for (size_t i = 0, count = rows->count; i < count; i++) {
        const struct jc_padded_code *code = &rows->class_codes[class_at(traits, rows->slots[i])];
        const size_t length = code->length;

        memcpy(text + end, code->text, SHORT_CODE_MAX);
        if (__builtin_expect(length > SHORT_CODE_MAX, false))
            memcpy(text + end, code->text, sizeof code->text);
        end += length;
        offsets[i + 1] = (int32_t)end;
        valid[i] = length > 0;
    }
}

static void put_scoopable(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    uint8_t *out = NEXT(uint8_t, cells);

    (void)variant;
    for (uint32_t i = 0; i < rows->count; i++)
        out[i] = jc_class_is_scoopable(class_at(rows->run->traits, rows->slots[i]));
}

static void put_unless_zero(struct jc_cells *cells, uint32_t row, uint32_t value)
{
    NEXT(uint32_t, cells)[row] = value;
    cells->valid[cells->length + row] = value != 0;
}

static void put_companion(struct jc_cells *cells, const struct jc_decoded *rows, unsigned kind)
{
    for (uint32_t i = 0; i < rows->count; i++)
        put_unless_zero(cells, i, rows->systems[i].star.companion_ls[kind]);
}

static void put_day(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    (void)variant;
    for (uint32_t i = 0; i < rows->count; i++)
        put_unless_zero(cells, i, rows->systems[i].star.day);
}

static void put_permit(struct jc_cells *cells, const struct jc_decoded *rows, unsigned variant)
{
    const bool locks_near = jc_permit_locks_any(rows->run->bounds);
    uint8_t *out = NEXT(uint8_t, cells);

    (void)variant;
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct jc_star *star = &rows->systems[i].star;

        out[i] = locks_near ? jc_permit_needed(star) : (star->flags & JC_PERMIT) != 0;
    }
}

static void add_items(struct jc_cells *items, struct jc_fact_names names)
{
    char *text = items->values;

    for (const char **name = names.items; *name != NULL; name++) {
        const char *end = stpcpy(text + items->offsets[items->length], *name);

        items->offsets[++items->length] = (int32_t)(end - text);
    }
}

static void put_facts(struct jc_cells *cells, const struct jc_decoded *rows, unsigned list)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct jc_star *star = &rows->systems[i].star;

        if (!jc_star_lists_nothing(star))
            add_items(cells->items, jc_facts_listed(star, list));
        cells->offsets[cells->length + i + 1] = (int32_t)cells->items->length;
    }
}

/* clang-format off */
static const struct jc_arrow_column COLUMNS[JC_COLUMN_COUNT] = {
    {"id64",         JC_COLUMN_INT64,  false, 8,                 JC_DETAIL_NONE,  put_id64,       0},
    {"name",         JC_COLUMN_TEXT,   false, JC_NAME_BUFFER,    JC_DETAIL_NAME,  put_name,       0},
    {"x",            JC_COLUMN_DOUBLE, false, 8,                 JC_DETAIL_NONE,  put_coordinate, 0},
    {"y",            JC_COLUMN_DOUBLE, false, 8,                 JC_DETAIL_NONE,  put_coordinate, 1},
    {"z",            JC_COLUMN_DOUBLE, false, 8,                 JC_DETAIL_NONE,  put_coordinate, 2},
    {"class",        JC_COLUMN_TEXT,   true,  JC_CLASS_CODE_MAX, JC_DETAIL_NONE,  put_class,      0},
    {"scoopable",    JC_COLUMN_TRUTH,  false, 1,                 JC_DETAIL_NONE,  put_scoopable,  0},
    {"companion_ls", JC_COLUMN_INT32,  true,  4,                 JC_DETAIL_STAR,  put_companion,  JC_COMPANION_SCOOP},
    {"neutron_ls",   JC_COLUMN_INT32,  true,  4,                 JC_DETAIL_STAR,  put_companion,  JC_COMPANION_NEUTRON},
    {"dwarf_ls",     JC_COLUMN_INT32,  true,  4,                 JC_DETAIL_STAR,  put_companion,  JC_COMPANION_DWARF},
    {"permit",       JC_COLUMN_TRUTH,  false, 1,                 JC_DETAIL_STAR,  put_permit,     0},
    {"updated",      JC_COLUMN_DATE,   true,  4,                 JC_DETAIL_STAR,  put_day,        0},
    {"unconfirmed",  JC_COLUMN_LIST,   false, FACT_NAME_MAX,     JC_DETAIL_STAR,  put_facts,      JC_LIST_UNCONFIRMED},
    {"pinned",       JC_COLUMN_LIST,   false, FACT_NAME_MAX,     JC_DETAIL_STAR,  put_facts,      JC_LIST_PINNED},
    {"disputed",     JC_COLUMN_LIST,   false, FACT_NAME_MAX,     JC_DETAIL_STAR,  put_facts,      JC_LIST_DISPUTED},
    {"one_source",   JC_COLUMN_LIST,   false, FACT_NAME_MAX,     JC_DETAIL_STAR,  put_facts,      JC_LIST_ONE_SOURCE},
};
/* clang-format on */

static enum jc_status choose(struct jc_columns *columns, const char *name, size_t length,
                             struct jc_error *err)
{
    for (const struct jc_arrow_column *column = COLUMNS; column < COLUMNS + JC_COLUMN_COUNT;
         column++) {
        if (strncmp(column->name, name, length) != 0 || column->name[length] != '\0')
            continue;
        for (size_t i = 0; i < columns->count; i++)
            if (columns->items[i] == column)
                return jc_fail(err, JC_E_REQUEST, "columns: give %s only once", column->name);
        columns->items[columns->count++] = column;
        return JC_OK;
    }
    return jc_fail(err, JC_E_REQUEST,
                   "columns: \"%.*s\" is not one; give fields of a system, as in id64,name,x",
                   (int)JC_MIN(length, 100), name);
}

enum jc_status jc_columns_read(const char *text, struct jc_columns *columns, struct jc_error *err)
{
    columns->count = 0;
    if (text == NULL) {
        for (; columns->count < JC_COLUMN_COUNT; columns->count++)
            columns->items[columns->count] = &COLUMNS[columns->count];
        return JC_OK;
    }
    do {
        text += strspn(text, " ");

        const size_t length = strcspn(text, ",");
        JC_TRY(choose(columns, text, length, err));
        text += length;
    } while (*text++ == ',');
    return JC_OK;
}

void jc_decoded_init(struct jc_decoded *rows)
{
    memset(rows->class_codes, 0, sizeof rows->class_codes);
    for (unsigned star_class = JC_CLASS_O; star_class < JC_CLASS_COUNT; star_class++) {
        struct jc_padded_code *padded = &rows->class_codes[star_class];
        const char *code = jc_class_code(star_class);

        assert(strlen(code) < sizeof padded->text);
        padded->length = (size_t)(stpcpy(padded->text, code) - padded->text);
    }
}

static void keep_classes(struct jc_decoded *rows, uint64_t classes)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < rows->count; i++) {
        rows->slots[kept] = rows->slots[i];
        kept += (classes >> class_at(rows->run->traits, rows->slots[i]) & 1) != 0;
    }
    rows->count = kept;
}

void jc_decoded_read(struct jc_decoded *rows, const struct jc_run *run, struct jc_box box,
                     uint64_t classes, enum jc_detail detail)
{
    rows->run = run;
    rows->count = jc_run_select(run, box, rows->slots);
    if (classes != JC_ANY_CLASS)
        keep_classes(rows, classes);
    for (uint32_t i = 0; detail == JC_DETAIL_STAR && i < rows->count; i++)
        jc_run_star(run, rows->slots[i], &rows->systems[i].star);
    for (uint32_t i = 0; detail == JC_DETAIL_NAME && i < rows->count; i++)
        jc_run_system(run, rows->slots[i], &rows->systems[i]);
}

static bool make_offsets(struct jc_cells *cells, size_t capacity)
{
    cells->offsets = reallocarray(NULL, capacity + 1, sizeof *cells->offsets);
    if (cells->offsets != NULL)
        cells->offsets[0] = 0;
    return cells->offsets != NULL;
}

bool jc_cells_init(struct jc_cells *cells, const struct jc_arrow_column *column, size_t capacity)
{
    *cells = (struct jc_cells){0};
    if (column->nullable && (cells->valid = malloc(capacity)) == NULL)
        return false;
    if (column->type >= JC_COLUMN_TEXT && !make_offsets(cells, capacity))
        return false;
    if (column->type != JC_COLUMN_LIST)
        return (cells->values = reallocarray(NULL, capacity, column->width)) != NULL;

    const struct jc_arrow_column item = {.type = JC_COLUMN_TEXT, .width = column->width};
    cells->items = malloc(sizeof *cells->items);
    return cells->items != NULL && jc_cells_init(cells->items, &item, capacity * LIST_MAX);
}

void jc_cells_clear(struct jc_cells *cells)
{
    for (; cells != NULL; cells = cells->items)
        cells->length = 0;
}

void jc_cells_release(struct jc_cells *cells)
{
    if (cells->items != NULL)
        jc_cells_release(cells->items);
    free(cells->items);
    free(cells->valid);
    free(cells->offsets);
    free(cells->values);
}
