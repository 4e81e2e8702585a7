/* One line on standard error for each event, with its time and level. Any thread may log. */
#ifndef JC_BASE_LOG_H
#define JC_BASE_LOG_H

#include "base/macros.h"

enum jc_log_level { JC_LOG_INFO, JC_LOG_WARNING, JC_LOG_ERROR };

/* Control characters are defused, so the arguments may come from anywhere. */
JC_PRINTF(2) void jc_log(enum jc_log_level level, const char *format, ...);

#endif
