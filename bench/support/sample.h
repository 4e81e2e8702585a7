/* What the benchmarks share: a store, systems drawn evenly from it, and percentiles. Any failure
 * ends the program. */
#ifndef JC_BENCH_SAMPLE_H
#define JC_BENCH_SAMPLE_H

#include "store/store.h"

/* Ends the program unless the status is JC_OK. */
void bench_check(enum jc_status status, const struct jc_error *err);

struct jc_view *bench_view(const char *dir);

/* From the generation, which must not be empty. */
struct jc_system bench_any_system(const struct jc_view *view, uint64_t *seed);

/* Sorts the values. The share is from 0 to 1. */
double bench_percentile(double *values, size_t count, double share);

#endif
