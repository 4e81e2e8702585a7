/* A plotted route in JSON. */
#ifndef JC_WIRE_ITINERARY_H
#define JC_WIRE_ITINERARY_H

#include "model/route.h"
#include "wire/trip.h"

extern const char *const JC_BOOST_NAMES[JC_BOOSTS];

/* Sets *hops, which the caller frees even after a failure. */
JC_MUST_USE enum jc_status jc_wire_hops(const struct jc_view *view, const struct jc_trip *trip,
                                        const struct jc_route *route, json_t **hops,
                                        struct jc_error *err);

#endif
