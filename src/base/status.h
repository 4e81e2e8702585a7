/* How failure travels: a status is returned, and a sentence for the user is left in *err. */
#ifndef JC_BASE_STATUS_H
#define JC_BASE_STATUS_H

#include "base/macros.h"

enum jc_status {
    JC_OK,
    JC_E_IO,
    JC_E_NOMEM,
    JC_E_CORRUPT, /* One of our own files is damaged. */
    JC_E_DISK_FULL,
    JC_E_INPUT,   /* A file or folder that the user named cannot be used. */
    JC_E_REQUEST, /* A wrong flag, parameter or field. */
    JC_E_TOO_LARGE,
    JC_E_READ_ONLY,
    JC_E_NOT_FOUND,
    JC_E_UNKNOWN_SYSTEM,
    JC_E_AMBIGUOUS_SYSTEM,
    JC_E_NO_ROUTE, /* Proved impossible. */
    JC_E_GAVE_UP,  /* Neither found nor disproved. */
    JC_E_BUSY,
    JC_E_CURSOR_EXPIRED,
    JC_E_SEEDING, /* The store has too few stars yet to say that something is not there. */
};

struct jc_error {
    char text[768];
};

/* How the last attempt of some background work went. The text means nothing with JC_OK. */
struct jc_fault {
    enum jc_status status;
    struct jc_error error;
};

/* How a status appears to the outside. */
struct jc_status_info {
    const char *code;
    unsigned http_status;
    int exit_status;
};

const struct jc_status_info *jc_status_info(enum jc_status status);

/* The failure with that code, or JC_E_IO for a code that this version does not know. */
enum jc_status jc_status_coded(const char *code);

JC_PRINTF(2) void jc_error_set(struct jc_error *err, const char *format, ...);

/* Explains a failure and evaluates to its status. A macro, so that analysers see the value. */
#define jc_fail(err, status, ...) (jc_error_set(err, __VA_ARGS__), (enum jc_status)(status))
#define jc_fail_nomem(err) jc_fail(err, JC_E_NOMEM, "out of memory")

/* Writes "operation object: the text of errno". */
enum jc_status jc_error_set_errno(struct jc_error *err, const char *operation, const char *object);

static inline enum jc_status jc_fail_errno(struct jc_error *err, const char *operation,
                                           const char *object)
{
    const enum jc_status status = jc_error_set_errno(err, operation, object);

    return status != JC_OK ? status : JC_E_IO;
}

/* Passes a failure up. Only for functions that hold nothing that needs releasing. */
#define JC_TRY(call)                          \
    do {                                      \
        const enum jc_status tried_ = (call); \
        if (tried_ != JC_OK)                  \
            return tried_;                    \
    } while (0)

#endif
