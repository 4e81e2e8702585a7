#include "arrow/record_batch.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    NODES_MAX = 2 * JC_COLUMN_COUNT, /* The columns, and the items of those that are lists. */
    BUFFERS_MAX = 3,
    ALIGNMENT = 64, /* As Arrow recommends. */
    HUGE_PAGE_BYTES = 2 << 20,
    RUN_BYTES_MAX = 1024 * JC_RUN_MAX, /* With the longest names, and every fact in every list. */
};

static const char *const FORMATS[] = {
    [JC_COLUMN_INT32] = "i",  [JC_COLUMN_INT64] = "l", [JC_COLUMN_DOUBLE] = "g",
    [JC_COLUMN_DATE] = "tdD", [JC_COLUMN_TRUTH] = "b", [JC_COLUMN_TEXT] = "u",
    [JC_COLUMN_LIST] = "+l",
};

/* Nullable, as the items of every other producer's lists are, so that the types compare equal. */
static const struct jc_arrow_column ITEM = {
    .name = "item", .type = JC_COLUMN_TEXT, .nullable = true};

/* All the nodes below a root share one allocation, which the last to be released frees. */
struct schema_tree {
    atomic_uint unreleased;
    struct ArrowSchema nodes[NODES_MAX], *links[NODES_MAX];
};

struct array_tree {
    atomic_uint unreleased;
    struct ArrowArray nodes[NODES_MAX], *links[NODES_MAX];
    const void *buffers[NODES_MAX + 1][BUFFERS_MAX];
    bool is_huge_page;
    uint8_t *end; /* Of the bytes that are in use. */
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

/* Page faults would take longer than all the rest. So a full batch is one huge page, and the last
 * that was released is kept for the next. */
static _Atomic(struct array_tree *) spare;

static struct array_tree *allocate_tree(size_t size)
{
    const bool is_huge_page = size > HUGE_PAGE_BYTES / 4 * 3;
    struct array_tree *tree =
        is_huge_page ? atomic_exchange(&spare, NULL) : aligned_alloc(ALIGNMENT, size);

    assert(size <= HUGE_PAGE_BYTES);
    if (is_huge_page && tree == NULL && (tree = aligned_alloc(HUGE_PAGE_BYTES, HUGE_PAGE_BYTES)))
        madvise(tree, HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    if (tree != NULL)
        tree->is_huge_page = is_huge_page;
    return tree;
}

static void release_schema(struct ArrowSchema *schema)
{
    struct schema_tree *tree = schema->private_data;

    for (int64_t i = 0; i < schema->n_children; i++)
        if (schema->children[i]->release != NULL)
            schema->children[i]->release(schema->children[i]);
    schema->release = NULL;
    if (--tree->unreleased == 0)
        free(tree);
}

static void release_array(struct ArrowArray *array)
{
    struct array_tree *tree = array->private_data;

    for (int64_t i = 0; i < array->n_children; i++)
        if (array->children[i]->release != NULL)
            array->children[i]->release(array->children[i]);
    array->release = NULL;
    if (--tree->unreleased == 0)
        free(tree->is_huge_page ? atomic_exchange(&spare, tree) : tree);
}

static void describe(struct schema_tree *tree, size_t node, const struct jc_arrow_column *column)
{
    const bool is_list = column->type == JC_COLUMN_LIST;

    tree->unreleased++;
    tree->links[node] = &tree->nodes[node];
    tree->nodes[node] = (struct ArrowSchema){
        .format = FORMATS[column->type],
        .name = column->name,
        .flags = column->nullable ? ARROW_FLAG_NULLABLE : 0,
        .n_children = is_list,
        .children = is_list ? &tree->links[JC_COLUMN_COUNT + node] : NULL,
        .release = release_schema,
        .private_data = tree,
    };
    if (is_list)
        describe(tree, JC_COLUMN_COUNT + node, &ITEM);
}

bool jc_record_batch_schema(const struct jc_columns *columns, struct ArrowSchema *out)
{
    struct schema_tree *tree = malloc(sizeof *tree);

    if (tree == NULL)
        return false;
    atomic_init(&tree->unreleased, 1);
    for (size_t i = 0; i < columns->count; i++)
        describe(tree, i, columns->items[i]);
    *out = (struct ArrowSchema){
        .format = "+s",
        .name = "",
        .n_children = (int64_t)columns->count,
        .children = tree->links,
        .release = release_schema,
        .private_data = tree,
    };
    return true;
}

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t bitmap_size(const struct jc_cells *cells)
{
    return (cells->length + 7) / 8;
}

static size_t offsets_size(const struct jc_cells *cells)
{
    return cells->offsets != NULL ? (cells->length + 1) * sizeof *cells->offsets : 0;
}

static size_t values_size(const struct jc_cells *cells, const struct jc_arrow_column *column)
{
    return column->type == JC_COLUMN_TRUTH  ? bitmap_size(cells)
           : column->type == JC_COLUMN_TEXT ? (size_t)cells->offsets[cells->length]
                                            : cells->length * column->width;
}

static size_t copied_size(const struct jc_cells *cells, const struct jc_arrow_column *column)
{
    return aligned(cells->valid != NULL ? bitmap_size(cells) : 0) + aligned(offsets_size(cells)) +
           (column->type == JC_COLUMN_LIST ? copied_size(cells->items, &ITEM)
                                           : aligned(values_size(cells, column)));
}

static uint8_t *take(struct array_tree *tree, size_t size)
{
    uint8_t *buffer = tree->end;

    tree->end += aligned(size);
    memset(buffer + size, 0, aligned(size) - size);
    return buffer;
}

static const void *copy_bytes(struct array_tree *tree, const void *bytes, size_t size)
{
    return memcpy(take(tree, size), bytes, size);
}

/* Packs bytes of 0 and 1 into bits. */
static const void *copy_bits(struct array_tree *tree, const uint8_t *truths, size_t count)
{
    uint8_t *bitmap = take(tree, (count + 7) / 8);
    size_t i = 0;

    for (uint64_t eight; i + 8 <= count; i += 8) {
        memcpy(&eight, truths + i, sizeof eight);
        bitmap[i / 8] = (uint8_t)(eight * 0x0102040810204080u >> 56);
    }
    for (uint8_t rest = 0; i < count; i++)
        bitmap[i / 8] = rest |= (uint8_t)(truths[i] << i % 8);
    return bitmap;
}

static void copy(struct array_tree *tree, size_t node, const struct jc_cells *cells,
                 const struct jc_arrow_column *column)
{
    const bool is_list = column->type == JC_COLUMN_LIST;
    const void **buffer = tree->buffers[node];

    *buffer++ = cells->valid != NULL ? copy_bits(tree, cells->valid, cells->length) : NULL;
    if (cells->offsets != NULL)
        *buffer++ = copy_bytes(tree, cells->offsets, offsets_size(cells));
    if (is_list)
        copy(tree, JC_COLUMN_COUNT + node, cells->items, &ITEM);
    else if (column->type == JC_COLUMN_TRUTH)
        *buffer++ = copy_bits(tree, cells->values, cells->length);
    else
        *buffer++ = copy_bytes(tree, cells->values, values_size(cells, column));

    tree->unreleased++;
    tree->links[node] = &tree->nodes[node];
    tree->nodes[node] = (struct ArrowArray){
        .length = (int64_t)cells->length,
        .null_count = cells->valid != NULL ? -1 : 0, /* Left for whoever wants it to count. */
        .n_buffers = buffer - tree->buffers[node],
        .n_children = is_list,
        .buffers = tree->buffers[node],
        .children = is_list ? &tree->links[JC_COLUMN_COUNT + node] : NULL,
        .release = release_array,
        .private_data = tree,
    };
}

static size_t tree_size(const struct jc_columns *columns, const struct jc_cells *cells)
{
    size_t size = sizeof(struct array_tree);

    for (size_t i = 0; i < columns->count; i++)
        size += copied_size(&cells[i], columns->items[i]);
    return size;
}

bool jc_record_batch_is_full(const struct jc_columns *columns, const struct jc_cells *cells)
{
    return cells->length + JC_RUN_MAX > JC_RECORD_BATCH_MAX ||
           tree_size(columns, cells) + RUN_BYTES_MAX > HUGE_PAGE_BYTES;
}

bool jc_record_batch_make(const struct jc_columns *columns, const struct jc_cells *cells,
                          struct ArrowArray *out)
{
    struct array_tree *tree = allocate_tree(tree_size(columns, cells));

    if (tree == NULL)
        return false;
    atomic_init(&tree->unreleased, 1);
    tree->end = tree->bytes;
    for (size_t i = 0; i < columns->count; i++)
        copy(tree, i, &cells[i], columns->items[i]);
    tree->buffers[NODES_MAX][0] = NULL;
    *out = (struct ArrowArray){
        .length = (int64_t)cells->length,
        .n_buffers = 1,
        .n_children = (int64_t)columns->count,
        .buffers = tree->buffers[NODES_MAX],
        .children = tree->links,
        .release = release_array,
        .private_data = tree,
    };
    return true;
}
