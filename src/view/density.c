#include "view/density.h"

/* A block's cards are the grandchildren of one cube, so the descent takes two levels at a step. */
enum { STEP = JC_BLOCK_SHIFT / 3, TOP_LEVEL = JC_CARD_LEVELS - 1 - STEP };

_Static_assert(TOP_LEVEL % STEP == 0, "the descent ends at level 0");

struct descent {
    const struct jc_view *view;
    struct jc_box box;
    const enum jc_axis *axes;
    struct jc_density *density;
};

static void add_cube(const struct descent *descent, uint64_t cube, const struct jc_card *card)
{
    struct jc_density *density = descent->density;
    const bool is_first = density->end[0] == 0;
    uint32_t at[2];

    for (size_t i = 0; i < JC_COUNT(at); i++) {
        at[i] = jc_morton_gather(cube >> descent->axes[i]);
        density->first[i] = is_first ? at[i] : JC_MIN(density->first[i], at[i]);
        density->end[i] = JC_MAX(density->end[i], at[i] + 1);
    }
    density->cells[at[1]][at[0]].systems += card->counts[JC_TALLY_SYSTEMS];
    density->cells[at[1]][at[0]].neutrons += card->counts[JC_TALLY_NEUTRONS];
}

static enum jc_status descend(const struct descent *descent, unsigned level, uint64_t block,
                              struct jc_error *err)
{
    struct jc_card cards[JC_BLOCK_CARDS];

    JC_TRY(jc_view_card_block(descent->view, level, block, cards, err));
    for (unsigned i = 0; i < JC_BLOCK_CARDS; i++) {
        const uint64_t cube = block << JC_BLOCK_SHIFT | i;

        if (cards[i].counts[JC_TALLY_SYSTEMS] == 0 ||
            !jc_box_meets(descent->box, jc_key_box(cube, jc_card_shift(level))))
            continue;
        if (level == 0)
            add_cube(descent, cube, &cards[i]);
        else
            JC_TRY(descend(descent, level - STEP, cube, err));
    }
    return JC_OK;
}

enum jc_status jc_view_density(const struct jc_view *view, struct jc_box box,
                               const enum jc_axis axes[2], struct jc_density *density,
                               struct jc_error *err)
{
    return descend(&(struct descent){view, box, axes, density}, TOP_LEVEL, 0, err);
}
