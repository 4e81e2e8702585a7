/* A table is a sorted series of pages under a directory of two levels: the top in the root file,
 * and directory pages below it. Changing one page rewrites one directory page and the root. */
#ifndef JC_INDEX_TABLE_H
#define JC_INDEX_TABLE_H

#include "index/pack.h"
#include "index/root.h"

enum { JC_DIRECTORY_MAX = 384 };

/* For each page, the rank of its first item, and where it is. */
struct jc_directory {
    const uint64_t *ranks;
    const struct jc_link *links;
    uint32_t count;
};

struct jc_table {
    const struct jc_format *format;
    struct jc_directory top;
    struct jc_pack *const *packs;
    uint32_t pack_count;
};

/* One page of a table, or the end. A zeroed cursor has not been placed yet. */
struct jc_table_cursor {
    const struct jc_table *table;
    uint32_t branch; /* In the top. */
    uint32_t leaf;   /* In `directory`. */
    struct jc_directory directory;
};

extern const struct jc_format JC_FORMAT_DIRECTORY;

static inline struct jc_directory jc_directory_at(const void *bytes, uint32_t count)
{
    const uint64_t *ranks = bytes;

    return (struct jc_directory){ranks, (const struct jc_link *)(ranks + count), count};
}

/* Of a directory below the top. */
static inline const struct jc_page *jc_directory_page(struct jc_directory directory)
{
    return (const struct jc_page *)directory.ranks - 1;
}

/* NULL, with *err set, if the page is damaged. */
const struct jc_page *jc_table_follow(const struct jc_table *table, struct jc_link link,
                                      const struct jc_format *format, struct jc_error *err);

JC_MUST_USE enum jc_status jc_table_directory(const struct jc_table *table, uint32_t branch,
                                              struct jc_directory *directory, struct jc_error *err);

/* Goes to the first page that may hold that rank or, given an item of that rank, to the one page
 * where it belongs. Only an empty table leaves the cursor at the end. */
JC_MUST_USE enum jc_status jc_table_seek(struct jc_table_cursor *cursor,
                                         const struct jc_table *table, uint64_t rank,
                                         const void *item, struct jc_error *err);

JC_MUST_USE enum jc_status jc_table_step(struct jc_table_cursor *cursor, struct jc_error *err);

static inline bool jc_table_at_end(const struct jc_table_cursor *cursor)
{
    return cursor->branch == cursor->table->top.count;
}

static inline bool jc_table_precedes(const struct jc_table_cursor *a,
                                     const struct jc_table_cursor *b)
{
    return a->branch != b->branch ? a->branch < b->branch : a->leaf < b->leaf;
}

static inline const struct jc_page *jc_table_page(const struct jc_table_cursor *cursor,
                                                  struct jc_error *err)
{
    return jc_table_follow(cursor->table, cursor->directory.links[cursor->leaf],
                           cursor->table->format, err);
}

/* The first rank of the next page, or UINT64_MAX. No item of this page has a higher one. */
static inline uint64_t jc_table_fence(const struct jc_table_cursor *cursor)
{
    const struct jc_directory *top = &cursor->table->top;

    if (cursor->leaf + 1 < cursor->directory.count)
        return cursor->directory.ranks[cursor->leaf + 1];
    return cursor->branch + 1 < top->count ? top->ranks[cursor->branch + 1] : UINT64_MAX;
}

/* Orders two items of one format. */
int jc_item_compare(const struct jc_format *format, const void *a, const void *b);

/* Reads a table item by item. */
struct jc_table_reader {
    struct jc_table_cursor cursor;
    uint32_t slot;
    bool has_item;
    union jc_item item;
};

/* Reads the first item that is not below `from`, or the very first if that is NULL. */
JC_MUST_USE enum jc_status jc_table_read_from(struct jc_table_reader *reader,
                                              const struct jc_table *table, const void *from,
                                              struct jc_error *err);
JC_MUST_USE enum jc_status jc_table_read_next(struct jc_table_reader *reader, struct jc_error *err);

#endif
