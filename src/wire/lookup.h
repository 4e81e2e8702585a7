/* The look-ups of the API. Parameters are an object of strings, as in a query string, and replies
 * follow the convention in wire/system.h. */
#ifndef JC_WIRE_LOOKUP_H
#define JC_WIRE_LOOKUP_H

#include <jansson.h>

#include "view/view.h"

enum {
    JC_LIST_DEFAULT = 20,
    JC_NAMES_LIMIT_MAX = 1000,
    JC_NEAR_LIMIT_MAX = 10000,
    JC_NEAR_SMALL_MAX = 500,
    JC_NEAR_RADIUS_MAX_LY = 10000, /* Also the default. */
};

/* One system, by its id64 in decimal or its name. */
JC_MUST_USE enum jc_status jc_wire_get_system(const struct jc_view *view, const char *reference,
                                              json_t **reply, struct jc_error *err);

typedef enum jc_status jc_wire_lookup(const struct jc_view *view, const json_t *params,
                                      json_t **reply, struct jc_error *err);

/* By `name` or `prefix`, with `limit`. The reply is a line of JSON, which the caller frees: this is
 * asked at every keystroke, and jansson would take three times as long as the search. */
JC_MUST_USE enum jc_status jc_wire_find_systems(const struct jc_view *view, const json_t *params,
                                                char **reply, struct jc_error *err);

/* By `x`, `y` and `z` or `system`, with `radius`, `class`, `scoopable` and `limit`. */
JC_MUST_USE enum jc_status jc_wire_near(const struct jc_view *view, const json_t *params,
                                        json_t **reply, struct jc_error *err);

/* Whether `limit` is sound and above JC_NEAR_SMALL_MAX. */
bool jc_wire_near_is_large(const json_t *params);

#endif
