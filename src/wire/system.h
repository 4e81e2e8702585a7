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

enum {
    JC_SAME_PLACE_LY = 1,
    JC_SHORT_BY_MAX_LY = 1000, /* No system stands for a place that is farther off. */
};

/* Finds the system that a name, an id64 (number or decimal string) or {"x","y","z"} stands for.
 * `field` names it in messages. Fails with JC_E_REQUEST or JC_E_SEEDING, or sets *details and fails
 * with JC_E_UNKNOWN_SYSTEM or JC_E_AMBIGUOUS_SYSTEM. */
JC_MUST_USE enum jc_status jc_wire_resolve(const struct jc_view *view, const char *field,
                                           const json_t *reference, struct jc_system *system,
                                           json_t **details, struct jc_error *err);

/* Its two halves: the first only sets *found for an unknown name or id64, and the second fails. */
JC_MUST_USE enum jc_status jc_wire_find(const struct jc_view *view, const char *field,
                                        const json_t *reference, struct jc_system *system,
                                        bool *found, json_t **details, struct jc_error *err);
JC_MUST_USE enum jc_status jc_wire_refuse_unknown(const struct jc_view *view, const char *field,
                                                  const json_t *reference, json_t **details,
                                                  struct jc_error *err);

/* Reads {"x","y","z"}. */
JC_MUST_USE enum jc_status jc_wire_position(const char *field, const json_t *position,
                                            struct jc_point *at, struct jc_error *err);

/* The system that stands for a point, which messages call `what`. Fails as jc_wire_resolve(). */
JC_MUST_USE enum jc_status jc_wire_nearest(const struct jc_view *view, const char *field,
                                           struct jc_point at, const char *what,
                                           struct jc_system *system, json_t **details,
                                           struct jc_error *err);

#endif
