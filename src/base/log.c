#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"

void jc_log(enum jc_log_level level, const char *format, ...)
{
    static const char *const LEVELS[] = {"info", "warning", "error"};
    char line[1024];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    jc_text_defuse(line);
    fprintf(stderr, "%s %s %s\n", jc_utc(jc_wall_ms()).text, LEVELS[level], line);
}
