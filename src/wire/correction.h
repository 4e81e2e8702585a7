/* A correction in JSON: `id64`, and those fields of a system that it pins, or "removed": true. */
#ifndef JC_WIRE_CORRECTION_H
#define JC_WIRE_CORRECTION_H

#include <jansson.h>

#include "base/status.h"
#include "galaxy/correction.h"

/* Faults are JC_E_REQUEST, and name the field and the mend. */
JC_MUST_USE enum jc_status
jc_wire_read_correction(const json_t *object, struct jc_system *correction, struct jc_error *err);

/* The correction that a record bears. NULL when memory is short. */
json_t *jc_wire_correction(const struct jc_system *system);

#endif
