#include "wire/health.h"

#include "base/clock.h"

const char *const JC_PART_NAMES[JC_COMPONENTS] = {
    [JC_COMPONENT_FEED] = "feed",       [JC_COMPONENT_COMPACTION] = "compaction",
    [JC_COMPONENT_DUMPS] = "dumps",     [JC_COMPONENT_BACKUP] = "backup",
    [JC_COMPONENT_REPLICA] = "replica", [JC_COMPONENT_CONFIG] = "config",
};

void jc_health_add_fault(struct jc_health *health, enum jc_component part,
                         const struct jc_fault *fault)
{
    if (fault->status != JC_OK && health->fault_count < JC_FAULTS_MAX)
        health->faults[health->fault_count++] = (struct jc_part_fault){part, *fault};
}

/* A replica, or a command beside a server, learns of what was heard a little late. So the time
 * since counts as a gap only once it is more than brief, or the feed is known to be deaf. */
struct jc_spans jc_health_gaps(const struct jc_health *health, const struct jc_spans *covered)
{
    const struct jc_feed_counts *feed = &health->feed;
    const int64_t now_ms = jc_wall_ms(), end_ms = jc_spans_end_ms(covered);
    const bool is_deaf = feed->relays > 0 && covered == &health->coverage.systems;
    const bool is_open = !feed->hears && (is_deaf || now_ms - end_ms > JC_BRIEF_GAP_MS);

    return jc_spans_gaps(covered, is_open ? now_ms : JC_MIN(end_ms, now_ms));
}

int64_t jc_health_complete_ms(const struct jc_health *health)
{
    const int64_t unbroken_ms = jc_spans_unbroken_ms(&health->coverage.systems);
    const int64_t now_ms = jc_wall_ms();

    return JC_MIN(unbroken_ms, now_ms);
}
