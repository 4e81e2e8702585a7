#include "index/relinker.h"

/* A fresh directory page has room to grow before it must split. */
enum { DIRECTORY_FILL = JC_DIRECTORY_MAX * 2 / 3 };

void jc_relinker_init(struct jc_relinker *relinker, const struct jc_generation *base,
                      enum jc_table_id id, struct jc_writer *writer, struct jc_reclaim *reclaim)
{
    relinker->writer = writer;
    relinker->reclaim = reclaim;
    relinker->top = jc_writer_top(writer, id);
    relinker->next = (struct jc_table_cursor){.table = &base->tables[id]};
    relinker->count = 0;
}

static enum jc_status add_to_top(struct jc_relinker *relinker, uint64_t rank, struct jc_link link,
                                 struct jc_error *err)
{
    if (!JC_ARRAY_PUSH(&relinker->top->ranks, rank) || !JC_ARRAY_PUSH(&relinker->top->links, link))
        return jc_fail_nomem(err);
    return JC_OK;
}

static enum jc_status write_directory(struct jc_relinker *relinker, uint32_t count,
                                      struct jc_error *err)
{
    uint64_t *ranks = relinker->ranks;
    struct jc_link *links = relinker->links;
    struct jc_page *page;

    if (count == 0)
        return JC_OK;
    JC_TRY(jc_writer_start_page(relinker->writer, JC_PAGE_DIRECTORY, count, &page, err));
    const uint8_t *end =
        mempcpy(mempcpy(page + 1, ranks, count * sizeof *ranks), links, count * sizeof *links);
    const struct jc_link link =
        jc_writer_keep_page(relinker->writer, page, (size_t)(end - (const uint8_t *)page));
    JC_TRY(add_to_top(relinker, ranks[0], link, err));

    relinker->count -= count;
    memmove(ranks, ranks + count, relinker->count * sizeof *ranks);
    memmove(links, links + count, relinker->count * sizeof *links);
    return JC_OK;
}

enum jc_status jc_relinker_add(struct jc_relinker *relinker, uint64_t rank, struct jc_link link,
                               struct jc_error *err)
{
    if (relinker->count == JC_DIRECTORY_MAX)
        JC_TRY(write_directory(relinker, DIRECTORY_FILL, err));
    relinker->ranks[relinker->count] = rank;
    relinker->links[relinker->count++] = link;
    return JC_OK;
}

static enum jc_status move_page(struct jc_relinker *relinker, struct jc_link *link,
                                struct jc_error *err)
{
    const struct jc_page *old = jc_table_page(&relinker->next, err);
    struct jc_page *copy;

    if (old == NULL)
        return JC_E_CORRUPT;
    JC_TRY(jc_writer_start_page(relinker->writer, old->kind, old->count, &copy, err));
    memcpy(copy, old, old->size);
    jc_writer_retire(relinker->writer, *link, old);
    jc_reclaim_moved(relinker->reclaim, *link, old->size);
    *link = jc_writer_keep_page(relinker->writer, copy, old->size);
    return JC_OK;
}

static enum jc_status carry_leaves(struct jc_relinker *relinker, uint32_t end, struct jc_error *err)
{
    for (struct jc_table_cursor *next = &relinker->next; next->leaf < end; next->leaf++) {
        struct jc_link link = next->directory.links[next->leaf];

        if (jc_reclaim_wants(relinker->reclaim, link))
            JC_TRY(move_page(relinker, &link, err));
        JC_TRY(jc_relinker_add(relinker, next->directory.ranks[next->leaf], link, err));
    }
    return JC_OK;
}

static void start_rewriting(struct jc_relinker *relinker, struct jc_directory directory)
{
    struct jc_table_cursor *next = &relinker->next;

    next->directory = directory;
    jc_writer_retire(relinker->writer, next->table->top.links[next->branch],
                     jc_directory_page(directory));
}

/* A directory page that no edit touches is rewritten all the same if it, or a page that it lists,
 * is in a pack that is being emptied. */
static enum jc_status consider_reclaiming(struct jc_relinker *relinker, struct jc_error *err)
{
    const struct jc_table_cursor *next = &relinker->next;
    struct jc_reclaim *reclaim = relinker->reclaim;
    bool wanted = jc_reclaim_wants(reclaim, next->table->top.links[next->branch]);
    struct jc_directory directory;

    JC_TRY(jc_table_directory(next->table, next->branch, &directory, err));
    for (uint32_t i = 0; i < directory.count && !wanted; i++)
        wanted = jc_reclaim_wants(reclaim, directory.links[i]);
    if (wanted) {
        start_rewriting(relinker, directory);
        reclaim->budget_bytes -= jc_directory_page(directory)->size;
    }
    return JC_OK;
}

static enum jc_status carry_branches(struct jc_relinker *relinker, uint32_t end,
                                     struct jc_error *err)
{
    struct jc_table_cursor *next = &relinker->next;
    const struct jc_directory *top = &next->table->top;

    while (next->branch < end) {
        if (next->directory.count == 0 && relinker->reclaim->budget_bytes > 0)
            JC_TRY(consider_reclaiming(relinker, err));
        if (next->directory.count > 0) {
            JC_TRY(carry_leaves(relinker, next->directory.count, err));
        } else {
            JC_TRY(write_directory(relinker, relinker->count, err));
            JC_TRY(add_to_top(relinker, top->ranks[next->branch], top->links[next->branch], err));
        }
        *next = (struct jc_table_cursor){.table = next->table, .branch = next->branch + 1};
    }
    return JC_OK;
}

enum jc_status jc_relinker_drop(struct jc_relinker *relinker, const struct jc_table_cursor *cursor,
                                const struct jc_page *page, struct jc_error *err)
{
    struct jc_table_cursor *next = &relinker->next;

    JC_TRY(carry_branches(relinker, cursor->branch, err));
    if (next->directory.count == 0)
        start_rewriting(relinker, cursor->directory);
    JC_TRY(carry_leaves(relinker, cursor->leaf, err));
    jc_writer_retire(relinker->writer, cursor->directory.links[next->leaf++], page);
    return JC_OK;
}

enum jc_status jc_relinker_finish(struct jc_relinker *relinker, struct jc_error *err)
{
    JC_TRY(carry_branches(relinker, relinker->next.table->top.count, err));
    return write_directory(relinker, relinker->count, err);
}
