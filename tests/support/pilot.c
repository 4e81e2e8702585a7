#include "support/pilot.h"

static double apart_ly(struct jc_point a, struct jc_point b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z) / 32;
}

double pilot_distance(const struct jc_star *a, const struct jc_star *b)
{
    return apart_ly(a->at, b->at);
}

static void pass_stops(const struct jc_request *request, struct pilot *pilot, uint64_t id64)
{
    while (pilot->next_stop < request->stop_count && request->stops[pilot->next_stop].id64 == id64)
        pilot->next_stop++;
}

struct pilot pilot_start(const struct jc_request *request)
{
    struct pilot pilot = {.fuel = request->fuel, .topped_up = request->fuel};

    pass_stops(request, &pilot, request->stops[0].id64);
    return pilot;
}

double pilot_reach(const struct jc_request *request, double fuel, enum jc_boost boost)
{
    const struct jc_ship *ship = &request->ship;
    const double factors[] = {1, ship->neutron_boost, ship->dwarf_boost, INFINITY, 1.25, 1.5, 2};
    const double best_mass = ship->dry_mass + ship->max_fuel_per_jump;
    const double mass = ship->dry_mass + request->cargo + fuel;

    if (ship->tank == 0)
        return factors[boost] * ship->max_range;
    if (fuel <= 0)
        return boost == JC_BOOST_GATE ? INFINITY : 0;

    const double by_fuel = pow(fmin(1, fuel / ship->max_fuel_per_jump), 1 / ship->fuel_power);

    return factors[boost] *
           (ship->booster_ly + best_mass / mass * by_fuel * (ship->max_range - ship->booster_ly));
}

double pilot_cruise_s(double ls)
{
    return ls > 0 ? 54 + 10.5 * pow(ls, 1 / 3.0) : 0;
}

static bool holds(struct jc_id_list list, uint64_t id64)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.ids[i] == id64)
            return true;
    return false;
}

static bool is_locked(const struct jc_request *request, const struct jc_star *star)
{
    bool locked = star->flags & JC_PERMIT;

    for (unsigned i = 0; i < JC_LOCKED_SYSTEM_COUNT; i++)
        locked |= JC_LOCKED_SYSTEMS[i].id64 == star->id64;
    for (unsigned i = 0; i < JC_LOCKED_REGION_COUNT; i++)
        locked |= !(request->permitted_regions & 1u << i) &&
                  apart_ly(star->at, JC_LOCKED_REGIONS[i].centre) <= JC_LOCKED_REGIONS[i].radius_ly;
    return locked && !request->all_permits && !holds(request->permitted, star->id64);
}

static bool strays(const struct jc_request *request, const struct jc_star *star)
{
    bool outside = request->most_detour > 0;

    for (const struct jc_star *stop = request->stops + 1;
         stop < request->stops + request->stop_count; stop++)
        outside &= pilot_distance(stop - 1, star) + pilot_distance(star, stop) >
                   request->most_detour * pilot_distance(stop - 1, stop) + 1e-9;
    return outside;
}

/* To anywhere, if `to` is NULL. */
static bool has_gate(const struct jc_request *request, const struct jc_star *from,
                     const struct jc_star *to)
{
    for (size_t i = 0; i < request->gate_count; i++)
        if (request->gates[i].from.id64 == from->id64 &&
            (to == NULL || request->gates[i].to.id64 == to->id64))
            return true;
    return false;
}

static double companion_ls(const struct jc_request *request, const struct jc_star *star,
                           enum jc_companion kind)
{
    const uint32_t ls = star->companion_ls[kind];

    return ls > 0 && ls <= request->max_companion_ls ? (double)ls : -1;
}

static bool has_fuel_or_boost(const struct jc_request *request, const struct jc_star *star)
{
    return jc_class_is_scoopable(star->star_class) ||
           companion_ls(request, star, JC_COMPANION_SCOOP) > 0 ||
           (request->ship.neutron_boost > 1 &&
            pilot_boost_ls(request, star, JC_BOOST_NEUTRON) >= 0) ||
           (request->ship.dwarf_boost > 1 && pilot_boost_ls(request, star, JC_BOOST_DWARF) >= 0);
}

bool pilot_may_enter(const struct jc_request *request, const struct jc_star *star)
{
    for (size_t i = 0; i < request->stop_count; i++)
        if (request->stops[i].id64 == star->id64)
            return true;
    for (size_t i = 0; i < request->avoided_sphere_count; i++)
        if (apart_ly(star->at, request->avoided_spheres[i].centre) <=
            request->avoided_spheres[i].radius_ly)
            return false;
    return !holds(request->avoided, star->id64) && !is_locked(request, star) &&
           !strays(request, star) && (!request->scoopable_only || has_fuel_or_boost(request, star));
}

double pilot_fuel_ls(const struct jc_request *request, const struct jc_star *star)
{
    if (request->ship.scoop_rate == 0)
        return -1;
    return jc_class_is_scoopable(star->star_class)
               ? 0
               : companion_ls(request, star, JC_COMPANION_SCOOP);
}

double pilot_boost_ls(const struct jc_request *request, const struct jc_star *star,
                      enum jc_boost boost)
{
    const bool neutron = boost == JC_BOOST_NEUTRON;

    if (!(neutron ? request->neutrons : boost == JC_BOOST_DWARF && request->white_dwarfs))
        return -1;
    if (neutron ? star->star_class == JC_CLASS_NEUTRON : jc_class_is_dwarf(star->star_class))
        return 0;
    if (!request->secondary_boosts)
        return -1;
    return companion_ls(request, star, neutron ? JC_COMPANION_NEUTRON : JC_COMPANION_DWARF);
}

bool pilot_may_boost(const struct jc_request *request, const struct pilot *pilot,
                     const struct jc_star *star, enum jc_boost boost)
{
    /* A charge in the drive can be replaced by another, but not dropped. */
    if (boost == (pilot->has_left ? JC_BOOST_NONE : request->charge))
        return true;
    if (boost == JC_BOOST_GATE)
        return has_gate(request, star, NULL);
    if (boost >= JC_BOOST_BASIC)
        return pilot->injected[boost - JC_BOOST_BASIC] <
               request->injections[boost - JC_BOOST_BASIC];
    return pilot_boost_ls(request, star, boost) >= 0;
}

static bool is_brought(const struct jc_request *request, const struct pilot *pilot,
                       enum jc_boost boost)
{
    return !pilot->has_left && boost == request->charge;
}

double pilot_jump_s(const struct jc_request *request, const struct pilot *pilot,
                    const struct jc_star *star, enum jc_boost boost)
{
    if (boost != JC_BOOST_NEUTRON && boost != JC_BOOST_DWARF)
        return request->times.jump;
    return request->times.boosted + (is_brought(request, pilot, boost)
                                         ? 0
                                         : pilot_cruise_s(pilot_boost_ls(request, star, boost)));
}

static double burn(const struct jc_ship *ship, double fuel, double share)
{
    return ship->tank > 0 ? fmin(fuel, ship->max_fuel_per_jump) * pow(share, ship->fuel_power) : 0;
}

double pilot_refuel(const struct jc_request *request, struct pilot *pilot, double fuel,
                    double fuel_ls)
{
    const double scooping_s = (fuel - pilot->fuel) / request->ship.scoop_rate;

    pilot->drawn = 0;
    pilot->fuel = fuel;
    pilot->topped_up = fmax(pilot->topped_up, fuel);
    pilot->has_refuelled = true;
    return request->times.refuel + pilot_cruise_s(fuel_ls) + scooping_s;
}

double pilot_jump(const struct jc_request *request, struct pilot *pilot, const struct jc_star *from,
                  enum jc_boost boost, const struct jc_star *to)
{
    const struct jc_ship *ship = &request->ship;
    const double distance = pilot_distance(from, to);
    const double reach = pilot_reach(request, pilot->fuel, boost);
    const double heavy_reach = pilot_reach(request, pilot->topped_up, boost);

    if (reach == 0)
        return -distance - 1;
    pilot->fuel -= burn(ship, pilot->fuel, distance / reach);
    pilot->topped_up -= burn(ship, pilot->topped_up, distance / heavy_reach);
    pilot->drawn += request->draw * pilot_jump_s(request, pilot, from, boost);
    if (request->top_up_safe && pilot_fuel_ls(request, to) == 0)
        pilot->topped_up = ship->tank;
    if (boost >= JC_BOOST_BASIC && !is_brought(request, pilot, boost))
        pilot->injected[boost - JC_BOOST_BASIC]++;
    pilot->has_left = true;
    pass_stops(request, pilot, to->id64);
    if (boost == JC_BOOST_GATE && !has_gate(request, from, to))
        return -distance - 1;
    return fmin(reach, heavy_reach) - request->margin_ly - distance;
}
