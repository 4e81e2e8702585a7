/* The directory half of an editor: it lists the new table's pages, old and new, in order. */
#ifndef JC_INDEX_RELINKER_H
#define JC_INDEX_RELINKER_H

#include "index/reclaim.h"
#include "index/writer.h"

struct jc_relinker {
    struct jc_writer *writer;
    struct jc_reclaim *reclaim;
    struct jc_listing *top;

    /* The first page of the old table that is not dealt with. Its directory is loaded once that
     * is known to need rewriting. */
    struct jc_table_cursor next;

    /* The directory page in the making. */
    uint64_t ranks[JC_DIRECTORY_MAX];
    struct jc_link links[JC_DIRECTORY_MAX];
    uint32_t count;
};

void jc_relinker_init(struct jc_relinker *relinker, const struct jc_generation *base,
                      enum jc_table_id id, struct jc_writer *writer, struct jc_reclaim *reclaim);

/* Lists a new page. */
JC_MUST_USE enum jc_status jc_relinker_add(struct jc_relinker *relinker, uint64_t rank,
                                           struct jc_link link, struct jc_error *err);

/* Lists the old pages before the cursor's, and leaves that one out. */
JC_MUST_USE enum jc_status jc_relinker_drop(struct jc_relinker *relinker,
                                            const struct jc_table_cursor *cursor,
                                            const struct jc_page *page, struct jc_error *err);

/* Lists the old pages that remain. */
JC_MUST_USE enum jc_status jc_relinker_finish(struct jc_relinker *relinker, struct jc_error *err);

#endif
