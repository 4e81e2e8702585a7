#include "index/pyramid.h"

bool jc_card_block_is_blank(const struct jc_card_block *block)
{
    static const struct jc_card_block BLANK;

    return memcmp(block->cards, BLANK.cards, sizeof BLANK.cards) == 0;
}

static enum jc_status finish_block(struct jc_pyramid *pyramid, unsigned level, struct jc_error *err)
{
    struct jc_card_block *block = &pyramid->blocks[level];

    if (pyramid->open[level] && !jc_card_block_is_blank(block)) {
        JC_TRY(pyramid->finished(pyramid->context, level, block, err));
        memset(block, 0, sizeof *block);
    }
    pyramid->open[level] = false;
    return JC_OK;
}

static enum jc_status finish_cube(struct jc_pyramid *pyramid, struct jc_error *err)
{
    if (jc_card_is_blank(&pyramid->card))
        return JC_OK;
    for (unsigned level = 0; level < JC_CARD_LEVELS; level++) {
        const uint64_t cube = pyramid->cube >> 3 * level;
        struct jc_card_block *block = &pyramid->blocks[level];

        if (block->number != cube >> JC_BLOCK_SHIFT)
            JC_TRY(finish_block(pyramid, level, err));
        pyramid->open[level] = true;
        block->number = cube >> JC_BLOCK_SHIFT;
        jc_card_add(&block->cards[cube % JC_BLOCK_CARDS], &pyramid->card);
    }
    pyramid->card = (struct jc_card){{0}};
    return JC_OK;
}

enum jc_status jc_pyramid_count(struct jc_pyramid *pyramid, uint64_t key,
                                const struct jc_star *star, int sign, struct jc_error *err)
{
    if (key >> JC_CUBE_SHIFT != pyramid->cube) {
        JC_TRY(finish_cube(pyramid, err));
        pyramid->cube = key >> JC_CUBE_SHIFT;
    }
    jc_card_count(&pyramid->card, star, sign);
    return JC_OK;
}

enum jc_status jc_pyramid_finish(struct jc_pyramid *pyramid, struct jc_error *err)
{
    JC_TRY(finish_cube(pyramid, err));
    for (unsigned level = 0; level < JC_CARD_LEVELS; level++)
        JC_TRY(finish_block(pyramid, level, err));
    return JC_OK;
}
