/* The twin galaxy: invented stars with the number and texture of the known ones, about 200
 * million, in the layout of Spansh's galaxy dump. The landmarks stand at their real coordinates.
 * Only + - * / and sqrt touch the numbers, so a seed gives the same bytes on every machine. */
#ifndef JC_DEMO_TWIN_H
#define JC_DEMO_TWIN_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/status.h"
#include "demo/twin_system.h"

/* A system that is kept is the same in every cut. */
struct jc_twin_options {
    uint64_t seed;
    double thin;   /* The share of ordinary stars to keep. Boosts, trails and landmarks all stay. */
    double box[6]; /* X0, X1, Y0, Y1, Z0, Z1 in ly. */
    bool raw;      /* Write struct jc_twin_system instead of JSON. */
};

#define JC_TWIN_DEFAULTS \
    ((struct jc_twin_options){1, 1.0, {-1e9, 1e9, -1e9, 1e9, -1e9, 1e9}, false})

/* Writes and flushes. */
JC_MUST_USE enum jc_status jc_twin_write(const struct jc_twin_options *options, FILE *out,
                                         struct jc_error *err);

#endif
