/* Parsing JSON that comes from outside. When an allocation fails, jansson skips a byte and goes on,
 * to blame the text or to return a wrong document. So its allocations are watched. */
#ifndef JC_BASE_PARSE_H
#define JC_BASE_PARSE_H

#include <jansson.h>
#include <stdbool.h>

#include "base/status.h"

/* It sets up jansson for the whole process, so it comes first. Later calls do nothing. */
void jc_json_prepare(void);

/* Fails only for want of memory. The flags are jansson's. If it refuses the text, *json is NULL,
 * and *fault, unless that is NULL, says why. The caller frees *json. */
JC_MUST_USE enum jc_status jc_json_parse(const char *text, size_t size, size_t flags, json_t **json,
                                         json_error_t *fault, struct jc_error *err);

/* An object's members, which are 0, "" or false when absent or of another type. */
double jc_number_at(const json_t *object, const char *key);
const char *jc_string_at(const json_t *object, const char *key);
bool jc_true_at(const json_t *object, const char *key);

#endif
