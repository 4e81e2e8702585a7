/* A route request in JSON. One table names its fields, for the API and for the command's flags. */
#ifndef JC_WIRE_REQUEST_H
#define JC_WIRE_REQUEST_H

#include "wire/fields.h"
#include "wire/trip.h"

#define JC_USUAL_RESERVE 0.03 /* Of the tank. */
#define JC_USUAL_MARGIN_LY 0.3

enum { JC_TONNES_MAX = 100000 };

extern const struct jc_field JC_REQUEST_FIELDS[];

/* Checks every value, fills in the defaults and finds the systems. Fails as jc_wire_resolve()
 * does. Release the trip even after a failure. */
JC_MUST_USE enum jc_status jc_trip_read(struct jc_trip *trip, const struct jc_view *view,
                                        const json_t *request, json_t **details,
                                        struct jc_error *err);
void jc_trip_release(struct jc_trip *trip);

#endif
