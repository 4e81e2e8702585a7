/* A flight in progress, for a client that has the game's events but none of the reasoning. */
#ifndef JC_WIRE_FLIGHT_H
#define JC_WIRE_FLIGHT_H

#include <jansson.h>

#include "base/status.h"

enum { JC_FLIGHT_EVENTS_MAX = 2000, JC_FLIGHT_HOPS_MAX = 1000, JC_FLIGHT_MODULES_MAX = 256 };

/* The question has the journal's `events`, which this changes, and may have the `hops` that are
 * left of a route. The reply says where the ship is, with what, and whether it can fly those.
 * Fails with JC_E_REQUEST, or with JC_E_INPUT if the events do not tell the place or the ship. */
JC_MUST_USE enum jc_status jc_wire_flight(json_t *question, json_t **reply, struct jc_error *err);

#endif
