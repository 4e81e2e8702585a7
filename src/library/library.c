#include "library/library.h"

#include <stdio.h>

#include "wire/status.h"

const char *jetcone_version(void)
{
    return JC_VERSION;
}

enum jetcone_status jc_library_outcome(enum jc_status status, const struct jc_error *cause,
                                       struct jetcone_error *err)
{
    const struct jc_status_info *info = jc_status_info(status);

    if (status != JC_OK && err != NULL) {
        err->code = info->code;
        snprintf(err->message, sizeof err->message, "%s", cause->text);
    }
    return (enum jetcone_status)info->exit_status;
}
