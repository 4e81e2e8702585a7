#include "galaxy/dispute.h"

static uint16_t program_of(const struct jc_report *report)
{
    return jc_report_is_trusted(report) ? JC_PROGRAM_DUMP : report->program;
}

static bool is_current(const struct jc_system *system, const struct jc_report *report)
{
    return jc_report_is_trusted(report) && report->system.star.day >= system->star.day;
}

static bool has_claimed(const struct jc_system *system, enum jc_doubt doubt, unsigned fact,
                        const struct jc_report *report)
{
    return jc_star_doubts(&system->star, doubt, fact) &&
           system->claims[doubt + fact].program == program_of(report);
}

static void claim(struct jc_system *system, enum jc_doubt doubt, unsigned fact,
                  const struct jc_report *report, uint16_t mark)
{
    system->star.doubts |= (uint16_t)jc_doubt_bit(doubt, fact);
    system->claims[doubt + fact] = (union jc_claim){{program_of(report), mark}};
}

/* Two programs can both be wrong about a name, so that one is still only the feed's. */
static void settle(struct jc_system *system, unsigned fact, const struct jc_report *report)
{
    const unsigned kept = jc_report_is_trusted(report) ? 0 : jc_doubt_bit(JC_NAMED_BY_FEED, 0);

    system->star.doubts &= (uint16_t)(~jc_doubts_about(fact) | kept);
}

void jc_note_witness(struct jc_system *system, unsigned fact, const struct jc_report *report)
{
    jc_system_copy_doubts(system, &report->system, jc_doubts_about(fact));
    if (jc_report_is_trusted(report))
        return;
    if (fact == JC_FACT_NAME)
        system->star.doubts |= (uint16_t)jc_doubt_bit(JC_NAMED_BY_FEED, 0);
    if (!jc_star_is_weak(&report->system.star, fact))
        claim(system, JC_ONE_SOURCE, fact, report, fact >= JC_FACT_COMPANION ? report->body : 0);
}

void jc_hear_agreement(struct jc_system *system, unsigned fact, const struct jc_report *report)
{
    const struct jc_star *star = &system->star;
    const bool is_party = has_claimed(system, JC_ONE_SOURCE, fact, report) ||
                          has_claimed(system, JC_DISPUTED, fact, report);

    /* An old dump may be the very one that the disputed fact came from. */
    const bool is_old_news = jc_report_is_trusted(report) &&
                             jc_star_doubts(star, JC_DISPUTED, fact) &&
                             !jc_star_doubts(star, JC_ONE_SOURCE, fact);

    if (is_current(system, report) || !(is_party || is_old_news))
        settle(system, fact, report);
}

/* A dump is made in the morning, so within a day it yields to what several programs have said. */
static bool overrules(const struct jc_system *system, unsigned fact, const struct jc_report *report)
{
    const struct jc_star *star = &system->star;

    return is_current(system, report) &&
           (report->system.star.day > star->day || fact == JC_FACT_POSITION ||
            (report->flags & JC_REPORT_FROM_DUMP) == 0 ||
            (star->doubts & jc_doubts_about(fact)) != 0);
}

bool jc_hear_contradiction(struct jc_system *system, unsigned fact, const struct jc_report *report,
                           uint16_t reading)
{
    const bool is_disputed = jc_star_doubts(&system->star, JC_DISPUTED, fact);
    const bool is_challenger = has_claimed(system, JC_DISPUTED, fact, report);
    const bool seconds =
        is_disputed && !is_challenger && system->claims[JC_DISPUTED + fact].mark == reading;

    if (seconds || overrules(system, fact, report)) {
        settle(system, fact, report);
        return true;
    }
    if (jc_report_is_trusted(report) && !jc_star_doubts(&system->star, JC_ONE_SOURCE, fact))
        return false;

    /* Neither party can push out the other reading by changing its own. */
    if (!is_disputed || !(is_challenger || has_claimed(system, JC_ONE_SOURCE, fact, report)))
        claim(system, JC_DISPUTED, fact, report, reading);
    return false;
}
