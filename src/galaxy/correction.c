#include "galaxy/correction.h"

#include "base/text.h"

const struct jc_fact JC_FACTS[JC_FACT_COUNT] = {
    {"position", JC_PINNED_POSITION, JC_WEAK_POSITION},
    {"class", JC_PINNED_CLASS, JC_WEAK_CLASS},
    {"name", JC_PINNED_NAME, JC_WEAK_NAME},
    {"companion_ls", JC_PINNED_COMPANION << JC_COMPANION_SCOOP, 0},
    {"neutron_ls", JC_PINNED_COMPANION << JC_COMPANION_NEUTRON, 0},
    {"dwarf_ls", JC_PINNED_COMPANION << JC_COMPANION_DWARF, 0},
    {"permit", JC_PINNED_PERMIT, 0},
};

const char *const JC_FACT_LIST_NAMES[JC_FACT_LISTS] = {"unconfirmed", "pinned", "disputed",
                                                       "one_source"};

struct marks {
    unsigned flags, doubts;
};

static struct marks marks_of(enum jc_fact_list list, unsigned fact)
{
    const enum jc_doubt doubt = list == JC_LIST_DISPUTED ? JC_DISPUTED : JC_ONE_SOURCE;

    if (list <= JC_LIST_PINNED)
        return (struct marks){list == JC_LIST_PINNED ? JC_FACTS[fact].pin : JC_FACTS[fact].weak, 0};
    return (struct marks){0, fact < JC_FACT_PERMIT ? jc_doubt_bit(doubt, fact) : 0};
}

struct jc_fact_names jc_facts_listed(const struct jc_star *star, enum jc_fact_list list)
{
    struct jc_fact_names names = {{NULL}};
    size_t count = 0;

    for (unsigned fact = 0; fact < JC_FACT_COUNT; fact++) {
        const struct marks marks = marks_of(list, fact);

        if ((star->flags & marks.flags) | (star->doubts & marks.doubts))
            names.items[count++] = JC_FACTS[fact].name;
    }
    if (list == JC_LIST_UNCONFIRMED && jc_id64_is_stand_in(star->id64))
        names.items[count] = "id64";
    return names;
}

bool jc_facts_list(struct jc_system *system, enum jc_fact_list list, const char *name,
                   size_t length)
{
    for (unsigned fact = 0; fact < JC_FACT_COUNT; fact++) {
        const struct marks marks = marks_of(list, fact);

        if (jc_text_compare_folded(name, length, JC_FACTS[fact].name,
                                   strlen(JC_FACTS[fact].name)) != 0)
            continue;
        system->star.flags |= (uint16_t)marks.flags;
        system->star.doubts |= (uint16_t)marks.doubts;
        if (marks.doubts != 0)
            system->claims[__builtin_ctz(marks.doubts)] = (union jc_claim){{JC_PROGRAM_UNKNOWN, 0}};
        if (fact == JC_FACT_NAME && list == JC_LIST_ONE_SOURCE)
            system->star.doubts |= (uint16_t)jc_doubt_bit(JC_NAMED_BY_FEED, 0);
        return true;
    }
    return list == JC_LIST_UNCONFIRMED && jc_text_compare_folded(name, length, "id64", 4) == 0;
}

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

    for (unsigned fact = 0; fact < JC_FACT_COUNT; fact++) {
        if (pins & JC_FACTS[fact].pin) {
            flags |= JC_FACTS[fact].weak | (fact == JC_FACT_NAME ? JC_NAME_WAS_TAKEN : 0u);
            jc_system_copy_doubts(to, from, jc_doubts_about(fact));
        }
    }
    to->star.flags = (uint16_t)((to->star.flags & ~flags) | (from->star.flags & flags));
}

unsigned jc_differing_facts(const struct jc_system *a, const struct jc_system *b)
{
    unsigned pins = (a->star.flags ^ b->star.flags) & JC_PINS;

    for (unsigned fact = 0; fact < JC_FACT_COUNT; fact++) {
        struct jc_system mixed;

        jc_system_copy(&mixed, a);
        jc_copy_facts(&mixed, b, JC_FACTS[fact].pin);
        pins |= jc_system_equal(&mixed, a) ? 0 : JC_FACTS[fact].pin;
    }
    return pins;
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
    doubted.star.doubts = 0;
    doubted.star.flags = JC_WEAK_POSITION | JC_WEAK_NAME |
                         (system->star.star_class != JC_CLASS_UNKNOWN ? JC_WEAK_CLASS : 0);
    jc_copy_facts(system, &doubted, pins);
    jc_copy_facts(system, former, pins & former->star.flags);
    system->star.flags &= (uint16_t) ~(JC_PINS | JC_REMOVED);
}
