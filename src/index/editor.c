#include "index/editor.h"

#include <stdlib.h>

#include "index/relinker.h"

struct jc_editor {
    const struct jc_table *table;
    const struct jc_format *format;
    struct jc_relinker relinker;

    /* The old page that is being rewritten, and the first of its items that is not yet taken. */
    struct jc_table_cursor cursor;
    const struct jc_page *old_page;
    uint32_t old_slot;
    union jc_item old_item;
    uint64_t old_rank;

    /* Items waiting for a page: at most one more than it takes. */
    uint32_t count, most_items;
    uint8_t *items;
    uint64_t ranks[];
};

enum jc_status jc_editor_open(const struct jc_generation *base, enum jc_table_id id,
                              uint32_t most_items, struct jc_writer *writer,
                              struct jc_reclaim *reclaim, struct jc_editor **out,
                              struct jc_error *err)
{
    const struct jc_format *format = base->tables[id].format;
    const size_t room = JC_MIN(most_items, format->most_items) + 1;
    struct jc_editor *editor =
        malloc(sizeof *editor + room * (sizeof(uint64_t) + format->item_size));

    *out = editor;
    if (editor == NULL)
        return jc_fail_nomem(err);
    editor->table = &base->tables[id];
    editor->format = format;
    editor->old_page = NULL;
    editor->count = 0;
    editor->most_items = (uint32_t)room - 1;
    editor->items = (uint8_t *)(editor->ranks + room);
    jc_relinker_init(&editor->relinker, base, id, writer, reclaim);
    return JC_OK;
}

void jc_editor_close(struct jc_editor *editor)
{
    free(editor);
}

static void *item_at(const struct jc_editor *editor, uint32_t index)
{
    return editor->items + index * editor->format->item_size;
}

/* Where to end a page when there are too many items. About two thirds full leaves it room to
 * grow. Near there, the widest break between ranks gives both sides the most compact boxes. */
static uint32_t choose_cut(const struct jc_editor *editor)
{
    const uint64_t *ranks = editor->ranks;
    uint32_t best = JC_MAX(editor->most_items / 2, 1);

    for (uint32_t cut = best + 1; cut <= editor->most_items * 5 / 6; cut++)
        if ((ranks[cut] ^ ranks[cut - 1]) >= (ranks[best] ^ ranks[best - 1]))
            best = cut;
    return best;
}

static enum jc_status write_page(struct jc_editor *editor, struct jc_error *err)
{
    const struct jc_format *format = editor->format;
    struct jc_writer *writer = editor->relinker.writer;
    uint32_t count = editor->count > editor->most_items ? choose_cut(editor) : editor->count;
    struct jc_page *page;

    if (format->fit != NULL)
        count = format->fit(editor->items, count);
    JC_TRY(jc_writer_start_page(writer, format->kind, count, &page, err));
    const size_t size = format->encode(editor->items, count, page);
    JC_TRY(jc_relinker_add(&editor->relinker, editor->ranks[0],
                           jc_writer_keep_page(writer, page, size), err));

    editor->count -= count;
    memmove(editor->items, item_at(editor, count), editor->count * format->item_size);
    memmove(editor->ranks, editor->ranks + count, editor->count * sizeof *editor->ranks);
    return JC_OK;
}

/* The item stays among those waiting, where it can still be replaced or removed. */
static enum jc_status append(struct jc_editor *editor, uint64_t rank, const void *item, size_t size,
                             struct jc_error *err)
{
    memcpy(item_at(editor, editor->count), item, size);
    editor->ranks[editor->count++] = rank;
    return editor->count > editor->most_items ? write_page(editor, err) : JC_OK;
}

static bool has_old_item(const struct jc_editor *editor)
{
    return editor->old_page != NULL && editor->old_slot < editor->old_page->count;
}

static void read_old_item(struct jc_editor *editor)
{
    if (has_old_item(editor)) {
        editor->format->get(editor->old_page, editor->old_slot, &editor->old_item);
        editor->old_rank = editor->format->rank(&editor->old_item);
    }
}

static enum jc_status take_old_item(struct jc_editor *editor, struct jc_error *err)
{
    JC_TRY(append(editor, editor->old_rank, &editor->old_item, editor->format->item_size, err));
    editor->old_slot++;
    read_old_item(editor);
    return JC_OK;
}

static enum jc_status finish_old_page(struct jc_editor *editor, struct jc_error *err)
{
    while (has_old_item(editor))
        JC_TRY(take_old_item(editor, err));
    while (editor->count > 0)
        JC_TRY(write_page(editor, err));
    return JC_OK;
}

static enum jc_status open_page_for(struct jc_editor *editor, uint64_t rank, const void *item,
                                    struct jc_error *err)
{
    struct jc_table_cursor cursor = {0};

    if (editor->table->top.count == 0 ||
        (editor->old_page != NULL && rank < jc_table_fence(&editor->cursor)))
        return JC_OK;
    JC_TRY(jc_table_seek(&cursor, editor->table, rank, item, err));
    if (editor->old_page != NULL && !jc_table_precedes(&editor->cursor, &cursor))
        return JC_OK;

    JC_TRY(finish_old_page(editor, err));
    editor->cursor = cursor;
    editor->old_slot = 0;
    editor->old_page = jc_table_page(&cursor, err);
    if (editor->old_page == NULL)
        return JC_E_CORRUPT;
    read_old_item(editor);
    return jc_relinker_drop(&editor->relinker, &cursor, editor->old_page, err);
}

static int compare(const struct jc_editor *editor, uint64_t a_rank, const void *a, uint64_t b_rank,
                   const void *b)
{
    if (a_rank != b_rank || editor->format->tie_break == NULL)
        return JC_ORDER(a_rank, b_rank);
    return editor->format->tie_break(a, b);
}

/* Takes every old item up to this one. Its equal, if there is one, is then the last waiting. */
static enum jc_status reach(struct jc_editor *editor, uint64_t rank, const void *item, bool *found,
                            struct jc_error *err)
{
    JC_TRY(open_page_for(editor, rank, item, err));
    while (has_old_item(editor) &&
           compare(editor, editor->old_rank, &editor->old_item, rank, item) <= 0)
        JC_TRY(take_old_item(editor, err));

    const uint32_t last = editor->count - 1;
    *found = editor->count > 0 &&
             compare(editor, editor->ranks[last], item_at(editor, last), rank, item) == 0;
    return JC_OK;
}

enum jc_status jc_editor_find(struct jc_editor *editor, const void *item, const void **found,
                              struct jc_error *err)
{
    bool present;

    JC_TRY(reach(editor, editor->format->rank(item), item, &present, err));
    *found = present ? item_at(editor, editor->count - 1) : NULL;
    return JC_OK;
}

enum jc_status jc_editor_put(struct jc_editor *editor, const void *item, size_t size,
                             struct jc_error *err)
{
    const uint64_t rank = editor->format->rank(item);
    bool present;

    JC_TRY(reach(editor, rank, item, &present, err));
    editor->count -= present;
    return append(editor, rank, item, size, err);
}

enum jc_status jc_editor_remove(struct jc_editor *editor, const void *item, struct jc_error *err)
{
    bool present;

    JC_TRY(reach(editor, editor->format->rank(item), item, &present, err));
    editor->count -= present;
    return JC_OK;
}

enum jc_status jc_editor_finish(struct jc_editor *editor, struct jc_error *err)
{
    JC_TRY(finish_old_page(editor, err));
    return jc_relinker_finish(&editor->relinker, err);
}
