#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "base/text.h"

void jc_log(enum jc_log_level level, const char *format, ...)
{
    static const char *const LEVELS[] = {"info", "warning", "error"};
    const time_t now = time(NULL);
    char stamp[32], line[1024];
    struct tm parts;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    jc_text_defuse(line);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    fprintf(stderr, "%s %s %s\n", stamp, LEVELS[level], line);
}
