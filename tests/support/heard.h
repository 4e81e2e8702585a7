/* A sink that remembers what a reader told it. */
#ifndef JC_TESTS_HEARD_H
#define JC_TESTS_HEARD_H

#include "events/sink.h"

enum { TEST_HEARD_KEPT = 8 };

/* Zero it first. All reports are counted, and the first few kept. */
struct test_heard {
    size_t accepted, rejected;
    struct jc_report reports[TEST_HEARD_KEPT];
    enum jc_reject reason; /* Of the latest rejection, */
    uint64_t line;         /* and its line. */
};

struct jc_sink test_sink(struct test_heard *heard);

/* JSON in which ' stands for ", so that tests can be read. It is padded for the scanner, and lasts
 * until the next call. */
JC_PRINTF(1) const char *test_json(const char *format, ...);

#endif
