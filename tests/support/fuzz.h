/* What the libFuzzer targets share. They fail by assert(), or by a sanitizer. */
#ifndef JC_TESTS_FUZZ_H
#define JC_TESTS_FUZZ_H

#include <assert.h>
#include <stdlib.h>

#include "events/sink.h"
#include "view/view.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* A custom mutator for the targets that read JSON. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t max_size, uint64_t seed);

/* Asserts that each report is fit to store and to serve. */
extern const struct jc_sink FUZZ_SINK;

enum { FUZZ_SYSTEMS = 400 };

/* A street of systems 10 ly apart, of many classes and every form of name. The first is "Test 0",
 * the last is "Test 399". */
const struct jc_system *fuzz_systems(void);

/* A view of them, some pending. It is borrowed. */
const struct jc_view *fuzz_view(void);

/* The input with a NUL after it. The caller frees it. */
char *fuzz_text(const uint8_t *data, size_t size);

#endif
