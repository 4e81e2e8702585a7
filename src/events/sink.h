/* Where a reader sends what it finds. All are called on the reader's caller's thread, in the
 * order of the input. */
#ifndef JC_EVENTS_SINK_H
#define JC_EVENTS_SINK_H

#include "base/status.h"
#include "galaxy/report.h"

struct jc_sink {
    /* The report is borrowed for the call. A failure ends the read with that status. */
    enum jc_status (*accept)(void *context, const struct jc_report *report, struct jc_error *err);
    /* The line is where the record starts, from 1. It is 0 for a message of the feed. */
    void (*reject)(void *context, enum jc_reject reason, uint64_t line);
    void *context;

    /* May be NULL. It is first told who sent a message of EDDN's, and may refuse it unread. */
    bool (*admit)(void *context, const struct jc_source *source);
};

/* Passes a rejection up, as JC_TRY does a failure. */
#define JC_CHECK(call)                          \
    do {                                        \
        const enum jc_reject checked_ = (call); \
        if (checked_ != JC_REJECT_NONE)         \
            return checked_;                    \
    } while (0)

/* Accepts the report, unless there is a reason to reject it. */
static inline enum jc_status jc_sink_put(const struct jc_sink *sink, enum jc_reject reason,
                                         const struct jc_report *report, uint64_t line,
                                         struct jc_error *err)
{
    if (reason == JC_REJECT_NONE)
        return sink->accept(sink->context, report, err);
    sink->reject(sink->context, reason, line);
    return JC_OK;
}

#endif
