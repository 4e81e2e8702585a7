#include "plan/gate_stops.h"

#include <stdlib.h>

#include "base/random.h"
#include "beam/leg.h"
#include "bound/reachability.h"
#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "plan/legs.h"

/* Which gates pay depends on how fast the ship goes between them, which is not known yet. These
 * are guesses, from no boosted jumps at 0 to nothing else at 1. */
static const double PACES[] = {0, 0.4, 0.75, 1};

enum { REACH_WORK = 1 << 20 };

static bool add_stop(struct jc_rules *routed, const struct jc_site *site)
{
    if (routed->stops[routed->last_stop].id64 == site->id64)
        return true;
    if (routed->last_stop + 1 == JC_COUNT(routed->stops))
        return false;
    routed->stops[++routed->last_stop] = *site;
    return true;
}

/* Copies the rules, with the gates that are best at that stride among the stops. False if there
 * are too many. */
static bool route_by_gates(const struct jc_search *search, double stride_ly,
                           struct jc_rules *routed)
{
    const struct jc_rules *rules = search->rules;
    struct jc_trial trial = jc_trial_start(search, JC_ENDLESS_WORK);
    bool fits = true;

    *routed = *rules;
    routed->last_stop = 0;
    for (size_t stop = 1; stop <= rules->last_stop && fits; stop++) {
        struct jc_site from, to;
        struct jc_guide guide;

        jc_guide_build(&guide, &trial, &rules->stops[stop], stride_ly, false);
        fits = jc_trial_goes_on(&trial);
        for (const struct jc_beacon *beacon = jc_guide_first(&guide, rules->stops[stop - 1].at);
             fits && beacon != guide.items; beacon = &guide.items[beacon->next])
            fits = jc_gate_sites(rules, beacon->gate, &from, &to) && add_stop(routed, &from) &&
                   add_stop(routed, &to);
        fits = fits && add_stop(routed, &rules->stops[stop]);
        free(guide.items);
    }
    return fits;
}

/* Copies the rules, with the gates that some way to the end takes among the stops. This finds a
 * gate that is needed though it is no shortcut, such as a ferry to an island. */
static bool route_by_reach(const struct jc_search *search, struct jc_rules *routed)
{
    const struct jc_rules *rules = search->rules;
    const struct jc_ship *ship = rules->ship;
    struct jc_request laden = *rules->request;
    struct jc_path rough = {0};
    size_t stop = 1;

    laden.ship =
        jc_ship_fixed(jc_flight_range(rules, ship->tank), ship->neutron_boost, ship->dwarf_boost);
    laden.draw = 0;
    jc_rules_init(routed, &laden, JC_FEWEST_JUMPS, 0);

    bool fits = jc_reach(&(struct jc_search){search->view, routed, search->watch, search->err},
                         REACH_WORK, &rough) == JC_OK;

    *routed = *rules;
    routed->last_stop = 0;
    for (size_t i = 0; i < rough.count && fits; i++) {
        const uint64_t id64 = rough.items[i].site.id64;
        struct jc_site from, to;

        for (; stop <= rules->last_stop && rules->stops[stop].id64 == id64 && fits; stop++)
            fits = add_stop(routed, &rules->stops[stop]);
        for (size_t gate = 0; rough.items[i].boost == JC_BOOST_GATE && fits &&
                              jc_gate_next(rules, id64, false, &gate, &to);) {
            if (to.id64 == rough.items[i + 1].site.id64) {
                fits = jc_gate_sites(rules, gate - 1, &from, &to) && add_stop(routed, &from) &&
                       add_stop(routed, &to);
                break;
            }
        }
    }
    jc_path_release(&rough);
    return fits;
}

static uint64_t fingerprint(const struct jc_rules *rules)
{
    uint64_t print = 0;

    for (size_t stop = 1; stop <= rules->last_stop; stop++)
        print = jc_mix(print) ^ rules->stops[stop].id64;
    return print;
}

static double cost_of(const struct jc_rules *rules, const struct jc_path *path)
{
    struct jc_flight flight;

    return path->count > 0 && jc_path_fly(rules, path, &flight) ? jc_arrival_cost(&flight)
                                                                : INFINITY;
}

/* Flies by those stops, and keeps the better path. */
static enum jc_status try_stops(const struct jc_search *search, const struct jc_rules *routed,
                                struct jc_path *path, bool *cut_short)
{
    const struct jc_search by_stops = {search->view, routed, search->watch, search->err};
    struct jc_path rival = {0};
    const enum jc_status status = jc_journey_find(&by_stops, &rival, cut_short);

    if (cost_of(routed, &rival) < cost_of(routed, path)) {
        jc_path_release(path);
        *path = rival;
    } else {
        jc_path_release(&rival);
    }
    return status;
}

enum jc_status jc_shortcut_find(const struct jc_search *search, struct jc_path *path,
                                bool *cut_short)
{
    const struct jc_rules *rules = search->rules;
    const double step_ly = jc_ration_reach_ly(rules, JC_BOOST_NONE);
    uint64_t tried = fingerprint(rules);
    struct jc_rules routed;

    if (rules->request->gate_count == 0)
        return jc_journey_find(search, path, cut_short);
    for (size_t i = 0; i < JC_COUNT(PACES); i++) {
        if (!route_by_gates(search, step_ly + PACES[i] * (rules->longest_ly - step_ly), &routed) ||
            fingerprint(&routed) == tried || fingerprint(&routed) == fingerprint(rules))
            continue;
        tried = fingerprint(&routed);
        JC_TRY(try_stops(search, &routed, path, cut_short));
    }
    if (path->count > 0 && rules->objective == JC_FEWEST_JUMPS && rules->last_stop == 1 &&
        jc_path_jumps(path) < jc_rules_least_jumps(rules, &rules->start, 1))
        return JC_OK;
    JC_TRY(try_stops(search, rules, path, cut_short));
    if (path->count == 0 && route_by_reach(search, &routed) &&
        fingerprint(&routed) != fingerprint(rules))
        return try_stops(search, &routed, path, cut_short);
    return JC_OK;
}
