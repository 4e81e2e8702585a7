#include "galaxy/merge.h"

#include "galaxy/correction.h"

static bool from_dump(const struct jc_report *report)
{
    return (report->flags & JC_REPORT_FROM_DUMP) != 0;
}

/* Within a day the feed is taken to be fresher than a dump. */
static bool is_later(const struct jc_star *star, const struct jc_report *report)
{
    const uint16_t day = report->system.star.day;

    return day > star->day || (day == star->day && !from_dump(report));
}

static bool is_weak(const struct jc_star *star, enum jc_system_flag fact)
{
    return (star->flags & fact) != 0;
}

/* Firm replaces weak; at equal rank the later wins. */
static bool outranks(const struct jc_star *star, const struct jc_report *report,
                     enum jc_system_flag fact)
{
    if (is_weak(star, fact) != is_weak(&report->system.star, fact))
        return is_weak(star, fact);
    return is_later(star, report);
}

static bool is_pinned(const struct jc_star *star, unsigned pin)
{
    return (star->flags & pin) != 0;
}

static void take_flag(struct jc_star *star, const struct jc_report *report,
                      enum jc_system_flag flag)
{
    star->flags = (uint16_t)((star->flags & ~flag) | (report->system.star.flags & flag));
}

static void merge_position(struct jc_star *star, const struct jc_report *report)
{
    const struct jc_star *said = &report->system.star;
    const bool both_firm = !is_weak(star, JC_WEAK_POSITION) && !is_weak(said, JC_WEAK_POSITION);

    if ((report->flags & JC_REPORT_HAS_POSITION) == 0 || said->id64 != star->id64 ||
        is_pinned(star, JC_PINNED_POSITION))
        return;
    if (both_firm ? from_dump(report) && said->day >= star->day
                  : outranks(star, report, JC_WEAK_POSITION)) {
        star->at = said->at;
        take_flag(star, report, JC_WEAK_POSITION);
    }
}

static void merge_class(struct jc_star *star, const struct jc_report *report)
{
    if (report->system.star.star_class == JC_CLASS_UNKNOWN || is_pinned(star, JC_PINNED_CLASS))
        return;
    if (star->star_class == JC_CLASS_UNKNOWN || outranks(star, report, JC_WEAK_CLASS)) {
        star->star_class = report->system.star.star_class;
        take_flag(star, report, JC_WEAK_CLASS);
    }
}

/* Returns whether the system was renamed. */
static bool merge_name(struct jc_system *system, const struct jc_report *report)
{
    const struct jc_system *said = &report->system;

    if (said->name.length == 0 || said->star.id64 != system->star.id64 ||
        is_pinned(&system->star, JC_PINNED_NAME) || is_weak(&said->star, JC_WEAK_NAME) ||
        !outranks(&system->star, report, JC_WEAK_NAME))
        return false;
    take_flag(&system->star, report, JC_WEAK_NAME);
    if (jc_name_equal(&system->name, &said->name))
        return false;
    system->name = said->name;
    return true;
}

static void merge_companions(struct jc_star *star, const struct jc_report *report)
{
    const bool complete = (report->flags & JC_REPORT_LISTS_STARS) != 0;

    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        const uint32_t said = report->system.star.companion_ls[kind];
        uint32_t *ls = &star->companion_ls[kind];

        if (is_pinned(star, (unsigned)JC_PINNED_COMPANION << kind))
            continue;
        if (*ls == 0 || (said != 0 && said < *ls) || (complete && is_later(star, report)))
            *ls = said;
    }
}

/* No lock counts as a gap, which a report of any age may fill. */
static void merge_permit(struct jc_star *star, const struct jc_report *report)
{
    if ((report->flags & JC_REPORT_STATES_PERMIT) != 0 && !is_pinned(star, JC_PINNED_PERMIT) &&
        ((star->flags & JC_PERMIT) == 0 || is_later(star, report)))
        take_flag(star, report, JC_PERMIT);
}

static enum jc_merged found(struct jc_system *system, const struct jc_report *report)
{
    if ((report->flags & JC_REPORT_HAS_POSITION) == 0 || report->system.name.length == 0)
        return JC_MERGED_NO_POSITION;
    system->star = report->system.star;
    jc_name_copy(&system->name, &report->system.name);
    if (system->star.star_class == JC_CLASS_UNKNOWN)
        system->star.flags &= (uint16_t)~JC_WEAK_CLASS;
    return JC_MERGED_ADDED;
}

enum jc_merged jc_merge(struct jc_system *system, bool *known, const struct jc_report *report)
{
    if (!*known) {
        const enum jc_merged merged = found(system, report);

        *known = merged == JC_MERGED_ADDED;
        return merged;
    }

    struct jc_star *star = &system->star;
    const struct jc_star before = *star;
    if ((star->flags & JC_REMOVED) != 0)
        return JC_MERGED_UNCHANGED;

    merge_position(star, report);
    merge_class(star, report);
    merge_companions(star, report);
    merge_permit(star, report);
    if (!merge_name(system, report) && jc_star_equal(star, &before))
        return JC_MERGED_UNCHANGED;
    star->day = JC_MAX(star->day, report->system.star.day);
    return JC_MERGED_CHANGED;
}

void jc_merge_stand_in(struct jc_system *real, struct jc_system *stand_in)
{
    struct jc_report report = {
        JC_REPORT_FROM_DUMP | JC_REPORT_STATES_PERMIT | JC_REPORT_LISTS_STARS, *stand_in};
    bool known = true;

    report.system.star.day = 0;
    jc_merge(real, &known, &report);

    /* A name and a position mean something only beside their own address. */
    const unsigned pins =
        stand_in->star.flags & ~real->star.flags & JC_PINS & ~(JC_PINNED_NAME | JC_PINNED_POSITION);
    jc_copy_facts(real, stand_in, pins);
    real->star.flags |= (uint16_t)pins;
    stand_in->star.flags |= JC_REMOVED | JC_DISPLACED;
}

void jc_merge_difference(const struct jc_system *before, const struct jc_system *after,
                         struct jc_report *report)
{
    static const struct jc_system NOTHING;
    const struct jc_system *old = before != NULL ? before : &NOTHING;
    const unsigned flipped = old->star.flags ^ after->star.flags;
    struct jc_star *said = &report->system.star;

    *report = (struct jc_report){JC_REPORT_FROM_DUMP, *after};
    if (before == NULL || !jc_point_equal(old->star.at, said->at) || (flipped & JC_WEAK_POSITION))
        report->flags |= JC_REPORT_HAS_POSITION;
    if (old->star.star_class == said->star_class && !(flipped & JC_WEAK_CLASS))
        said->star_class = JC_CLASS_UNKNOWN;
    if (jc_name_equal(&old->name, &after->name) && !(flipped & JC_WEAK_NAME))
        report->system.name.length = 0;
    if (flipped & JC_PERMIT)
        report->flags |= JC_REPORT_STATES_PERMIT;

    /* Only a full list can have taken a companion away, or moved it farther off. */
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        const uint32_t was = old->star.companion_ls[kind], is = said->companion_ls[kind];

        if (was != 0 && (is == 0 || is > was))
            report->flags |= JC_REPORT_LISTS_STARS;
    }
}
