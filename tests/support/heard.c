#include "support/heard.h"

#include <stdio.h>

#include "input/scanner.h"
#include "support/check.h"

static enum jc_status hear_report(void *context, const struct jc_report *report,
                                  struct jc_error *err)
{
    struct test_heard *heard = context;

    (void)err;
    if (heard->accepted < TEST_HEARD_KEPT)
        heard->reports[heard->accepted] = *report;
    heard->accepted++;
    return JC_OK;
}

static void hear_rejection(void *context, enum jc_reject reason, uint64_t line)
{
    struct test_heard *heard = context;

    heard->rejected++;
    heard->reason = reason;
    heard->line = line;
}

struct jc_sink test_sink(struct test_heard *heard)
{
    return (struct jc_sink){hear_report, hear_rejection, .context = heard};
}

const char *test_json(const char *format, ...)
{
    static char kept[8192];
    char text[sizeof kept] = {0}; /* An argument may be the last result. */
    va_list arguments;

    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - JC_SCAN_PADDING);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    return memcpy(kept, text, sizeof kept);
}
