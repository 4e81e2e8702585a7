#include "wire/legs.h"

#include "wire/json.h"

/* Its index in the request's `via`, or null for an end. */
static json_t *via_index(const struct jc_trip *trip, size_t stop)
{
    const bool is_end = stop == 0 || (stop + 1 == trip->request.stop_count && !trip->has_free_end);

    return is_end ? json_null() : json_integer(trip->as_given[stop] - 1);
}

bool jc_wire_mark_stops(const struct jc_trip *trip, const struct jc_route *route, json_t *hops)
{
    uint32_t places[JC_STOPS_MAX];

    /* Backwards, so that a hop that serves for several stops is marked with the first. */
    for (size_t stop = jc_route_find_stops(route, &trip->request, places) - 1; stop > 0; stop--)
        if (json_object_set_new(json_array_get(hops, places[stop]), "stop",
                                via_index(trip, stop)) != 0)
            return false;
    return true;
}

/* A refuel at a stop belongs to the leg that it is for. It takes over `stop`. */
static json_t *describe_leg(const struct jc_route *route, const json_t *hops, size_t first,
                            size_t last, json_t *stop)
{
    json_int_t refuels = 0;
    double distance_ly = 0, fuel_used = 0;

    for (size_t i = first; i < last; i++) {
        refuels += jc_true_at(json_array_get(hops, i), "refuel");
        fuel_used += jc_number_at(json_array_get(hops, i + 1), "fuel_used");
        distance_ly += route->hops[i + 1].distance_ly;
    }
    /* clang-format off */
    return json_pack("{sO sO so sI sI so so sI}",
                     "from", json_object_get(json_array_get(hops, first), "name"),
                     "to", json_object_get(json_array_get(hops, last), "name"),
                     "stop", stop,
                     "jumps", (json_int_t)(last - first),
                     "refuels", refuels,
                     "distance_ly", jc_wire_rounded(distance_ly, 3),
                     "fuel_used", jc_wire_rounded(fuel_used, 3),
                     "seconds", (json_int_t)(llround(route->hops[last].seconds) -
                                             llround(route->hops[first].seconds)));
    /* clang-format on */
}

json_t *jc_wire_legs(const struct jc_trip *trip, const struct jc_route *route, const json_t *hops)
{
    uint32_t places[JC_STOPS_MAX];
    const size_t count = jc_route_find_stops(route, &trip->request, places);
    json_t *legs = json_array();

    for (size_t stop = 1; stop < count; stop++)
        legs = jc_wire_append(
            legs, describe_leg(route, hops, places[stop - 1], places[stop], via_index(trip, stop)));
    return legs;
}
