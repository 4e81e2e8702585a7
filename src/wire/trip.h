/* A route request as it has been read from JSON. */
#ifndef JC_WIRE_TRIP_H
#define JC_WIRE_TRIP_H

#include "base/array.h"
#include "model/request.h"
#include "ship/carrier.h"
#include "view/view.h"
#include "wire/ship.h"

enum jc_order { JC_ORDER_GIVEN, JC_ORDER_BEST };
enum jc_vessel { JC_VESSEL_SHIP, JC_VESSEL_RANGE, JC_VESSEL_CARRIER };

/* A place that was asked for as a stop, where no system is known. The stop is a system near it. */
struct jc_stop_target {
    size_t stop;
    struct jc_point at;
    bool is_settled; /* Only the nearest system will do: it is the start, or all but on the spot. */

    /* Unless it is a position, and the name empty: */
    char name[JC_NAME_BUFFER];
    char meant[JC_NAME_BUFFER]; /* A known system whose name is one slip away, or empty. */
    double radius_ly;
};

/* The planner's request, and what else the JSON said. */
struct jc_trip {
    struct jc_view *own_view; /* With the request's stars; NULL if it brought none. */
    struct jc_request request;
    JC_ARRAY(struct jc_stop_target) targets; /* In the order of the stops. */
    enum jc_order order;
    bool has_free_end;              /* The last stop is then a `via`. */
    uint8_t as_given[JC_STOPS_MAX]; /* Each stop's place before they were put in order. */
    enum jc_vessel vessel;
    struct jc_named_ship ship;
    struct jc_carrier carrier; /* The planner sees it as a fixed range with no boosts. */
    struct jc_id_list depots;  /* Where a carrier can buy tritium. */
    double time_limit_ms;      /* Infinite if none was given. */
    bool wants_advice;
};

/* The stars that it is planned over: the stored ones, or its own view of them. */
static inline const struct jc_view *jc_trip_view(const struct jc_trip *trip,
                                                 const struct jc_view *stored)
{
    return trip->own_view != NULL ? trip->own_view : stored;
}

#endif
