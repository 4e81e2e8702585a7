/* An operator's word. A pin in a record's flags keeps every report away from that fact. */
#ifndef JC_GALAXY_CORRECTION_H
#define JC_GALAXY_CORRECTION_H

#include "galaxy/system.h"

/* By enum jc_fact_id. */
extern const struct jc_fact {
    const char *name;
    uint16_t pin;
    uint16_t weak; /* 0 for a fact that has no ranks. */
} JC_FACTS[JC_FACT_COUNT];

/* The lists of facts that a system has in replies and exports, in their order there. */
enum jc_fact_list {
    JC_LIST_UNCONFIRMED,
    JC_LIST_PINNED,
    JC_LIST_DISPUTED,
    JC_LIST_ONE_SOURCE,
    JC_FACT_LISTS
};

extern const char *const JC_FACT_LIST_NAMES[JC_FACT_LISTS];

/* The names that are in one, ending with NULL. A stand-in's id64 is among the unconfirmed. */
struct jc_fact_names {
    const char *items[JC_FACT_COUNT + 2];
};

struct jc_fact_names jc_facts_listed(const struct jc_star *star, enum jc_fact_list list);

/* True of most systems, and far quicker than asking for each list. */
static inline bool jc_star_lists_nothing(const struct jc_star *star)
{
    return (star->flags | star->doubts) == 0 && !jc_id64_is_stand_in(star->id64);
}

/* The reverse of listing, for one name in any case, of which nobody is said to be the source. False
 * if that list cannot have it. */
bool jc_facts_list(struct jc_system *system, enum jc_fact_list list, const char *name,
                   size_t length);

/* Copies the facts that those pins stand for, each with its rank and its doubts, but not the pins.
 */
void jc_copy_facts(struct jc_system *to, const struct jc_system *from, unsigned pins);

/* The pins that stand for the facts in which they differ, be it only in rank, doubts or pin. */
unsigned jc_differing_facts(const struct jc_system *a, const struct jc_system *b);

/* A correction is a system whose flags say what it pins, or that it is removed. */
void jc_correct(struct jc_system *system, const struct jc_system *correction);

/* Lifts the pins and the removal. The facts that `former` pins go back to what it holds. The others
 * are left for the next report to replace. */
void jc_uncorrect(struct jc_system *system, const struct jc_system *former);

static inline bool jc_star_is_corrected(const struct jc_star *star)
{
    return (star->flags & (JC_PINS | JC_REMOVED)) != 0 &&
           (star->flags & (JC_DISPLACED | JC_WITHDRAWN)) == 0;
}

#endif
