#include "wire/itinerary.h"

#include <inttypes.h>
#include <stdlib.h>

#include "galaxy/correction.h"
#include "wire/hop.h"
#include "wire/instructions.h"
#include "wire/json.h"
#include "wire/legs.h"
#include "wire/system.h"

enum { DECIMALS = 6 };

const char *const JC_BOOST_NAMES[JC_BOOSTS] = {
    [JC_BOOST_NONE] = "none",   [JC_BOOST_NEUTRON] = "neutron",   [JC_BOOST_DWARF] = "white_dwarf",
    [JC_BOOST_BASIC] = "basic", [JC_BOOST_STANDARD] = "standard", [JC_BOOST_PREMIUM] = "premium",
    [JC_BOOST_GATE] = "gate",
};

/* A limit must hold as printed. */
static json_t *rounded_down(double tonnes)
{
    return json_real(floor(tonnes * 1e6 + 1e-3) / 1e6);
}

/* The most fuel on leaving `hop` with which every later jump is still in reach, given that of the
 * next hop. A heavier ship burns more on the way there, which the loop converges on from below. */
static double fuel_limit(const struct jc_request *request, const struct jc_hop *hop,
                         double next_limit)
{
    const struct jc_ship *ship = &request->ship;
    const double planned_range = jc_ship_burn_range(ship, request->cargo, hop->fuel);
    double limit = hop->fuel;

    for (unsigned i = 0; i < 8; i++) {
        const double range = jc_ship_burn_range(ship, request->cargo, limit);

        limit = fmin(ship->tank,
                     next_limit + hop[1].fuel_used * pow(planned_range / range, ship->fuel_power));
    }
    return fmin(limit, hop->max_fuel);
}

/* Marks the scoopable stars at which filling up would put some later jump out of reach. */
static bool add_scoop_limits(const struct jc_request *request, const struct jc_route *route,
                             json_t *hops)
{
    const double tank = request->ship.tank;
    double limit = tank;

    for (size_t i = route->jumps; request->ship.scoop_rate > 0 && i-- > 0;) {
        json_t *hop = json_array_get(hops, i);

        limit = fuel_limit(request, &route->hops[i], limit);
        if (limit < tank - 1e-4 && jc_true_at(hop, "scoopable") &&
            json_object_set_new(hop, "scoop_limit", rounded_down(limit)) != 0)
            return false;
    }
    return true;
}

/* The drive is taken to start whole. A repair comes after the jump that wears it, and is not worth
 * a mention at the end. */
static bool add_repairs(json_t *hops)
{
    unsigned wear = 0;

    for (size_t i = 0; i < json_array_size(hops); i++) {
        json_t *hop = json_array_get(hops, i);
        const bool is_due = wear == JC_SUPERCHARGES_PER_REPAIR && i + 1 < json_array_size(hops);

        if (json_object_set_new(hop, "repair", json_boolean(is_due)) != 0)
            return false;
        wear = (is_due ? 0 : wear) + jc_hop_supercharges(hop);
    }
    return true;
}

static bool add_instructions(json_t *hops)
{
    for (size_t i = 0; i < json_array_size(hops); i++) {
        json_t *hop = json_array_get(hops, i);

        if (json_object_set_new(hop, "instructions", jc_wire_instructions(hop)) != 0)
            return false;
    }
    return true;
}

static json_t *describe_hop(const struct jc_hop *hop, double tank)
{
    /* clang-format off */
    return json_pack("{so so sI sb so ss so sI sI sn sn}",
                     "distance_ly", jc_wire_rounded(hop->distance_ly, DECIMALS),
                     "fuel_used", jc_wire_rounded(hop->fuel_used, DECIMALS),
                     "elapsed_s", (json_int_t)llround(hop->seconds),
                     "refuel", hop->refuel,
                     "fuel", jc_wire_rounded(hop->fuel, DECIMALS),
                     "boost", JC_BOOST_NAMES[hop->boost],
                     "max_fuel", rounded_down(fmin(hop->max_fuel, tank)),
                     "cruise_to_scoop_ls", (json_int_t)(hop->refuel ? hop->scoop_ls : 0),
                     "cruise_to_boost_ls", (json_int_t)hop->boost_ls,
                     "scoop_limit",
                     "stop");
    /* clang-format on */
}

/* The fact that says there is a star of that kind, that far off. JC_FACT_COUNT if there is none,
 * as where the ship brings its charge along. */
static unsigned fact_behind(const struct jc_star *star, enum jc_companion kind, uint32_t ls)
{
    if (ls > 0)
        return JC_FACT_COMPANION + (unsigned)kind;
    return jc_companion_kind(star->star_class) == kind ? JC_FACT_CLASS : JC_FACT_COUNT;
}

/* True if the hop counts on it, and one report is all that there is. It is then listed so. */
static bool is_doubtful(const struct jc_star *star, unsigned fact, json_t *hop)
{
    if (fact == JC_FACT_COUNT || !jc_star_is_unconfirmed(star, fact))
        return false;
    if (!jc_star_is_weak(star, fact))
        json_array_append_new(json_object_get(hop, "unconfirmed"),
                              json_string(JC_FACTS[fact].name));
    return true;
}

static json_t *warning_at(const struct jc_star *star, const struct jc_hop *hop, json_t *described)
{
    const bool by_neutron = hop->boost == JC_BOOST_NEUTRON;
    const enum jc_companion booster = by_neutron ? JC_COMPANION_NEUTRON : JC_COMPANION_DWARF;
    const bool fuel =
        hop->refuel &&
        is_doubtful(star, fact_behind(star, JC_COMPANION_SCOOP, hop->scoop_ls), described);
    const bool boost = jc_boost_is_supercharge(hop->boost) &&
                       is_doubtful(star, fact_behind(star, booster, hop->boost_ls), described);

    if (!fuel && !boost)
        return json_null();
    return json_sprintf("The %s here %s on a single unconfirmed report.",
                        !boost ? "fuel"
                        : fuel ? "fuel and the boost"
                               : "boost",
                        fuel && boost ? "rest" : "rests");
}

static json_t *describe_supply(const struct jc_carrier_stop *stop)
{
    /* clang-format off */
    return json_pack("{sI sb sI si sI sI}",
                     "fuel_used", (json_int_t)stop->fuel_used,
                     "refuel", stop->restock > 0,
                     "fuel", (json_int_t)stop->tank,
                     "max_fuel", JC_CARRIER_TANK,
                     "tritium_stored", (json_int_t)stop->stored,
                     "restock", (json_int_t)stop->restock);
    /* clang-format on */
}

static enum jc_status add_tritium(const struct jc_trip *trip, const struct jc_route *route,
                                  json_t *hops, struct jc_error *err)
{
    const size_t count = route->jumps + 1;
    struct jc_carrier_stop *stops = calloc(count, sizeof *stops);
    enum jc_status status = JC_OK;

    if (stops == NULL)
        return jc_fail_nomem(err);
    for (size_t i = 0; i < count; i++) {
        stops[i].distance_ly = route->hops[i].distance_ly;
        for (size_t j = 0; j < trip->depots.count; j++)
            stops[i].is_depot |= trip->depots.ids[j] == route->hops[i].id64;
    }
    jc_carrier_supply(&trip->carrier, stops, count);
    for (size_t i = 0; i < count && status == JC_OK; i++)
        if (json_object_update_new(json_array_get(hops, i), describe_supply(&stops[i])) != 0)
            status = jc_fail_nomem(err);
    free(stops);
    return status;
}

enum jc_status jc_wire_hops(const struct jc_view *view, const struct jc_trip *trip,
                            const struct jc_route *route, json_t **hops, struct jc_error *err)
{
    *hops = json_array();
    for (size_t i = 0; i <= route->jumps; i++) {
        const struct jc_hop *hop = &route->hops[i];
        struct jc_system system;
        bool found;

        JC_TRY(jc_view_get(view, hop->id64, &system, &found, err));
        if (!found)
            return jc_fail(err, JC_E_CORRUPT,
                           "the index places %" PRIu64 " but has no record of it; run verify",
                           hop->id64);
        if (json_array_append_new(*hops, jc_wire_system(&system)) != 0 ||
            json_object_update_new(json_array_get(*hops, i),
                                   describe_hop(hop, trip->request.ship.tank)) != 0 ||
            json_object_set_new(json_array_get(*hops, i), "warning",
                                warning_at(&system.star, hop, json_array_get(*hops, i))) != 0)
            return jc_fail_nomem(err);
    }
    if (!jc_wire_mark_stops(trip, route, *hops) || !add_repairs(*hops))
        return jc_fail_nomem(err);
    if (trip->vessel == JC_VESSEL_CARRIER)
        JC_TRY(add_tritium(trip, route, *hops, err));
    else if (!add_scoop_limits(&trip->request, route, *hops))
        return jc_fail_nomem(err);
    return add_instructions(*hops) ? JC_OK : jc_fail_nomem(err);
}
