/* Sums stars, taken in key order, into agg250's blocks at every level at once. Only one block of
 * each level is open at a time, and a cube that no star falls in is never touched. */
#ifndef JC_INDEX_PYRAMID_H
#define JC_INDEX_PYRAMID_H

#include "index/card_page.h"

/* Set `finished` and `context`, and zero the rest. */
struct jc_pyramid {
    enum jc_status (*finished)(void *context, unsigned level, struct jc_card_block *block,
                               struct jc_error *err);
    void *context;

    uint64_t cube;
    struct jc_card card;
    struct jc_card_block blocks[JC_CARD_LEVELS];
    bool open[JC_CARD_LEVELS];
};

/* Counts the star in, with a sign of 1, or out, with -1. */
JC_MUST_USE enum jc_status jc_pyramid_count(struct jc_pyramid *pyramid, uint64_t key,
                                            const struct jc_star *star, int sign,
                                            struct jc_error *err);

JC_MUST_USE enum jc_status jc_pyramid_finish(struct jc_pyramid *pyramid, struct jc_error *err);

bool jc_card_block_is_blank(const struct jc_card_block *block);

#endif
