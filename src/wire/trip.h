/* A route request as it has been read from JSON. */
#ifndef JC_WIRE_TRIP_H
#define JC_WIRE_TRIP_H

#include "model/request.h"
#include "ship/carrier.h"
#include "view/view.h"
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

#endif
