#include "dump/whole_dump.h"

#include "base/clock.h"

/* Some 100,000 systems change in a real day. A day with fewer than this is of wrong clocks. */
enum { REAL_DAY_LEAST = 1000 };

bool jc_whole_dump_cover(const struct jc_dump_summary *summary, const struct jc_days_tally *days,
                         uint16_t today, struct jc_cover *cover)
{
    uint64_t systems = 0;
    int64_t last_day = 0;

    for (unsigned day = 0; day <= today; day++) {
        systems += days->systems[day];

        /* Every stamp in the future was counted as today's. */
        if (days->systems[day] >= REAL_DAY_LEAST && day < today)
            last_day = day;
    }
    *cover = (struct jc_cover){{0, last_day * JC_MS_PER_DAY},
                               (summary->lacks & JC_LACKS_COMPANIONS) == 0};
    return summary->is_spansh && systems >= JC_WHOLE_GALAXY_LEAST && last_day > 0;
}
