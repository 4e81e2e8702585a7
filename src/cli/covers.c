#include "cli/covers.h"

#include <string.h>

#include "base/clock.h"
#include "base/stamp.h"

static bool read_time(const char *text, size_t length, int64_t *at_ms)
{
    int64_t seconds;

    if (!jc_stamp_seconds(text, length, &seconds) || seconds <= 0)
        return false;
    *at_ms = 1000 * seconds;
    return true;
}

static bool read_span(const char *text, struct jc_span *span)
{
    const char *dots = strstr(text, "..");

    *span = (struct jc_span){0};
    if (dots != NULL)
        return (dots == text || read_time(text, (size_t)(dots - text), &span->from_ms)) &&
               read_time(dots + 2, strlen(dots + 2), &span->to_ms);
    if (strlen(text) != strlen("2026-09-01") || !read_time(text, strlen(text), &span->from_ms))
        return false;
    span->to_ms = span->from_ms + JC_MS_PER_DAY;
    return true;
}

enum jc_status jc_covers_read(const char *text, struct jc_span *span, struct jc_error *err)
{
    if (!read_span(text, span))
        return jc_fail(
            err, JC_E_REQUEST,
            "--covers: give a day such as 2026-09-01, a time such as "
            "2026-09-01..2026-09-08T05:40:00Z, or ..TIME for a whole dump, not \"%.100s\"",
            text);
    if (span->to_ms <= span->from_ms)
        return jc_fail(err, JC_E_REQUEST,
                       "--covers: it must end after it begins; a date means its midnight, UTC");
    if (span->to_ms > jc_wall_ms())
        return jc_fail(err, JC_E_REQUEST, "--covers: %s is in the future",
                       jc_utc(span->to_ms).text);
    return JC_OK;
}
