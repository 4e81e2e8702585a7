/* agg250: a pyramid of counts. Level 0 has a card for each occupied 250 ly cube, and each level
 * above doubles the edge, up to one card for the whole galaxy. */
#ifndef JC_INDEX_CARD_H
#define JC_INDEX_CARD_H

#include "galaxy/system.h"
#include "index/key.h"

enum {
    JC_CARD_LEVELS = 11,
    JC_BLOCK_SHIFT = 6, /* Cards are stored in blocks of 4 x 4 x 4. */
    JC_BLOCK_CARDS = 1 << JC_BLOCK_SHIFT,
};

enum jc_tally {
    JC_TALLY_SYSTEMS,
    JC_TALLY_SCOOPABLE,        /* Arrival stars. */
    JC_TALLY_SCOOP_COMPANIONS, /* Systems whose only fuel is a companion, however far. */
    JC_TALLY_NEUTRONS,
    JC_TALLY_DWARFS,
    JC_TALLY_BOOST_COMPANIONS, /* Systems with a neutron or white dwarf companion. */
    JC_TALLIES,
};

/* Counts are exact and wrap around, so a card can also hold a difference. */
struct jc_card {
    uint32_t counts[JC_TALLIES];
};

/* How far a key is shifted to name its cube at that level. */
static inline unsigned jc_card_shift(unsigned level)
{
    return JC_CUBE_SHIFT + 3 * level;
}

static inline void jc_card_add(struct jc_card *sum, const struct jc_card *card)
{
    for (unsigned i = 0; i < JC_TALLIES; i++)
        sum->counts[i] += card->counts[i];
}

static inline bool jc_card_is_blank(const struct jc_card *card)
{
    return memcmp(card, &(struct jc_card){{0}}, sizeof *card) == 0;
}

/* Counts the star in, with a sign of 1, or out, with -1. What is disputed does not count. */
void jc_card_count(struct jc_card *card, const struct jc_star *stored, int sign);

#endif
