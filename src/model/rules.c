#include "model/rules.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b)
{
    return JC_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool listed(struct jc_id_list list, uint64_t id64)
{
    return list.count > 0 && bsearch(&id64, list.ids, list.count, sizeof id64, compare_ids) != NULL;
}

static bool inside_any(const struct jc_sphere *spheres, size_t count, struct jc_point at)
{
    for (size_t i = 0; i < count; i++)
        if (jc_distance_sq(at, spheres[i].centre) <= jc_radius_sq(spheres[i].radius_ly))
            return true;
    return false;
}

static bool in_ellipse(const struct jc_request *request, struct jc_point at)
{
    for (size_t i = 0; i + 1 < request->stop_count; i++) {
        const struct jc_point from = request->stops[i].at, to = request->stops[i + 1].at;

        if (jc_distance_ly(from, at) + jc_distance_ly(at, to) <=
            request->most_detour * jc_distance_ly(from, to) + 1e-9)
            return true;
    }
    return false;
}

static bool needs_permit(const struct jc_rules *rules, const struct jc_star *star)
{
    return !rules->request->all_permits && !(rules->leeway & JC_IGNORE_PERMITS) &&
           !listed(rules->request->permitted, star->id64);
}

/* A jump to one reading of a disputed position may fall short of the other. */
static bool is_barred_alone(const struct jc_rules *rules, const struct jc_star *star)
{
    return jc_star_doubts(star, JC_DISPUTED, JC_FACT_POSITION) ||
           (!(rules->leeway & JC_IGNORE_AVOID) && listed(rules->request->avoided, star->id64)) ||
           (needs_permit(rules, star) && jc_permit_locks_system(star));
}

static bool is_barred_by_place(const struct jc_rules *rules, const struct jc_star *star)
{
    const struct jc_request *request = rules->request;

    if (request->most_detour > 0 && !(rules->leeway & JC_IGNORE_ELLIPSE) &&
        !in_ellipse(request, star->at))
        return true;
    if (!(rules->leeway & JC_IGNORE_AVOID) &&
        inside_any(request->avoided_spheres, request->avoided_sphere_count, star->at))
        return true;
    return inside_any(rules->regions, rules->region_count, star->at) && needs_permit(rules, star);
}

static bool is_stop(const struct jc_request *request, uint64_t id64)
{
    for (size_t i = 0; i < request->stop_count; i++)
        if (request->stops[i].id64 == id64)
            return true;
    return false;
}

static bool allows(const struct jc_rules *rules, enum jc_boost boost)
{
    return (boost == JC_BOOST_NEUTRON ? rules->request->neutrons : rules->request->white_dwarfs) &&
           rules->factors[boost] > 1;
}

enum jc_boost jc_rules_class_boost(const struct jc_rules *rules, unsigned star_class)
{
    if (star_class == JC_CLASS_NEUTRON && allows(rules, JC_BOOST_NEUTRON))
        return JC_BOOST_NEUTRON;
    if (jc_class_is_dwarf(star_class) && allows(rules, JC_BOOST_DWARF))
        return JC_BOOST_DWARF;
    return JC_BOOST_NONE;
}

static void consider_companion(const struct jc_rules *rules, enum jc_boost boost, uint32_t ls,
                               struct jc_site *site)
{
    if (ls != 0 && ls <= rules->request->max_companion_ls && allows(rules, boost) &&
        rules->factors[boost] > rules->factors[site->boost]) {
        site->boost = (uint8_t)boost;
        site->boost_ls = ls;
    }
}

static struct jc_site describe(const struct jc_rules *rules, const struct jc_star *stored)
{
    const struct jc_star undisputed = jc_star_undisputed(stored), *star = &undisputed;
    struct jc_site site = {
        .id64 = star->id64,
        .at = star->at,
        .boost = (uint8_t)jc_rules_class_boost(rules, star->star_class),
        .has_fuel = rules->scoops && jc_star_has_fuel(star, rules->request->max_companion_ls),
        .scoopable = rules->scoops && jc_class_is_scoopable(star->star_class),
    };

    if (site.has_fuel && !site.scoopable)
        site.scoop_ls = star->companion_ls[JC_COMPANION_SCOOP];
    if (rules->request->secondary_boosts) {
        consider_companion(rules, JC_BOOST_NEUTRON, star->companion_ls[JC_COMPANION_NEUTRON],
                           &site);
        consider_companion(rules, JC_BOOST_DWARF, star->companion_ls[JC_COMPANION_DWARF], &site);
    }
    return site;
}

bool jc_rules_admit(const struct jc_rules *rules, const struct jc_star *star, struct jc_site *site)
{
    *site = describe(rules, star);
    return !(is_barred_alone(rules, star) || is_barred_by_place(rules, star)) ||
           is_stop(rules->request, star->id64);
}

bool jc_rules_admit_in_clear(const struct jc_rules *rules, const struct jc_star *star,
                             struct jc_site *site)
{
    *site = describe(rules, star);
    return !is_barred_alone(rules, star) || is_stop(rules->request, star->id64);
}

static bool meets_any(const struct jc_sphere *spheres, size_t count, struct jc_box box)
{
    for (size_t i = 0; i < count; i++)
        if (inside_any(&spheres[i], 1, jc_box_nearest(box, spheres[i].centre)))
            return true;
    return false;
}

bool jc_rules_bar_part_of(const struct jc_rules *rules, struct jc_box box)
{
    const struct jc_request *request = rules->request;

    return request->most_detour > 0 || meets_any(rules->regions, rules->region_count, box) ||
           meets_any(request->avoided_spheres, request->avoided_sphere_count, box);
}

bool jc_rules_has_gate(const struct jc_rules *rules, uint64_t from_id64, uint64_t to_id64)
{
    const struct jc_gate *gates = rules->request->gates;

    for (size_t i = 0; i < rules->request->gate_count; i++)
        if (gates[i].from.id64 == from_id64 && gates[i].to.id64 == to_id64)
            return true;
    return false;
}

/* A typical jump costs about 1, unless fuel is the objective. Ties are broken by prices that are
 * powers of two, whose sums are exact: equal routes then compare as equal. */
static struct jc_prices prices_of(const struct jc_rules *rules)
{
    const struct jc_times times = rules->request->times;
    const double second =
        1 / fmax(1, rules->star_boost != JC_BOOST_NONE ? times.boosted : times.jump);

    switch (rules->objective) {
    case JC_LEAST_TIME:
        return (struct jc_prices){
            .jump = times.jump * second,
            .boosted_jump = times.boosted * second,
            .refuel = times.refuel * second,
            .cruise_second = second,
            .scooped_tonne = rules->scoops ? second / rules->ship->scoop_rate : 0,
        };
    case JC_LEAST_FUEL:
        return (struct jc_prices){
            .jump = 0x1p-20, .boosted_jump = 0x1p-20, .refuel = 0x1p-24, .burnt_tonne = 1};
    default:
        return (struct jc_prices){
            .jump = 1, .boosted_jump = 1 + 0x1p-30, .refuel = 0x1p-14, .cruise_second = 0x1p-34};
    }
}

static void choose_boosts(struct jc_rules *rules)
{
    const double *factors = rules->factors;

    for (enum jc_boost boost = JC_BOOST_NEUTRON; boost <= JC_BOOST_DWARF; boost++)
        if (allows(rules, boost) && factors[boost] > factors[rules->star_boost])
            rules->star_boost = boost;
    for (enum jc_boost boost = JC_BOOST_BASIC; boost < JC_BOOSTS; boost++)
        if (rules->leeway & JC_USE_INJECTIONS &&
            rules->request->injections[boost - JC_BOOST_BASIC] > 0)
            rules->injection = boost;
}

/* With an empty tank, which no ship can better. */
static double longest_with(const struct jc_rules *rules, enum jc_boost boost)
{
    const double factor = fmax(rules->factors[boost], rules->factors[rules->injection]);

    return factor * jc_ship_full_range(rules->ship, rules->request->cargo) -
           rules->request->margin_ly;
}

void jc_rules_init(struct jc_rules *rules, const struct jc_request *request,
                   enum jc_objective objective, unsigned leeway)
{
    const struct jc_ship *ship = &request->ship;

    *rules = (struct jc_rules){
        .request = request,
        .ship = ship,
        .leeway = leeway,
        .objective = objective,
        .most_jumps = JC_JUMPS_MAX,
        .factors = {1, ship->neutron_boost, ship->dwarf_boost, 1, 1.25, 1.5, 2},
        .scoops = jc_ship_burns(ship) && ship->scoop_rate > 0,
        .last_stop = request->stop_count - 1,
    };
    choose_boosts(rules);
    rules->prices = prices_of(rules);
    rules->longest_ly = longest_with(rules, rules->star_boost);

    for (size_t i = 0; i < request->stop_count; i++)
        rules->stops[i] = describe(rules, &request->stops[i]);
    rules->start = rules->stops[0];
    if (request->charge != JC_BOOST_NONE &&
        rules->factors[request->charge] >= rules->factors[rules->start.boost]) {
        rules->start.boost = (uint8_t)request->charge;
        rules->start.boost_ls = 0;
    }
    for (unsigned i = 0; i < JC_LOCKED_REGION_COUNT; i++)
        if (!request->all_permits && !(request->permitted_regions >> i & 1))
            rules->regions[rules->region_count++] =
                (struct jc_sphere){JC_LOCKED_REGIONS[i].centre, JC_LOCKED_REGIONS[i].radius_ly};
}

uint32_t jc_rules_least_jumps(const struct jc_rules *rules, const struct jc_site *site,
                              size_t next_stop)
{
    double jumps = 0;

    for (; next_stop <= rules->last_stop; site = &rules->stops[next_stop++]) {
        const struct jc_site *stop = &rules->stops[next_stop];
        const double rest = jc_distance_ly(site->at, stop->at) - longest_with(rules, site->boost);

        /* Rounding must not add a jump where the distance is an exact multiple of the reach. */
        if (site->id64 != stop->id64)
            jumps += 1 + fmax(0, ceil(rest / fmax(rules->longest_ly, 1e-3) - 1e-9));
    }
    return (uint32_t)fmin(jumps, JC_JUMPS_MAX + 1);
}
