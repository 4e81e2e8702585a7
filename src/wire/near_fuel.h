/* "Where can I get fuel with what is in my tank?" Replies follow the convention in wire/system.h.
 */
#ifndef JC_WIRE_NEAR_FUEL_H
#define JC_WIRE_NEAR_FUEL_H

#include <jansson.h>

#include "view/view.h"

enum { JC_NEAR_FUEL_LIMIT_MAX = 100 };

/* Whether the question may have that field of a route request. */
bool jc_wire_near_fuel_takes(const char *field);

/* The question has `system`, `ship`, any of those fields, and `limit`. */
JC_MUST_USE enum jc_status jc_wire_near_fuel(const struct jc_view *view, const json_t *question,
                                             json_t **reply, struct jc_error *err);

/* The same from an object of strings, each of which but `system` may spell JSON. */
JC_MUST_USE enum jc_status jc_wire_near_fuel_by_params(const struct jc_view *view,
                                                       const json_t *params, json_t **reply,
                                                       struct jc_error *err);

#endif
