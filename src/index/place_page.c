#include "index/place_page.h"

#include <string.h>

_Static_assert(sizeof(struct jc_place) == 24, "the layout");

static uint64_t rank(const void *item)
{
    return ((const struct jc_place *)item)->id64;
}

static size_t encode(const void *items, uint32_t count, struct jc_page *page)
{
    memcpy(page + 1, items, count * sizeof(struct jc_place));
    return sizeof *page + count * sizeof(struct jc_place);
}

static bool check(const struct jc_page *page)
{
    return sizeof *page + page->count * sizeof(struct jc_place) <= page->size;
}

static void get(const struct jc_page *page, uint32_t slot, void *item)
{
    memcpy(item, (const struct jc_place *)(page + 1) + slot, sizeof(struct jc_place));
}

const struct jc_format JC_FORMAT_PLACES = {
    .kind = JC_PAGE_PLACES,
    .item_size = sizeof(struct jc_place),
    .most_items = 96,
    .rank = rank,
    .encode = encode,
    .check = check,
    .get = get,
};
