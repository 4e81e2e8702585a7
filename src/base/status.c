#include "base/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static const struct jc_status_info INFO[] = {
    [JC_OK] = {"ok", 200, 0},
    [JC_E_IO] = {"io_error", 500, 1},
    [JC_E_NOMEM] = {"out_of_memory", 500, 1},
    [JC_E_CORRUPT] = {"damaged", 500, 1},
    [JC_E_DISK_FULL] = {"disk_full", 507, 1},
    [JC_E_INPUT] = {"bad_input", 400, 1},
    [JC_E_REQUEST] = {"bad_request", 400, 2},
    [JC_E_TOO_LARGE] = {"too_large", 413, 1},
    [JC_E_READ_ONLY] = {"read_only", 403, 1},
    [JC_E_NOT_FOUND] = {"not_found", 404, 1},
    [JC_E_UNKNOWN_SYSTEM] = {"unknown_system", 404, 5},
    [JC_E_AMBIGUOUS_SYSTEM] = {"ambiguous_system", 409, 5},
    [JC_E_NO_ROUTE] = {"no_route", 422, 3},
    [JC_E_GAVE_UP] = {"gave_up", 422, 6},
    [JC_E_BUSY] = {"busy", 503, 6},
    [JC_E_CURSOR_EXPIRED] = {"cursor_expired", 410, 4},
    [JC_E_SEEDING] = {"seeding", 503, 6},
};

const struct jc_status_info *jc_status_info(enum jc_status status)
{
    return &INFO[status];
}

enum jc_status jc_status_coded(const char *code)
{
    for (size_t status = JC_OK + 1; status < JC_COUNT(INFO); status++)
        if (strcmp(INFO[status].code, code) == 0)
            return (enum jc_status)status;
    return JC_E_IO;
}

void jc_error_set(struct jc_error *err, const char *format, ...)
{
    struct jc_error next; /* An argument may be the old text. */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    jc_text_reveal(next.text, err->text, sizeof err->text);
}

enum jc_status jc_error_set_errno(struct jc_error *err, const char *operation, const char *object)
{
    const int cause = errno;
    char buffer[128];

    jc_error_set(err, "%s %s: %s", operation, object, strerror_r(cause, buffer, sizeof buffer));
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        return JC_E_DISK_FULL;
    return cause == ENOMEM ? JC_E_NOMEM : JC_E_IO;
}
