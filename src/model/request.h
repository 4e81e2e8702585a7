/* What a pilot asks for. Whoever builds one has checked its values against these limits. */
#ifndef JC_MODEL_REQUEST_H
#define JC_MODEL_REQUEST_H

#include "galaxy/permit.h"
#include "ship/ship.h"
#include "ship/times.h"

enum {
    JC_VIA_MAX = 200,
    JC_STOPS_MAX = JC_VIA_MAX + 2,
    JC_AVOID_MAX = 1024,
    JC_PERMITS_MAX = 1024,
    JC_GATES_MAX = 1024,
    JC_GREEDINESS_MAX = 1000,
    JC_RANGE_MAX_LY = 100000,
    JC_BOOST_MAX = 20,
    JC_JUMPS_MAX = 30000, /* In one route. */
};

_Static_assert(JC_STOPS_MAX < UINT8_MAX, "searches and orders number the stops in a byte");

enum jc_objective { JC_FEWEST_JUMPS, JC_LEAST_TIME, JC_LEAST_FUEL, JC_OBJECTIVES };
enum jc_effort { JC_EFFORT_QUICK, JC_EFFORT_NORMAL, JC_EFFORT_THOROUGH, JC_EFFORTS };

enum jc_algorithm {
    JC_ALGORITHM_AUTO,
    JC_ALGORITHM_EXACT,
    JC_ALGORITHM_BFS,
    JC_ALGORITHM_ASTAR,
    JC_ALGORITHM_GREEDY,
    JC_ALGORITHM_BIDIRECTIONAL,
};

/* A one-way link that costs one jump and no fuel. */
struct jc_gate {
    struct jc_star from, to;
};

struct jc_sphere {
    struct jc_point centre;
    double radius_ly;
};

/* In rising order. */
struct jc_id_list {
    uint64_t *ids;
    size_t count;
};

struct jc_request {
    struct jc_star stops[JC_STOPS_MAX]; /* The start, each `via`, and the end. */
    size_t stop_count;

    /* Where this is a part of a larger request, the stops of that. They are never barred either. */
    const struct jc_star *other_stops;
    size_t other_stop_count;

    struct jc_ship ship;
    double fuel, cargo;
    enum jc_boost charge; /* That the drive holds at the start, and so not from the stock. */
    double reserve, margin_ly;
    double draw;       /* Tonnes a second by which the reserve grows between refuels. */
    bool margin_given; /* If so, it holds for any range that a refusal suggests too. */
    bool top_up_safe, always_refuel;

    enum jc_objective objective;
    struct jc_times times;
    enum jc_effort effort;
    enum jc_algorithm algorithm;
    double greediness; /* Of JC_ALGORITHM_ASTAR. */

    bool neutrons, white_dwarfs, secondary_boosts;
    uint16_t injections[JC_INJECTIONS]; /* In stock, for when there is no other way. */
    uint32_t max_companion_ls;
    bool scoopable_only; /* Every system between the stops has fuel or a boost. */

    struct jc_id_list avoided;
    struct jc_sphere *avoided_spheres;
    size_t avoided_sphere_count;

    /* Unless 0, a system's distances to the two ends of some leg must add up to at most so many
     * times that leg's length. */
    double most_detour;

    struct jc_gate *gates;
    size_t gate_count;

    bool all_permits;
    struct jc_id_list permitted;
    uint32_t permitted_regions; /* A bit for each of JC_LOCKED_REGIONS. */

    bool is_brief;  /* Asked for a refusal's advice: one round of work, and no diagnosis. */
    bool takes_any; /* It matters only whether there is a route, so none is improved. */
};

/* Where the brief one has a route, the request as it was has one too, unless it names a search. */
static inline void jc_make_brief(struct jc_request *request)
{
    request->is_brief = request->takes_any = true;
    request->algorithm = JC_ALGORITHM_AUTO;
    request->objective = JC_FEWEST_JUMPS;
    request->effort = JC_EFFORT_QUICK;
}

#endif
