#include "support/replay.h"

#include "support/pilot.h"

static const double SLACK = 1e-6; /* Tonnes or ly lost to rounding. */

#define REQUIRE(condition, ...)                      \
    do {                                             \
        if (!(condition)) {                          \
            jc_error_set(check->fault, __VA_ARGS__); \
            return false;                            \
        }                                            \
    } while (0)

struct check {
    const struct scenario *scenario;
    const struct jc_request *request;
    const struct jc_route *route;
    struct jc_error *fault;

    struct pilot pilot;
    uint32_t refuels;
    double distance_ly, seconds;
    bool dipped;
};

static bool agrees(double stated, double found)
{
    return fabs(stated - found) <= SLACK;
}

static bool stay(struct check *check, uint32_t number, const struct jc_star *star)
{
    const struct jc_request *request = check->request;
    const struct jc_hop *hop = &check->route->hops[number];
    const double fuel_ls = pilot_fuel_ls(request, star);

    REQUIRE(jc_point_equal(hop->at, star->at), "hop %u is misplaced", number);
    REQUIRE(pilot_may_enter(request, star), "hop %u is avoided or locked", number);
    if (hop->refuel) {
        REQUIRE(fuel_ls >= 0, "hop %u refuels where the ship cannot", number);
        REQUIRE(hop->scoop_ls == fuel_ls, "hop %u has its fuel at %g ls", number, fuel_ls);
        check->refuels++;
        check->seconds += pilot_refuel(request, &check->pilot, request->ship.tank, fuel_ls);
    }
    if (request->always_refuel && fuel_ls == 0 && number > 0 && number < check->route->jumps)
        REQUIRE(agrees(check->pilot.fuel, request->ship.tank), "hop %u does not top up", number);
    REQUIRE(agrees(hop->fuel, check->pilot.fuel), "hop %u says %g t, but the tank holds %g", number,
            hop->fuel, check->pilot.fuel);
    return true;
}

/* Either a full tank will do, or max_fuel is where the reach ends, with or without the margin. */
static bool check_max_fuel(struct check *check, uint32_t number, double distance_ly)
{
    const struct jc_request *request = check->request;
    const struct jc_hop *hop = &check->route->hops[number];
    const double spare_ly =
        pilot_reach(request, fmin(hop->max_fuel, request->ship.tank), hop->boost) - distance_ly;

    REQUIRE(hop->max_fuel >= hop->fuel - SLACK, "hop %u holds more than its max_fuel", number);
    REQUIRE(spare_ly >= -SLACK, "hop %u is out of reach with its max_fuel", number);
    REQUIRE(hop->max_fuel >= request->ship.tank - SLACK || spare_ly <= request->margin_ly + 0.01,
            "hop %u could hold more than its max_fuel", number);
    return true;
}

static bool leave(struct check *check, uint32_t number, const struct jc_star *from,
                  const struct jc_star *to)
{
    const struct jc_request *request = check->request;
    const struct jc_hop *hop = &check->route->hops[number];
    const double distance_ly = pilot_distance(from, to), fuel_before = check->pilot.fuel;
    const bool charged = hop->boost == JC_BOOST_NEUTRON || hop->boost == JC_BOOST_DWARF;
    const bool brought = number == 0 && hop->boost == request->charge;
    const double boost_ls = charged && !brought ? pilot_boost_ls(request, from, hop->boost) : 0;

    REQUIRE(from != to, "hop %u jumps to itself", number);
    REQUIRE(hop->boost < JC_BOOSTS && pilot_may_boost(request, &check->pilot, from, hop->boost),
            "hop %u cannot leave with boost %d", number, hop->boost);
    REQUIRE(hop->boost_ls == boost_ls, "hop %u has its boost at %g ls", number, boost_ls);

    check->seconds += pilot_jump_s(request, &check->pilot, from, hop->boost);

    const double drawn = hop->boost != JC_BOOST_GATE ? check->pilot.drawn : 0;
    const double spare_ly = pilot_jump(request, &check->pilot, from, hop->boost, to);
    REQUIRE(spare_ly >= -SLACK, "hop %u jumps %g ly too far", number, -spare_ly);
    REQUIRE(check->pilot.fuel >= drawn - SLACK, "hop %u runs out of fuel", number);
    if (hop->boost != JC_BOOST_GATE && check->pilot.fuel < request->reserve + drawn - SLACK) {
        REQUIRE(!check->pilot.has_refuelled && request->fuel < request->ship.tank,
                "hop %u dips into the reserve without a low start to excuse it", number);
        check->dipped = true;
    }
    REQUIRE(agrees(hop[1].distance_ly, distance_ly), "hop %u misstates its distance", number + 1);
    REQUIRE(agrees(hop[1].fuel_used, fuel_before - check->pilot.fuel),
            "hop %u misstates the fuel used", number + 1);
    check->distance_ly += distance_ly;
    return request->ship.tank == 0 || check_max_fuel(check, number, distance_ly);
}

static bool check_totals(struct check *check)
{
    const struct jc_request *request = check->request;
    const struct jc_route *route = check->route;

    REQUIRE(route->hops[0].id64 == request->stops[0].id64, "it starts elsewhere");
    REQUIRE(route->hops[route->jumps].id64 == request->stops[request->stop_count - 1].id64,
            "it ends elsewhere");
    REQUIRE(check->pilot.next_stop == request->stop_count, "it misses stop %zu",
            check->pilot.next_stop);
    REQUIRE(route->hops[route->jumps].boost == JC_BOOST_NONE, "it leaves the end with a boost");
    REQUIRE(route->refuels == check->refuels, "it has %u refuels, not %u", check->refuels,
            route->refuels);
    REQUIRE(fabs(route->distance_ly - check->distance_ly) < 0.001, "it is %g ly long, not %g",
            check->distance_ly, route->distance_ly);
    REQUIRE(fabs(route->seconds - check->seconds) <= 1 + route->jumps, "it takes %g s, not %g",
            check->seconds, route->seconds);
    REQUIRE(route->lower_bound <= route->jumps, "its lower_bound of %u is above its %u jumps",
            route->lower_bound, route->jumps);
    REQUIRE(route->uses_reserve || !check->dipped, "it uses the reserve and does not say so");
    return true;
}

static bool fly(struct check *check)
{
    const struct jc_star *previous = NULL;

    for (uint32_t number = 0; number <= check->route->jumps; number++) {
        const struct jc_star *star =
            scenario_star(check->scenario, check->route->hops[number].id64);

        REQUIRE(star != NULL, "hop %u does not exist", number);
        if ((number > 0 && !leave(check, number - 1, previous, star)) || !stay(check, number, star))
            return false;
        previous = star;
    }
    return check_totals(check);
}

bool replay(const struct scenario *scenario, const struct jc_route *route, struct jc_error *fault)
{
    struct check check = {
        .scenario = scenario,
        .request = &scenario->request,
        .route = route,
        .fault = fault,
        .pilot = pilot_start(&scenario->request),
    };

    return fly(&check);
}
