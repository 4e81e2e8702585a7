/* A route request in JSON. One table names its fields, for the API and for the command's flags. */
#ifndef JC_WIRE_REQUEST_H
#define JC_WIRE_REQUEST_H

#include "model/request.h"
#include "ship/carrier.h"
#include "view/view.h"
#include "wire/fields.h"
#include "wire/ship.h"

enum jc_vessel { JC_VESSEL_SHIP, JC_VESSEL_RANGE, JC_VESSEL_CARRIER };

/* The planner's request, and what else the JSON said. */
struct jc_trip {
    struct jc_view *own_view; /* With the request's stars; NULL if it brought none. */
    struct jc_request request;
    enum jc_vessel vessel;
    struct jc_named_ship ship;
    struct jc_carrier carrier; /* The planner sees it as a fixed range with no boosts. */
    struct jc_id_list depots;  /* Where a carrier can buy tritium. */
    double time_limit_ms;      /* Infinite if none was given. */
};

extern const struct jc_field JC_REQUEST_FIELDS[];

/* Checks every value, fills in the defaults and finds the systems. Fails as jc_wire_resolve()
 * does. Release the trip even after a failure. */
JC_MUST_USE enum jc_status jc_trip_read(struct jc_trip *trip, const struct jc_view *view,
                                        const json_t *request, json_t **details,
                                        struct jc_error *err);
void jc_trip_release(struct jc_trip *trip);

#endif
