#include "wire/route_warnings.h"

#include <string.h>

#include "base/text.h"
#include "model/access.h"
#include "wire/json.h"
#include "wire/system.h"

/* A pilot's safety rests on these, so a failure to add one fails the reply. */
JC_PRINTF(2) static void warn(json_t **warnings, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (json_array_append_new(*warnings, json_vsprintf(format, arguments)) != 0) {
        json_decref(*warnings);
        *warnings = NULL;
    }
    va_end(arguments);
}

static const char *name_at(const json_t *hops, size_t index)
{
    return jc_string_at(json_array_get(hops, index), "name");
}

/* The index of the first hop to that system, or one past the last. */
static size_t find_hop(const struct jc_route *route, uint64_t id64)
{
    size_t index = 0;

    while (index <= route->jumps && route->hops[index].id64 != id64)
        index++;
    return index;
}

/* Only a stop can be locked, or at a disputed place: the planner keeps out of the rest. The pilot
 * is at the first. */
static void warn_of_stops(json_t **warnings, const struct jc_request *request,
                          const struct jc_route *route, const json_t *hops)
{
    struct jc_rules rules;

    jc_rules_init_as_asked(&rules, request);
    for (const struct jc_star *stop = request->stops + 1;
         stop < request->stops + request->stop_count; stop++) {
        const size_t index = find_hop(route, stop->id64);

        if (index > 0 && jc_lacks_permit(&rules, stop))
            warn(warnings, "%s needs a permit.", name_at(hops, index));
    }
    for (const struct jc_star *stop = request->stops; stop < request->stops + request->stop_count;
         stop++)
        if (jc_star_doubts(stop, JC_DISPUTED, JC_FACT_POSITION))
            warn(warnings,
                 "Reports disagree on where %s is, so a jump there or from there may be longer.",
                 name_at(hops, find_hop(route, stop->id64)));
}

static void warn_of_targets(json_t **warnings, const struct jc_trip *trip,
                            const struct jc_route *route, const json_t *hops)
{
    for (size_t i = 0; i < trip->targets.count; i++) {
        const struct jc_stop_target *target = &trip->targets.items[i];
        const struct jc_star *stop = &trip->request.stops[target->stop];
        const char *name = name_at(hops, find_hop(route, stop->id64));
        const char *verb = target->stop == 0                             ? "starts"
                           : target->stop + 1 < trip->request.stop_count ? "stops"
                                                                         : "ends";
        const double off_ly = jc_distance_ly(stop->at, target->at);

        if (target->name[0] != '\0')
            warn(warnings,
                 "%s is not known, so the route %s at %s, %.0f ly from it, give or take %.0f ly.",
                 target->name, verb, name, off_ly, target->radius_ly);
        else if (off_ly > JC_SAME_PLACE_LY)
            warn(warnings, "The route %s at %s, %.0f ly from the position that was given.", verb,
                 name, off_ly);
        if (target->meant[0] != '\0')
            warn(warnings, "If %s is mistyped, you may mean %s.", target->name, target->meant);
    }
}

static void warn_of_doubts(json_t **warnings, const json_t *hops)
{
    size_t count = 0, first = 0;

    for (size_t i = json_array_size(hops); i-- > 0;) {
        if (jc_string_at(json_array_get(hops, i), "warning")[0] != '\0') {
            count++;
            first = i;
        }
    }
    if (count > 0)
        warn(warnings,
             "At %zu hop%s, from %s on, the route counts on a star that only one unconfirmed "
             "report tells of.",
             count, jc_plural(count), name_at(hops, first));
}

static void warn_of_repairs(json_t **warnings, const json_t *hops)
{
    size_t count = 0, first = 0;

    for (size_t i = json_array_size(hops); i-- > 0;) {
        if (jc_true_at(json_array_get(hops, i), "repair")) {
            count++;
            first = i;
        }
    }
    if (count > 0)
        warn(warnings,
             "Supercharging wears the drive: expect about %zu repair%s, the first near %s (hop "
             "%zu). Carry an AFMU.",
             count, jc_plural(count), name_at(hops, first), first);
}

static void warn_of_tritium(json_t **warnings, struct jc_id_list depots,
                            const struct jc_route *route, const json_t *hops)
{
    bool passes_all = true;

    for (size_t i = 1; i <= route->jumps; i++)
        if (jc_number_at(json_array_get(hops, i), "restock") > 0 &&
            !jc_id_list_has(depots, route->hops[i].id64))
            warn(warnings, "The tritium runs out at %s, where none is known to be for sale.",
                 name_at(hops, i));
    for (size_t i = 0; i < depots.count; i++)
        passes_all &= find_hop(route, depots.ids[i]) <= route->jumps;
    if (!passes_all)
        warn(warnings, "The route misses a system of refuel_at; give it as a via too.");
}

static void warn_of_idle_fields(json_t **warnings, const struct jc_trip *trip,
                                const json_t *request)
{
    static const char *const SHIP_ONLY[] = {"fuel", "cargo", "reserve"};

    for (size_t i = 0; trip->vessel != JC_VESSEL_SHIP && i < JC_COUNT(SHIP_ONLY); i++)
        if (jc_number_at(request, SHIP_ONLY[i]) != 0)
            warn(warnings, "%s has no effect without a ship.", SHIP_ONLY[i]);
    if (jc_fields_get(request, "injection_stock") != NULL &&
        strcmp(jc_string_at(request, "injections"), "when-needed") != 0)
        warn(warnings, "injection_stock has no effect unless injections is when-needed.");
}

json_t *jc_wire_warnings(const struct jc_view *view, const struct jc_trip *trip,
                         const json_t *request, const struct jc_route *route, const json_t *hops)
{
    const struct jc_ship *ship = &trip->request.ship;
    json_t *warnings = json_array();

    warn_of_targets(&warnings, trip, route, hops);
    if (route->uses_reserve)
        warn(&warnings, "The ship starts too low to keep its reserve of %.2f t until it refuels.",
             trip->request.reserve);
    if (route->strands)
        warn(&warnings,
             "The ship reaches %s with %.2f t, and no known scoopable star is within one jump.",
             name_at(hops, route->jumps), route->hops[route->jumps].fuel);
    if (jc_ship_burns(ship) && ship->scoop_rate == 0)
        warn(&warnings, "The ship has no fuel scoop, so the route uses only the fuel aboard.");
    if (jc_ship_burns(ship) && ship->scoop_rate == 0 && trip->request.draw > 0)
        warn(&warnings,
             "The reservoir will draw about %.2f t besides the jumps, and more if you linger.",
             trip->request.draw * route->seconds);
    if (route->cut_short)
        warn(&warnings, "The search was cut short, so there may be a better route.");
    if (route->unproved)
        warn(&warnings, "%s, so it was not proved to have the fewest jumps.",
             jc_ship_burns(&trip->request.ship) ? "The route depends on the fuel aboard"
                                                : "The route needs injections");
    if (jc_view_is_seeding(view))
        warn(&warnings, "The store is still being seeded, so there may be a far better route.");
    warn_of_doubts(&warnings, hops);
    warn_of_repairs(&warnings, hops);
    warn_of_stops(&warnings, &trip->request, route, hops);
    warn_of_tritium(&warnings, trip->depots, route, hops);
    warn_of_idle_fields(&warnings, trip, request);
    return warnings;
}
