/* What a pilot should know before flying a route. */
#ifndef JC_WIRE_ROUTE_WARNINGS_H
#define JC_WIRE_ROUTE_WARNINGS_H

#include "model/route.h"
#include "wire/request.h"

/* An array of sentences. `request` is what the trip was read from, and `hops` the route's, in JSON.
 * NULL when memory is short. */
json_t *jc_wire_warnings(const struct jc_view *view, const struct jc_trip *trip,
                         const json_t *request, const struct jc_route *route, const json_t *hops);

#endif
