#include "index/card.h"

void jc_card_count(struct jc_card *card, const struct jc_star *stored, int sign)
{
    const struct jc_star undisputed = jc_star_undisputed(stored), *star = &undisputed;
    const uint32_t one = (star->flags & JC_REMOVED) != 0 ? 0 : (uint32_t)sign;
    const bool scoopable = jc_class_is_scoopable(star->star_class);
    const uint32_t *ls = star->companion_ls;

    card->counts[JC_TALLY_SYSTEMS] += one;
    card->counts[JC_TALLY_SCOOPABLE] += one * scoopable;
    card->counts[JC_TALLY_SCOOP_COMPANIONS] += one * (!scoopable && ls[JC_COMPANION_SCOOP] != 0);
    card->counts[JC_TALLY_NEUTRONS] += one * (star->star_class == JC_CLASS_NEUTRON);
    card->counts[JC_TALLY_DWARFS] += one * jc_class_is_dwarf(star->star_class);
    card->counts[JC_TALLY_BOOST_COMPANIONS] +=
        one * (ls[JC_COMPANION_NEUTRON] != 0 || ls[JC_COMPANION_DWARF] != 0);
}
