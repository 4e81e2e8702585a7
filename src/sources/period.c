#include "sources/period.h"

#include "base/clock.h"
#include "sources/stamp.h"

/* A stamp farther ahead than this is no wrong clock or zone, but nonsense. */
enum { AHEAD_MAX_S = 2 * JC_SECONDS_PER_DAY };

void jc_period_widen(struct jc_period *period, const char *stamp, size_t length)
{
    struct jc_span *span = &period->span;
    const bool empty = span->to_ms == 0;
    const int64_t now_ms = jc_wall_ms(), now_s = now_ms / 1000;
    int64_t at_s;

    if (!jc_stamp_seconds(stamp, length, &at_s) || at_s <= 0 || at_s > now_s + AHEAD_MAX_S)
        return;
    const int64_t from_ms = JC_MIN(at_s, now_s) / JC_SECONDS_PER_DAY * JC_SECONDS_PER_DAY * 1000;
    const int64_t to_ms = JC_MIN(at_s * 1000 + 999, now_ms);

    if (empty || memcmp(stamp, period->oldest, JC_PERIOD_STAMP) < 0) {
        span->from_ms = from_ms;
        memcpy(period->oldest, stamp, JC_PERIOD_STAMP);
    }
    if (to_ms >= span->to_ms) {
        span->to_ms = to_ms;
        memcpy(period->newest, stamp, JC_PERIOD_STAMP);
    }
}
