/* Weighing a firm report against a firm fact. Stars do not change, so a contradiction means that
 * someone is wrong, and one program's word never overturns what is known. */
#ifndef JC_GALAXY_DISPUTE_H
#define JC_GALAXY_DISPUTE_H

#include "galaxy/report.h"

/* Both keep the system's doubts up to date, and leave the fact itself to the caller. */
void jc_hear_agreement(struct jc_system *system, unsigned fact, const struct jc_report *report);

/* `reading` is a hash of what the report says. True if that is now to replace the fact. */
bool jc_hear_contradiction(struct jc_system *system, unsigned fact, const struct jc_report *report,
                           uint16_t reading);

/* Sets the doubts about a fact that the report has just given, where there was no firm one. */
void jc_note_witness(struct jc_system *system, unsigned fact, const struct jc_report *report);

/* Whether the report itself has doubts about the fact, as an export may. It then only fills in. */
static inline bool jc_report_doubts(const struct jc_report *report, unsigned fact)
{
    return jc_star_doubts(&report->system.star, JC_ONE_SOURCE, fact) ||
           jc_star_doubts(&report->system.star, JC_DISPUTED, fact);
}

#endif
