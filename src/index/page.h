/* A page is the unit of reading, checking and rewriting: a few sorted items of one kind. A format
 * tells the generic code of tables and editors all that it needs to know about a kind. */
#ifndef JC_INDEX_PAGE_H
#define JC_INDEX_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    JC_PAGE_ALIGNMENT = 32,
    JC_PAGE_MAX_BYTES = 64 << 10,
    JC_ITEM_MAX_BYTES = 2048,
};

/* The values are stored. */
enum jc_page_kind {
    JC_PAGE_DIRECTORY = 1,
    JC_PAGE_SYSTEMS,
    JC_PAGE_HIGHWAY,
    JC_PAGE_NAMES,
    JC_PAGE_PLACES,
    JC_PAGE_CARDS,
};

struct jc_page {
    uint32_t checksum; /* See jc_seal(). */
    uint32_t size;     /* With this head, and padded with zeros to JC_PAGE_ALIGNMENT. */
    uint32_t kind;
    uint32_t count; /* Of items; never 0. */
};

_Static_assert(sizeof(struct jc_page) == 16, "the page head's layout");

/* Room for an item of any kind. */
union jc_item {
    uint64_t alignment;
    uint8_t bytes[JC_ITEM_MAX_BYTES];
};

struct jc_format {
    enum jc_page_kind kind;
    size_t item_size;
    uint32_t most_items; /* In a page. */

    /* Items sort by rank, and then by tie_break, which is NULL where ranks are unique. */
    uint64_t (*rank)(const void *item);
    int (*tie_break)(const void *a, const void *b);

    /* How many of these items, at most all, fit in one page. NULL if any most_items do. */
    uint32_t (*fit)(const void *items, uint32_t count);

    /* Writes what follows the page's head, and returns the page's size before padding. */
    size_t (*encode)(const void *items, uint32_t count, struct jc_page *page);

    /* Whether reading is safe, for a page whose head is in order. */
    bool (*check)(const struct jc_page *page);

    void (*get)(const struct jc_page *page, uint32_t slot, void *item);
};

#endif
