#include "index/table.h"

static bool check_directory(const struct jc_page *page)
{
    return sizeof *page + page->count * (sizeof(uint64_t) + sizeof(struct jc_link)) <= page->size;
}

const struct jc_format JC_FORMAT_DIRECTORY = {
    .kind = JC_PAGE_DIRECTORY,
    .most_items = JC_DIRECTORY_MAX,
    .check = check_directory,
};

const struct jc_page *jc_table_follow(const struct jc_table *table, struct jc_link link,
                                      const struct jc_format *format, struct jc_error *err)
{
    if (link.pack >= table->pack_count || table->packs[link.pack] == NULL) {
        jc_error_set(err, "the index is damaged: it links to pack %u, which it lacks", link.pack);
        return NULL;
    }
    return jc_pack_page(table->packs[link.pack], link.offset, format, err);
}

enum jc_status jc_table_directory(const struct jc_table *table, uint32_t branch,
                                  struct jc_directory *directory, struct jc_error *err)
{
    const struct jc_page *page =
        jc_table_follow(table, table->top.links[branch], &JC_FORMAT_DIRECTORY, err);

    if (page == NULL)
        return JC_E_CORRUPT;
    *directory = jc_directory_at(page + 1, page->count);
    return JC_OK;
}

/* The last entry whose rank is below that one, or else the first. It compiles to no branches. */
static uint32_t last_below(const struct jc_directory *directory, uint64_t rank)
{
    uint32_t at = 0;

    for (uint32_t count = directory->count; count > 1; count -= count / 2)
        at += directory->ranks[at + count / 2] < rank ? count / 2 : 0;
    return at;
}

/* Moves *at on to the last entry whose first item is not above `item`. Ranks alone cannot tell
 * that among entries of the item's own rank, so their pages are read. */
static enum jc_status settle_ties(const struct jc_table *table,
                                  const struct jc_directory *directory, uint64_t rank,
                                  const void *item, uint32_t *at, struct jc_error *err)
{
    if (item == NULL || *at + 1 == directory->count || directory->ranks[*at + 1] != rank)
        return JC_OK;

    for (uint32_t end = directory->count; end - *at > 1;) {
        const uint32_t middle = *at + (end - *at) / 2;
        bool above = directory->ranks[middle] != rank;

        if (!above && table->format->tie_break != NULL) {
            struct jc_directory below = {.links = &directory->links[middle]};
            union jc_item first;

            if (directory == &table->top)
                JC_TRY(jc_table_directory(table, middle, &below, err));
            const struct jc_page *page = jc_table_follow(table, *below.links, table->format, err);
            if (page == NULL)
                return JC_E_CORRUPT;
            table->format->get(page, 0, &first);
            above = table->format->tie_break(&first, item) > 0;
        }
        *(above ? &end : at) = middle;
    }
    return JC_OK;
}

/* Walks seek near to where they are, so the top seldom needs searching again. */
static bool is_in_branch(const struct jc_table_cursor *cursor, uint64_t rank)
{
    const struct jc_directory *top = &cursor->table->top;

    return !jc_table_at_end(cursor) && top->ranks[cursor->branch] < rank &&
           (cursor->branch + 1 == top->count || rank < top->ranks[cursor->branch + 1]);
}

enum jc_status jc_table_seek(struct jc_table_cursor *cursor, const struct jc_table *table,
                             uint64_t rank, const void *item, struct jc_error *err)
{
    if (cursor->table != table || !is_in_branch(cursor, rank)) {
        *cursor = (struct jc_table_cursor){.table = table, .branch = last_below(&table->top, rank)};
        if (jc_table_at_end(cursor))
            return JC_OK;
        JC_TRY(settle_ties(table, &table->top, rank, item, &cursor->branch, err));
        JC_TRY(jc_table_directory(table, cursor->branch, &cursor->directory, err));
    }
    cursor->leaf = last_below(&cursor->directory, rank);
    return settle_ties(table, &cursor->directory, rank, item, &cursor->leaf, err);
}

enum jc_status jc_table_step(struct jc_table_cursor *cursor, struct jc_error *err)
{
    if (++cursor->leaf < cursor->directory.count)
        return JC_OK;
    cursor->leaf = 0;
    cursor->branch++;
    if (jc_table_at_end(cursor))
        return JC_OK;
    return jc_table_directory(cursor->table, cursor->branch, &cursor->directory, err);
}

int jc_item_compare(const struct jc_format *format, const void *a, const void *b)
{
    const uint64_t a_rank = format->rank(a), b_rank = format->rank(b);

    if (a_rank != b_rank || format->tie_break == NULL)
        return JC_ORDER(a_rank, b_rank);
    return format->tie_break(a, b);
}

enum jc_status jc_table_read_from(struct jc_table_reader *reader, const struct jc_table *table,
                                  const void *from, struct jc_error *err)
{
    const struct jc_format *format = table->format;

    reader->cursor.table = NULL;
    reader->slot = 0;
    JC_TRY(jc_table_seek(&reader->cursor, table, from != NULL ? format->rank(from) : 0, from, err));
    do
        JC_TRY(jc_table_read_next(reader, err));
    while (reader->has_item && from != NULL && jc_item_compare(format, &reader->item, from) < 0);
    return JC_OK;
}

enum jc_status jc_table_read_next(struct jc_table_reader *reader, struct jc_error *err)
{
    reader->has_item = !jc_table_at_end(&reader->cursor);
    if (!reader->has_item)
        return JC_OK;

    const struct jc_page *page = jc_table_page(&reader->cursor, err);
    if (page == NULL)
        return JC_E_CORRUPT;
    reader->cursor.table->format->get(page, reader->slot, &reader->item);
    if (++reader->slot < page->count)
        return JC_OK;
    reader->slot = 0;
    return jc_table_step(&reader->cursor, err);
}
