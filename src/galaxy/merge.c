#include "galaxy/merge.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/text.h"
#include "galaxy/correction.h"
#include "galaxy/dispute.h"

/* Old tools rounded positions to a hundredth or two of a light year. */
enum { SAME_PLACE_UNITS = 2 };

/* A companion moves along its orbit, but not to twice the distance and this much more. */
enum { ORBIT_LS = 100 };

/* Within a day the feed is taken to be fresher than a dump. */
static bool is_later(const struct jc_star *star, const struct jc_report *report)
{
    const uint16_t day = report->system.star.day;

    return day > star->day || (day == star->day && (report->flags & JC_REPORT_FROM_DUMP) == 0);
}

static bool is_pinned(const struct jc_star *star, unsigned fact)
{
    return (star->flags & JC_FACTS[fact].pin) != 0;
}

static void take_flag(struct jc_star *star, const struct jc_report *report, unsigned flag)
{
    star->flags = (uint16_t)((star->flags & ~flag) | (report->system.star.flags & flag));
}

static bool are_same_place(struct jc_point a, struct jc_point b)
{
    return abs(a.x - b.x) <= SAME_PLACE_UNITS && abs(a.y - b.y) <= SAME_PLACE_UNITS &&
           abs(a.z - b.z) <= SAME_PLACE_UNITS;
}

static uint16_t reading_of_place(struct jc_point at)
{
    return (uint16_t)jc_mix(jc_mix(jc_mix((uint32_t)at.x) + (uint32_t)at.y) + (uint32_t)at.z);
}

static uint16_t reading_of_name(const struct jc_system *system)
{
    char text[JC_NAME_BUFFER];

    return (uint16_t)jc_text_hash(text, jc_name_spell(&system->name, system->star.id64, text));
}

/* Of one address. */
static bool are_same_name(const struct jc_system *a, const struct jc_system *b)
{
    char a_text[JC_NAME_BUFFER], b_text[JC_NAME_BUFFER];

    return jc_name_equal(&a->name, &b->name) ||
           jc_text_compare_folded(a_text, jc_name_spell(&a->name, a->star.id64, a_text), b_text,
                                  jc_name_spell(&b->name, b->star.id64, b_text)) == 0;
}

static bool gives(const struct jc_system *system, const struct jc_report *report, unsigned fact)
{
    const struct jc_system *said = &report->system;

    if (is_pinned(&system->star, fact))
        return false;
    if (fact == JC_FACT_CLASS)
        return said->star.star_class != JC_CLASS_UNKNOWN;
    return said->star.id64 == system->star.id64 &&
           (fact == JC_FACT_NAME ? said->name.length != 0
                                 : (report->flags & JC_REPORT_HAS_POSITION) != 0);
}

/* Whether no route could tell the two apart. */
static bool agrees(const struct jc_system *system, const struct jc_system *said, unsigned fact)
{
    if (fact == JC_FACT_CLASS)
        return jc_companion_kind(system->star.star_class) ==
               jc_companion_kind(said->star.star_class);
    return fact == JC_FACT_NAME ? are_same_name(system, said)
                                : are_same_place(system->star.at, said->star.at);
}

static uint16_t reading_of(const struct jc_system *said, unsigned fact)
{
    if (fact == JC_FACT_CLASS)
        return (uint16_t)jc_companion_kind(said->star.star_class);
    return fact == JC_FACT_NAME ? reading_of_name(said) : reading_of_place(said->star.at);
}

static void take_value(struct jc_system *system, const struct jc_report *report, unsigned fact)
{
    const struct jc_system *said = &report->system;

    if (fact == JC_FACT_POSITION)
        system->star.at = said->star.at;
    else if (fact == JC_FACT_CLASS)
        system->star.star_class = said->star.star_class;
    else
        jc_name_copy(&system->name, &said->name);
    take_flag(&system->star, report, JC_FACTS[fact].weak);
}

/* A class may be refined by anyone, but a place or a spelling only by a dump. */
static bool refines(const struct jc_star *star, const struct jc_report *report, unsigned fact)
{
    if (fact == JC_FACT_POSITION)
        return jc_report_is_trusted(report) && report->system.star.day >= star->day;
    return is_later(star, report) && (fact == JC_FACT_CLASS || jc_report_is_trusted(report));
}

/* Firm replaces weak. Of two weak reports the later wins, but neither renames. */
static bool fills(const struct jc_star *star, const struct jc_report *report, unsigned fact)
{
    if (fact == JC_FACT_CLASS && star->star_class == JC_CLASS_UNKNOWN)
        return true;
    return jc_star_is_weak(star, fact) && (!jc_star_is_weak(&report->system.star, fact) ||
                                           (fact != JC_FACT_NAME && is_later(star, report)));
}

/* For the position, the class and the name. */
static void merge_fact(struct jc_system *system, const struct jc_report *report, unsigned fact)
{
    const struct jc_system *said = &report->system;

    if (!gives(system, report, fact))
        return;
    if (fills(&system->star, report, fact)) {
        take_value(system, report, fact);
        jc_note_witness(system, fact, report);
    } else if (jc_star_is_weak(&said->star, fact) || jc_report_doubts(report, fact)) {
        return;
    } else if (agrees(system, said, fact)) {
        jc_hear_agreement(system, fact, report);
        if (refines(&system->star, report, fact))
            take_value(system, report, fact);
    } else if (jc_hear_contradiction(system, fact, report, reading_of(said, fact))) {
        take_value(system, report, fact);
        if (fact == JC_FACT_NAME && !jc_report_is_trusted(report))
            system->star.doubts |= (uint16_t)jc_doubt_bit(JC_NAMED_BY_FEED, 0);
    }
}

static bool are_same_distance(uint32_t a_ls, uint32_t b_ls)
{
    return a_ls != 0 && b_ls != 0 && JC_MAX(a_ls, b_ls) <= 2 * JC_MIN(a_ls, b_ls) + ORBIT_LS;
}

/* The companion that was known stays behind a nearer one, until that is confirmed. */
static void take_nearer_companion(struct jc_system *system, const struct jc_report *report,
                                  unsigned kind)
{
    const unsigned fact = JC_FACT_COMPANION + kind;
    uint32_t *ls = &system->star.companion_ls[kind];
    uint32_t farther_ls = jc_star_doubts(&system->star, JC_ONE_SOURCE, fact) ? 0 : *ls;

    if (jc_star_doubts(&system->star, JC_FARTHER_COMPANION, kind))
        farther_ls = system->claims[JC_FARTHER_COMPANION + kind].ls;
    *ls = report->system.star.companion_ls[kind];
    jc_note_witness(system, fact, report);
    if (farther_ls != 0 && jc_star_doubts(&system->star, JC_ONE_SOURCE, fact)) {
        system->star.doubts |= (uint16_t)jc_doubt_bit(JC_FARTHER_COMPANION, kind);
        system->claims[JC_FARTHER_COMPANION + kind].ls = farther_ls;
    }
}

/* A scan of the very body that one program has called a companion. */
static void rescan_companion(struct jc_system *system, const struct jc_report *report,
                             unsigned kind)
{
    const unsigned fact = JC_FACT_COMPANION + kind;
    const uint32_t said_ls = report->system.star.companion_ls[kind];
    const uint32_t farther_ls = jc_star_doubts(&system->star, JC_FARTHER_COMPANION, kind)
                                    ? system->claims[JC_FARTHER_COMPANION + kind].ls
                                    : 0;
    uint32_t *ls = &system->star.companion_ls[kind];

    if (are_same_distance(*ls, said_ls)) {
        jc_hear_agreement(system, fact, report);
        *ls = JC_MIN(*ls, said_ls);
    } else if (jc_hear_contradiction(system, fact, report, said_ls != 0)) {
        *ls = said_ls != 0 && (farther_ls == 0 || said_ls < farther_ls) ? said_ls : farther_ls;
    }
}

/* Only the nearest of each kind is kept, so most reports are about some other star, and neither
 * agree nor disagree. That takes the same body, or a list of them all. */
static void merge_companion(struct jc_system *system, const struct jc_report *report, unsigned kind)
{
    struct jc_star *star = &system->star;
    const unsigned fact = JC_FACT_COMPANION + kind;
    const uint32_t said_ls = report->system.star.companion_ls[kind], ls = star->companion_ls[kind];
    const bool is_one_source = jc_star_doubts(star, JC_ONE_SOURCE, fact);
    const bool lists_all = (report->flags & JC_REPORT_LISTS_STARS) != 0;
    const bool settles =
        jc_star_doubts(star, JC_DISPUTED, fact) && report->system.star.day >= star->day;

    if (is_pinned(star, fact) || (ls != 0 && jc_report_doubts(report, fact)))
        return;
    if (lists_all && (is_later(star, report) || settles)) {
        star->companion_ls[kind] = said_ls;
        jc_note_witness(system, fact, report);
    } else if (is_one_source && report->body != 0 &&
               report->body == system->claims[JC_ONE_SOURCE + fact].mark) {
        rescan_companion(system, report, kind);
    } else if (said_ls != 0 && (ls == 0 || said_ls < ls)) {
        take_nearer_companion(system, report, kind);
    } else if (is_one_source && said_ls != 0 && said_ls <= ls + ls / 100 + 1) {
        jc_hear_agreement(system, fact, report);
    }
}

/* No lock counts as a gap, which a report of any age may fill. */
static void merge_permit(struct jc_star *star, const struct jc_report *report)
{
    if ((report->flags & JC_REPORT_STATES_PERMIT) != 0 && !is_pinned(star, JC_FACT_PERMIT) &&
        ((star->flags & JC_PERMIT) == 0 || is_later(star, report)))
        take_flag(star, report, JC_PERMIT);
}

/* An export brings its operator's word. That of this store's operator comes first. */
static void merge_pins(struct jc_system *system, const struct jc_report *report)
{
    unsigned pins = report->system.star.flags & JC_PINS & ~(unsigned)system->star.flags;

    if (report->system.star.id64 != system->star.id64) /* These go with their own address. */
        pins &= ~(unsigned)(JC_PINNED_NAME | JC_PINNED_POSITION);
    if (pins == 0)
        return;
    jc_copy_facts(system, &report->system, pins);
    system->star.flags |= (uint16_t)pins;
}

static enum jc_merged found(struct jc_system *system, const struct jc_report *report)
{
    struct jc_star *star = &system->star;

    if ((report->flags & JC_REPORT_HAS_POSITION) == 0 || report->system.name.length == 0)
        return JC_MERGED_NO_POSITION;
    jc_system_copy(system, &report->system);
    if (star->star_class == JC_CLASS_UNKNOWN)
        star->flags &= (uint16_t)~JC_WEAK_CLASS;
    if (jc_report_is_trusted(report))
        return JC_MERGED_ADDED;

    for (unsigned fact = 0; fact < JC_FACT_PERMIT; fact++)
        if (fact >= JC_FACT_COMPANION
                ? star->companion_ls[fact - JC_FACT_COMPANION] != 0
                : fact != JC_FACT_CLASS || star->star_class != JC_CLASS_UNKNOWN)
            jc_note_witness(system, fact, report);
    return JC_MERGED_ADDED;
}

static bool has_new_dispute(const struct jc_system *before, const struct jc_system *after)
{
    for (unsigned doubt = JC_DISPUTED; doubt < JC_FARTHER_COMPANION; doubt++)
        if (jc_star_doubts(&after->star, doubt, 0) &&
            (!jc_star_doubts(&before->star, doubt, 0) ||
             before->claims[doubt].ls != after->claims[doubt].ls))
            return true;
    return false;
}

/* Confirming a fact leaves its day alone. */
static enum jc_merged conclude(const struct jc_system *before, struct jc_system *system,
                               const struct jc_report *report)
{
    struct jc_star undoubted = system->star;
    const bool is_disputed = has_new_dispute(before, system);

    if (jc_system_equal(before, system))
        return JC_MERGED_UNCHANGED;
    undoubted.doubts = before->star.doubts;
    undoubted.flags |= before->star.flags & JC_NAME_WAS_TAKEN;
    if (is_disputed || !jc_star_equal(&undoubted, &before->star) ||
        !jc_name_equal(&before->name, &system->name))
        system->star.day = JC_MAX(system->star.day, report->system.star.day);
    return is_disputed ? JC_MERGED_DISPUTED : JC_MERGED_CHANGED;
}

enum jc_merged jc_merge(struct jc_system *system, bool *known, const struct jc_report *report)
{
    struct jc_system before;

    if (!*known || (system->star.flags & JC_WITHDRAWN) != 0) {
        const enum jc_merged merged = found(system, report);

        *known |= merged == JC_MERGED_ADDED;
        return merged;
    }
    if ((system->star.flags & JC_REMOVED) != 0)
        return JC_MERGED_UNCHANGED;

    jc_system_copy(&before, system);
    merge_pins(system, report);
    for (unsigned fact = 0; fact < JC_FACT_COMPANION; fact++)
        merge_fact(system, report, fact);
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        merge_companion(system, report, kind);
    merge_permit(&system->star, report);
    if (!jc_star_doubts(&system->star, JC_NAMED_BY_FEED, 0))
        system->star.flags &= (uint16_t)~JC_NAME_WAS_TAKEN;
    return conclude(&before, system, report);
}

bool jc_merge_contradicts(const struct jc_system *system, const struct jc_report *report)
{
    const struct jc_star *star = &system->star;

    for (unsigned fact = 0; fact < JC_FACT_COMPANION; fact++)
        if (gives(system, report, fact) && !fills(star, report, fact) &&
            (star->doubts & jc_doubts_about(fact)) == 0 &&
            !jc_star_is_weak(&report->system.star, fact) && !agrees(system, &report->system, fact))
            return (star->flags & JC_REMOVED) == 0;
    return false;
}

void jc_merge_stand_in(struct jc_system *real, struct jc_system *stand_in)
{
    struct jc_report report = {.flags = JC_REPORT_FROM_DUMP | JC_REPORT_STATES_PERMIT,
                               .system = *stand_in};
    bool known = true;

    report.system.star.day = 0;
    jc_merge(real, &known, &report);
    stand_in->star.flags |= JC_REMOVED | JC_DISPLACED;
}

void jc_merge_difference(const struct jc_system *before, const struct jc_system *after,
                         struct jc_report *report)
{
    static const struct jc_system NOTHING;
    const struct jc_system *old = before != NULL ? before : &NOTHING;
    const unsigned changed = jc_differing_facts(old, after);
    struct jc_star *said = &report->system.star;

    *report = (struct jc_report){.flags = JC_REPORT_FROM_DUMP, .system = *after};
    said->flags &= (uint16_t)(changed | ~(unsigned)JC_PINS);
    if (before == NULL || (changed & JC_PINNED_POSITION))
        report->flags |= JC_REPORT_HAS_POSITION;
    if (!(changed & JC_PINNED_CLASS) ||
        (jc_report_doubts(report, JC_FACT_CLASS) && old->star.star_class == said->star_class))
        said->star_class = JC_CLASS_UNKNOWN;
    if (!(changed & JC_PINNED_NAME))
        report->system.name.length = 0;
    if (changed & JC_PINNED_PERMIT)
        report->flags |= JC_REPORT_STATES_PERMIT;

    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        const uint32_t was = old->star.companion_ls[kind], is = said->companion_ls[kind];

        /* Only a full list can have taken a companion away, or moved it farther off. */
        if (was != 0 && (is == 0 || is > was))
            report->flags |= JC_REPORT_LISTS_STARS;
        if (is == was && jc_report_doubts(report, JC_FACT_COMPANION + kind))
            said->companion_ls[kind] = 0; /* It is the feed's word, and not the dump's. */
    }
}
