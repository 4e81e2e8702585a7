/* Time stamps, as the game, the relay and the dumps write them. */
#ifndef JC_BASE_STAMP_H
#define JC_BASE_STAMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"

/* Reads "2021-09-13", then perhaps "T10:50:16" or " 10:50:16", a fraction, and "Z", "+02",
 * "+0200" or "+02:00". *day is the UTC day since 1970, brought within 0 and `latest`. */
JC_MUST_USE bool jc_stamp_day(const char *text, size_t length, uint16_t latest, uint16_t *day);

/* The same as seconds since 1970, with no bounds. */
JC_MUST_USE bool jc_stamp_seconds(const char *text, size_t length, int64_t *seconds);

#endif
