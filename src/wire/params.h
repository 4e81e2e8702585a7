/* Reading an object of strings, such as a query string. Faults are JC_E_REQUEST, and name the
 * parameter. One that is absent leaves the value as it was. */
#ifndef JC_WIRE_PARAMS_H
#define JC_WIRE_PARAMS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/status.h"
#include "galaxy/point.h"

/* Adds a parameter, which must be UTF-8 text. */
JC_MUST_USE enum jc_status jc_params_set(json_t *params, const char *name, const char *text,
                                         struct jc_error *err);

/* Refuses every parameter but these. */
JC_MUST_USE enum jc_status jc_params_only(const json_t *params, const char *const *names,
                                          size_t count, struct jc_error *err);

/* NULL if it is absent. */
const char *jc_params_text(const json_t *params, const char *name);

JC_MUST_USE enum jc_status jc_params_number(const json_t *params, const char *name, double least,
                                            double most, double *value, struct jc_error *err);

/* "true" or "false". */
JC_MUST_USE enum jc_status jc_params_switch(const json_t *params, const char *name, bool *value,
                                            struct jc_error *err);

/* From 1 to `most`. */
JC_MUST_USE enum jc_status jc_params_count(const json_t *params, const char *name, size_t most,
                                           size_t *value, struct jc_error *err);

/* X0,X1,Y0,Y1,Z0,Z1 in ly. */
JC_MUST_USE enum jc_status jc_params_box(const json_t *params, const char *name, struct jc_box *box,
                                         struct jc_error *err);

/* Star classes, as in "N,DA": a bit for each. "unknown" is one too. The text may be NULL. */
JC_MUST_USE enum jc_status jc_classes_read(const char *name, const char *text, uint64_t *classes,
                                           struct jc_error *err);

#endif
