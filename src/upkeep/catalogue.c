#include "upkeep/catalogue.h"

#include "base/clock.h"
#include "base/macros.h"

static const struct {
    const char *name;
    int64_t days;       /* That it goes back, at the least; 0 for a whole dump. */
    bool from_midnight; /* It goes on back to the start of that day, UTC. */
} DUMPS[JC_DUMP_COUNT] = {
    [JC_SYSTEMS_1DAY] = {"systems_1day.json.gz", 1, true},
    [JC_SYSTEMS_1WEEK] = {"systems_1week.json.gz", 7, true},
    [JC_SYSTEMS_2WEEKS] = {"systems_2weeks.json.gz", 14, false},
    [JC_SYSTEMS_1MONTH] = {"systems_1month.json.gz", 28, false},
    [JC_SYSTEMS_6MONTHS] = {"systems_6months.json.gz", 180, false},
    [JC_SYSTEMS_WHOLE] = {"systems.json.gz", 0, false},
    [JC_GALAXY_1DAY] = {"galaxy_1day.json.gz", 1, false},
    [JC_GALAXY_7DAYS] = {"galaxy_7days.json.gz", 7, false},
    [JC_GALAXY_1MONTH] = {"galaxy_1month.json.gz", 28, false},
    [JC_GALAXY_WHOLE] = {"galaxy.json.gz", 0, false},
};

/* Editions come daily, at times that drift by hours. A file this old may have been given up. */
static const int64_t OVERDUE_MS = 2 * JC_MS_PER_DAY;

/* The files of one day appear within this of each other. */
static const int64_t SAME_ROUND_MS = JC_MS_PER_DAY / 4;

const char *jc_dump_name(enum jc_dump_id id)
{
    return DUMPS[id].name;
}

struct jc_cover jc_dump_cover(enum jc_dump_id id, int64_t made_ms, int64_t now_ms)
{
    const int64_t to_ms = JC_MIN(made_ms, now_ms);
    int64_t from_ms = DUMPS[id].days > 0 ? made_ms - DUMPS[id].days * JC_MS_PER_DAY : 0;

    if (DUMPS[id].from_midnight)
        from_ms -= from_ms % JC_MS_PER_DAY;
    if (DUMPS[id].days > 0)
        from_ms = JC_MAX(JC_MIN(from_ms, to_ms), 1);
    return (struct jc_cover){{from_ms, to_ms}, id >= JC_GALAXY_1DAY};
}

static bool has_new_edition(const struct jc_dump_needs *needs, enum jc_dump_id id)
{
    const int64_t made_ms = needs->made_ms(needs->context, id);

    return made_ms != 0 && made_ms != needs->merged_ms[id];
}

/* The smallest of those files that goes back to that time. If a smaller one is older than it, that
 * one's next edition will do, so it is waited for. */
static enum jc_dump_id smallest_from(const struct jc_dump_needs *needs, int64_t from_ms,
                                     enum jc_dump_id first, enum jc_dump_id last)
{
    for (enum jc_dump_id id = first; id <= last; id++) {
        const int64_t made_ms = needs->made_ms(needs->context, id);

        if (made_ms == 0 || jc_dump_cover(id, made_ms, needs->now_ms).span.from_ms > from_ms)
            continue;
        if (made_ms > from_ms && made_ms != needs->merged_ms[id])
            return id;
        if (needs->now_ms - made_ms < OVERDUE_MS)
            break;
    }
    return JC_NO_DUMP;
}

/* Dumps that follow on from each other leave no gap in the systems, whatever the feed missed. */
static enum jc_dump_id next_for_systems(const struct jc_dump_needs *needs)
{
    const int64_t dumped_ms = needs->coverage.dumped_ms;
    const enum jc_dump_id id = smallest_from(needs, dumped_ms, JC_SYSTEMS_1DAY, JC_SYSTEMS_WHOLE);

    if (id == JC_NO_DUMP)
        return id;

    /* A larger file of a round that was merged is worth having only for a gap in the feed. */
    const int64_t made_ms = needs->made_ms(needs->context, id);
    const bool fills = jc_spans_unbroken_ms(&needs->coverage.systems) < made_ms && needs->has_feed;
    return fills || made_ms - dumped_ms > SAME_ROUND_MS ? id : JC_NO_DUMP;
}

/* Only the whole galaxy has companions from before this. A day allows for the edition's age. */
static int64_t companions_horizon_ms(const struct jc_dump_needs *needs)
{
    return needs->now_ms - (DUMPS[JC_GALAXY_1MONTH].days - 1) * JC_MS_PER_DAY;
}

static enum jc_dump_id next_for_companions(const struct jc_dump_needs *needs)
{
    const struct jc_spans *covered = &needs->coverage.companions;
    const bool keeps_up = needs->has_feed || needs->wants_galaxy;
    const struct jc_spans gaps =
        jc_spans_gaps(covered, keeps_up ? needs->now_ms : jc_spans_end_ms(covered));
    enum jc_dump_id id = JC_NO_DUMP;

    for (size_t i = 0; i < gaps.count && id == JC_NO_DUMP; i++) {
        const int64_t from_ms = JC_MAX(gaps.items[i].from_ms, companions_horizon_ms(needs));

        if (gaps.items[i].to_ms - from_ms > JC_BRIEF_GAP_MS)
            id = smallest_from(needs, from_ms, JC_GALAXY_1DAY, JC_GALAXY_1MONTH);
    }
    return id;
}

enum jc_dump_id jc_dump_next(const struct jc_dump_needs *needs)
{
    const struct jc_coverage *coverage = &needs->coverage;

    if (needs->wants_galaxy &&
        jc_spans_unbroken_ms(&coverage->companions) < companions_horizon_ms(needs) &&
        has_new_edition(needs, JC_GALAXY_WHOLE))
        return JC_GALAXY_WHOLE;
    if (coverage->dumped_ms == 0 && needs->made_ms(needs->context, JC_SYSTEMS_WHOLE) != 0)
        return JC_SYSTEMS_WHOLE;
    if (has_new_edition(needs, JC_SYSTEMS_1DAY))
        return JC_SYSTEMS_1DAY;
    if (coverage->dumped_ms == 0)
        return JC_NO_DUMP;

    const enum jc_dump_id id = next_for_systems(needs);
    return id != JC_NO_DUMP ? id : next_for_companions(needs);
}
