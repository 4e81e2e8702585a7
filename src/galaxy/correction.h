/* An operator's word. A pin in a record's flags keeps every report away from that fact. */
#ifndef JC_GALAXY_CORRECTION_H
#define JC_GALAXY_CORRECTION_H

#include "galaxy/system.h"

enum { JC_FACT_COUNT = 7 };

/* In the order of replies. */
extern const struct jc_fact {
    const char *name;
    uint16_t pin;
    uint16_t weak; /* 0 for a fact that has no ranks. */
} JC_FACTS[JC_FACT_COUNT];

/* Copies the facts that those pins stand for, each with its rank, but not the pins. */
void jc_copy_facts(struct jc_system *to, const struct jc_system *from, unsigned pins);

/* A correction is a system whose flags say what it pins, or that it is removed. */
void jc_correct(struct jc_system *system, const struct jc_system *correction);

/* Lifts the pins and the removal. The facts that `former` pins go back to what it holds. The others
 * are left for the next report to replace. */
void jc_uncorrect(struct jc_system *system, const struct jc_system *former);

static inline bool jc_star_is_corrected(const struct jc_star *star)
{
    return (star->flags & (JC_PINS | JC_REMOVED)) != 0 && (star->flags & JC_DISPLACED) == 0;
}

#endif
