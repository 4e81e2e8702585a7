/* The JSON conventions of every reply. */
#ifndef JC_WIRE_JSON_H
#define JC_WIRE_JSON_H

#include <jansson.h>
#include <stdbool.h>

#include "base/parse.h"

/* Fifteen digits print every coordinate exactly, and 0.1 as 0.1. */
#define JC_JSON_OUTPUT (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* {"error": {"code", "message", ...}}. It takes over `details`, which may be NULL. */
json_t *jc_wire_error(enum jc_status status, const struct jc_error *err, json_t *details);

/* The reverse. False, changing nothing, if the reply is no error of ours. */
bool jc_wire_read_error(const json_t *reply, enum jc_status *status, json_t **details,
                        struct jc_error *err);

/* Takes over both, either of which may be NULL. Returns the list, or NULL when memory is short. */
json_t *jc_wire_append(json_t *list, json_t *item);

/* The same for two objects: the first gains the members of the second. */
json_t *jc_wire_join(json_t *object, json_t *more);

/* Rounded to that many decimals. */
json_t *jc_wire_rounded(double value, int decimals);

/* The candidate that `word` was probably meant to be, or NULL. Candidates are the first members,
 * of type const char *, of `count` structs that lie `stride` bytes apart. */
const char *jc_wire_suggest(const char *word, const void *candidates, size_t count, size_t stride);

#endif
