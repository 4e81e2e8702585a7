/* The planner's front door: a request goes in, and a route or a refusal comes out. */
#ifndef JC_ROUTE_PLOT_H
#define JC_ROUTE_PLOT_H

#include "route/request.h"
#include "view/view.h"

/* The most that one plot may use. */
struct jc_plot_limits {
    double time_s;
    size_t memory_bytes;
    unsigned threads;

    /* May be NULL. The calling thread asks it every few milliseconds. */
    bool (*cancelled)(void *context);
    void *context;

    bool portable; /* Use no vector instructions. The route is the same. */
};

struct jc_hop {
    uint64_t id64;
    struct jc_point at;
    double distance_ly, fuel_used; /* Of the jump that arrives. */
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
};

struct jc_route {
    struct jc_hop *hops; /* The start, and one for each jump. */
    uint32_t jumps, refuels;
    uint32_t lower_bound; /* No route for this request has fewer jumps. */
    double distance_ly, seconds;
    bool uses_reserve; /* On the way to the first refuel. */
    bool strands;      /* No known fuel is within one jump of the end. */
    bool cut_short;    /* A limit ended the work, so more of it might do better. */

    /* These explain JC_E_NO_ROUTE. */
    enum jc_obstacle obstacle;
    double min_range_ly; /* A fixed range that does have a route; 0 if none was found. */
};

/* The result depends only on the request and on the view's cursor, unless it is cut short. Fails
 * with JC_E_NO_ROUTE, which is a proof, with JC_E_GAVE_UP, or as a view does. The caller frees
 * route->hops, which is NULL on failure. */
JC_MUST_USE enum jc_status jc_plot(const struct jc_view *view, const struct jc_request *request,
                                   const struct jc_plot_limits *limits, struct jc_route *route,
                                   struct jc_error *err);

#endif
