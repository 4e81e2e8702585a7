#include "model/route.h"

size_t jc_route_find_stops(const struct jc_route *route, const struct jc_request *request,
                           uint32_t hops[JC_STOPS_MAX])
{
    uint32_t hop = hops[0] = 0;

    for (size_t stop = 1; stop < request->stop_count; stop++) {
        /* A route may pass its end before it is done. */
        if (stop + 1 == request->stop_count)
            hop = route->jumps;
        while (hop <= route->jumps && route->hops[hop].id64 != request->stops[stop].id64)
            hop++;
        if (hop > route->jumps)
            return stop;
        hops[stop] = hop;
    }
    return request->stop_count;
}

uint16_t jc_route_injections(const struct jc_route *route, const struct jc_request *request,
                             unsigned kind)
{
    uint16_t count = 0;

    for (uint32_t i = 0; i < route->jumps; i++)
        if (route->hops[i].boost == JC_BOOST_BASIC + kind &&
            (i > 0 || route->hops[i].boost != request->charge))
            count++;
    return count;
}
