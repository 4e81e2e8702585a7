/* Systems in JSON, going out and coming in.
 *
 * Functions of this folder that answer a request share one convention. They set *reply, which the
 * caller frees. On failure it is NULL, or an object of extra fields for jc_wire_error(). */
#ifndef JC_WIRE_SYSTEM_H
#define JC_WIRE_SYSTEM_H

#include <jansson.h>

#include "view/view.h"

/* NULL when memory is short. */
json_t *jc_wire_system(const struct jc_system *system);
json_t *jc_wire_systems(const struct jc_system *systems, size_t count);

/* Finds the system that a name, an id64 (number or decimal string) or {"x","y","z"} stands for.
 * `field` names it in messages. Fails with JC_E_REQUEST or JC_E_SEEDING, or sets *details and fails
 * with JC_E_UNKNOWN_SYSTEM or JC_E_AMBIGUOUS_SYSTEM. */
JC_MUST_USE enum jc_status jc_wire_resolve(const struct jc_view *view, const char *field,
                                           const json_t *reference, struct jc_system *system,
                                           json_t **details, struct jc_error *err);

#endif
