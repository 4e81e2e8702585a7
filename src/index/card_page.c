#include "index/card_page.h"

struct card_page {
    struct jc_page head;
    uint64_t number;
    uint64_t present; /* A bit for each card that is not blank. Only those are stored. */
    struct jc_card cards[];
};

_Static_assert(sizeof(struct card_page) == 32 && sizeof(struct jc_card) == 24, "the layout");
_Static_assert(sizeof(struct jc_card_block) <= JC_ITEM_MAX_BYTES, "a block is an item");

static uint64_t rank(const void *item)
{
    return ((const struct jc_card_block *)item)->number;
}

static size_t used_bytes(const struct card_page *page)
{
    return sizeof *page + (size_t)__builtin_popcountll(page->present) * sizeof *page->cards;
}

static size_t encode(const void *items, uint32_t count, struct jc_page *head)
{
    const struct jc_card_block *block = items;
    struct card_page *page = (struct card_page *)head;

    (void)count;
    page->number = block->number;
    page->present = 0;
    for (unsigned i = 0, stored = 0; i < JC_BLOCK_CARDS; i++) {
        if (!jc_card_is_blank(&block->cards[i])) {
            page->present |= UINT64_C(1) << i;
            page->cards[stored++] = block->cards[i];
        }
    }
    return used_bytes(page);
}

static bool check(const struct jc_page *head)
{
    return used_bytes((const struct card_page *)head) <= head->size;
}

static void add_cards(const struct card_page *page, unsigned first, unsigned count,
                      struct jc_card *sums)
{
    const uint64_t skipped = page->present & ((UINT64_C(1) << first) - 1);
    const struct jc_card *card = page->cards + __builtin_popcountll(skipped);

    for (uint64_t left = page->present >> first & UINT64_MAX >> (64 - count); left != 0;
         left &= left - 1)
        jc_card_add(&sums[__builtin_ctzll(left)], card++);
}

static void get(const struct jc_page *head, uint32_t slot, void *item)
{
    const struct card_page *page = (const struct card_page *)head;
    struct jc_card_block *block = item;

    (void)slot;
    *block = (struct jc_card_block){.number = page->number};
    add_cards(page, 0, JC_BLOCK_CARDS, block->cards);
}

const struct jc_format JC_FORMAT_CARDS = {
    .kind = JC_PAGE_CARDS,
    .item_size = sizeof(struct jc_card_block),
    .most_items = 1,
    .rank = rank,
    .encode = encode,
    .check = check,
    .get = get,
};

enum jc_status jc_cards_add(const struct jc_table *level, uint64_t first, unsigned count,
                            struct jc_card *sums, struct jc_error *err)
{
    const uint64_t number = first >> JC_BLOCK_SHIFT;
    struct jc_table_cursor cursor = {0};

    JC_TRY(jc_table_seek(&cursor, level, number + 1, NULL, err));
    if (jc_table_at_end(&cursor) || cursor.directory.ranks[cursor.leaf] != number)
        return JC_OK;

    const struct jc_page *page = jc_table_page(&cursor, err);
    if (page == NULL)
        return JC_E_CORRUPT;
    add_cards((const struct card_page *)page, first % JC_BLOCK_CARDS, count, sums);
    return JC_OK;
}
