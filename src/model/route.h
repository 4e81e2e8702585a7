/* What a pilot is given: a route, or the reason why there is none. */
#ifndef JC_MODEL_ROUTE_H
#define JC_MODEL_ROUTE_H

#include "model/request.h"

struct jc_hop {
    uint64_t id64;
    struct jc_point at;
    double distance_ly, fuel_used; /* Of the jump that arrives. */
    double seconds;                /* From the start until it arrives. */
    double fuel;                   /* On leaving. */
    double max_fuel;               /* The most with which the next jump is in reach. */
    uint32_t scoop_ls, boost_ls;   /* How far to fly to refuel, and to supercharge. */
    enum jc_boost boost;           /* How the ship leaves. */
    bool refuel;
};

enum jc_obstacle {
    JC_OBSTACLE_RANGE,
    JC_OBSTACLE_FUEL,
    JC_OBSTACLE_PERMITS,
    JC_OBSTACLE_AVOID,
    JC_OBSTACLE_ELLIPSE,
    JC_OBSTACLE_SCOOPABLE_ONLY,
    JC_OBSTACLE_UNKNOWN, /* A limit ended the search for it. */
};

struct jc_route {
    struct jc_hop *hops; /* The start, and one for each jump. */
    uint32_t jumps, refuels;
    uint32_t lower_bound; /* No route for this request has fewer jumps. */
    double distance_ly, seconds;
    bool uses_reserve; /* On the way to the first refuel. */
    bool strands;      /* No known fuel is within one jump of the end. */
    bool cut_short;    /* A limit ended the work, so more of it might do better. */
    bool unproved; /* The algorithm gives a proof, but injections or fuel kept it from doing so. */

    /* These explain JC_E_NO_ROUTE. */
    enum jc_obstacle obstacle;
    double min_range_ly; /* A fixed range that does have a route; 0 if none was found. */
};

/* Stores the hop at which each of the request's stops is visited, and returns how many are. */
size_t jc_route_find_stops(const struct jc_route *route, const struct jc_request *request,
                           uint32_t hops[JC_STOPS_MAX]);

/* How many of that kind it takes from the stock. One that the drive starts with is made already. */
uint16_t jc_route_injections(const struct jc_route *route, const struct jc_request *request,
                             unsigned kind);

#endif
