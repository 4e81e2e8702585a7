#include "galaxy/correction.h"

const struct jc_fact JC_FACTS[JC_FACT_COUNT] = {
    {"position", JC_PINNED_POSITION, JC_WEAK_POSITION},
    {"class", JC_PINNED_CLASS, JC_WEAK_CLASS},
    {"name", JC_PINNED_NAME, JC_WEAK_NAME},
    {"companion_ls", JC_PINNED_COMPANION << JC_COMPANION_SCOOP, 0},
    {"neutron_ls", JC_PINNED_COMPANION << JC_COMPANION_NEUTRON, 0},
    {"dwarf_ls", JC_PINNED_COMPANION << JC_COMPANION_DWARF, 0},
    {"permit", JC_PINNED_PERMIT, 0},
};

void jc_copy_facts(struct jc_system *to, const struct jc_system *from, unsigned pins)
{
    unsigned flags = pins & JC_PINNED_PERMIT ? JC_PERMIT : 0;

    if (pins & JC_PINNED_POSITION)
        to->star.at = from->star.at;
    if (pins & JC_PINNED_CLASS)
        to->star.star_class = from->star.star_class;
    if (pins & JC_PINNED_NAME)
        jc_name_copy(&to->name, &from->name);
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        if (pins & (unsigned)JC_PINNED_COMPANION << kind)
            to->star.companion_ls[kind] = from->star.companion_ls[kind];

    for (size_t i = 0; i < JC_FACT_COUNT; i++)
        flags |= pins & JC_FACTS[i].pin ? JC_FACTS[i].weak : 0;
    to->star.flags = (uint16_t)((to->star.flags & ~flags) | (from->star.flags & flags));
}

/* The day stays: it ranks the reports about the other facts. */
void jc_correct(struct jc_system *system, const struct jc_system *correction)
{
    jc_copy_facts(system, correction, correction->star.flags);
    system->star.flags |= correction->star.flags & (JC_PINS | JC_REMOVED);
}

void jc_uncorrect(struct jc_system *system, const struct jc_system *former)
{
    const unsigned pins = system->star.flags & JC_PINS;
    struct jc_system doubted = *system;

    memset(doubted.star.companion_ls, 0, sizeof doubted.star.companion_ls);
    doubted.star.flags = JC_WEAK_POSITION | JC_WEAK_NAME |
                         (system->star.star_class != JC_CLASS_UNKNOWN ? JC_WEAK_CLASS : 0);
    jc_copy_facts(system, &doubted, pins);
    jc_copy_facts(system, former, pins & former->star.flags);
    system->star.flags &= (uint16_t) ~(JC_PINS | JC_REMOVED);
}
