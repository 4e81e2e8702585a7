/* Where a system is, whether or not anyone has reported it. Replies follow the convention in
 * wire/system.h. */
#ifndef JC_WIRE_PLACE_H
#define JC_WIRE_PLACE_H

#include <jansson.h>

#include "view/view.h"

struct jc_located_system {
    struct jc_system system; /* Unless known, only an id64, a name, and the boxel's centre. */
    bool known;
    double radius_ly; /* How far off the star can be. */
};

/* As jc_wire_resolve(), but any procedural name or id64 will do too. */
JC_MUST_USE enum jc_status jc_wire_place(const struct jc_view *view, const char *field,
                                         const json_t *reference, struct jc_located_system *place,
                                         json_t **details, struct jc_error *err);

/* The same for a place to fly to, which is refused if it is more likely a slip of the keyboard. */
JC_MUST_USE enum jc_status jc_wire_destination(const struct jc_view *view, const char *field,
                                               const json_t *reference,
                                               struct jc_located_system *place, json_t **details,
                                               struct jc_error *err);

/* The look-up, by `system`. */
JC_MUST_USE enum jc_status jc_wire_locate(const struct jc_view *view, const json_t *params,
                                          json_t **reply, struct jc_error *err);

#endif
