/* cmocka, with the headers that it needs first, and a check that shows why a call failed. */
#ifndef JC_TESTS_CHECK_H
#define JC_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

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

#endif
