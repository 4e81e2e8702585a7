/* A route's stops and legs in JSON. */
#ifndef JC_WIRE_LEGS_H
#define JC_WIRE_LEGS_H

#include "model/route.h"
#include "wire/trip.h"

/* Sets the `stop` of the hops at which a `via` is visited. False when memory is short. */
bool jc_wire_mark_stops(const struct jc_trip *trip, const struct jc_route *route, json_t *hops);

/* The totals from each stop to the next. NULL when memory is short. */
json_t *jc_wire_legs(const struct jc_trip *trip, const struct jc_route *route, const json_t *hops);

#endif
