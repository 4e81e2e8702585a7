/* cmocka, with the headers that it needs first, and a check that shows why a call failed. */
#ifndef JC_TESTS_CHECK_H
#define JC_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/status.h"

/* For a call that was given &err. The abort is never reached; it tells analysers so. */
#define assert_ok(call)                          \
    do {                                         \
        if ((call) != JC_OK) {                   \
            fail_msg("%s: %s", #call, err.text); \
            abort();                             \
        }                                        \
    } while (0)

/* cmocka's own comparison is of floats. */
#define assert_near(a, b, within) assert_true((a) - (b) <= (within) && (b) - (a) <= (within))

#define assert_says(text, part)                                 \
    do {                                                        \
        if (strstr(text, part) == NULL)                         \
            fail_msg("\"%s\" does not say \"%s\"", text, part); \
    } while (0)

#endif
