/* agg250's pages. Each holds exactly one block, so its bytes depend on nothing but the stars. */
#ifndef JC_INDEX_CARD_PAGE_H
#define JC_INDEX_CARD_PAGE_H

#include "index/table.h"

struct jc_card_block {
    uint64_t number; /* Its cubes' keys >> JC_BLOCK_SHIFT. */
    struct jc_card cards[JC_BLOCK_CARDS];
};

extern const struct jc_format JC_FORMAT_CARDS;

/* Adds to sums[] the cards of `count` cubes of one block, from `first` on. */
JC_MUST_USE enum jc_status jc_cards_add(const struct jc_table *level, uint64_t first,
                                        unsigned count, struct jc_card *sums, struct jc_error *err);

#endif
