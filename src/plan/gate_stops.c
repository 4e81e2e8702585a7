#include "plan/gate_stops.h"

#include "base/random.h"
#include "bound/reachability.h"
#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "plan/legs.h"

/* Which gates pay depends on how fast the ship goes between them, which is not known yet. These
 * are guesses at the share of its jumps that are boosted. */
static const double BOOSTED_SHARES[] = {0, 0.4, 0.75, 1};

static bool add_stop(struct jc_rules *routed, const struct jc_node *node)
{
    if (routed->stops[routed->last_stop].id64 == node->id64)
        return true;
    if (routed->last_stop + 1 == JC_COUNT(routed->stops))
        return false;
    routed->stops[++routed->last_stop] = *node;
    return true;
}

static bool add_gate(struct jc_rules *routed, size_t gate)
{
    struct jc_node from, to;

    return jc_gate_ends(routed, gate, &from, &to) && add_stop(routed, &from) &&
           add_stop(routed, &to);
}

/* Copies the rules, with the gates that are best at that stride among the stops. False if there
 * are too many. */
static bool route_by_line(const struct jc_query *query, double stride_ly, struct jc_rules *routed)
{
    const struct jc_rules *rules = query->rules;
    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);
    bool fits = true;

    *routed = *rules;
    routed->last_stop = 0;
    for (size_t stop = 1; stop <= rules->last_stop && fits; stop++) {
        const struct jc_line line = jc_line_to(&task, &rules->stops[stop], stride_ly, false);

        fits = jc_task_goes_on(&task);
        for (const struct jc_waypoint *next = jc_line_first(&line, rules->stops[stop - 1].at);
             fits && next != line.items; next = &line.items[next->next])
            fits = add_gate(routed, next->gate);
        fits = fits && add_stop(routed, &rules->stops[stop]);
    }
    jc_task_end(&task);
    return fits;
}

/* Copies the rules, with the gates that some way to the end takes among the stops. This finds a
 * gate that is needed though it saves no distance, such as a ferry to an island. */
static bool route_by_reach(const struct jc_query *query, struct jc_rules *routed)
{
    const struct jc_rules *rules = query->rules;
    const struct jc_ship *ship = rules->ship;
    const struct jc_query at_full_tank = jc_query_under(query, routed);
    struct jc_request fixed = *rules->request;
    struct jc_path rough = {0};
    size_t stop = 1;

    fixed.ship =
        jc_ship_fixed(jc_rules_range_ly(rules, ship->tank), ship->neutron_boost, ship->dwarf_boost);
    fixed.fuel = fixed.draw = 0;
    jc_rules_init(routed, &fixed, JC_FEWEST_JUMPS, 0);

    bool fits = jc_reachability(&at_full_tank, JC_REACH_WORK, &rough) == JC_OK;

    *routed = *rules;
    routed->last_stop = 0;
    for (size_t i = 0; i < rough.count && fits; i++) {
        const uint64_t id64 = rough.items[i].node.id64;
        struct jc_node to;

        for (; stop <= rules->last_stop && rules->stops[stop].id64 == id64 && fits; stop++)
            fits = add_stop(routed, &rules->stops[stop]);
        for (size_t gate = 0; rough.items[i].boost == JC_BOOST_GATE && fits &&
                              jc_gate_next(rules, id64, false, &gate, &to);) {
            if (to.id64 == rough.items[i + 1].node.id64) {
                fits = add_gate(routed, gate - 1);
                break;
            }
        }
    }
    jc_path_release(&rough);
    return fits;
}

static uint64_t hash_stops(const struct jc_rules *rules)
{
    uint64_t hash = 0;

    for (size_t stop = 1; stop <= rules->last_stop; stop++)
        hash = jc_mix(hash) ^ rules->stops[stop].id64;
    return hash;
}

/* Flies by those stops, and keeps the better path. */
static enum jc_status try_stops(const struct jc_query *query, const struct jc_rules *routed,
                                struct jc_path *path)
{
    const struct jc_query by_stops = jc_query_under(query, routed);
    struct jc_path rival = {0};
    const enum jc_status status = jc_legs_find(&by_stops, &rival, NULL);

    jc_path_keep_cheaper(routed, path, &rival);
    return status;
}

static bool beats_any_without_gates(const struct jc_rules *rules, const struct jc_path *path)
{
    const double rest_ly = jc_distance_ly(rules->start.at, rules->stops[1].at) -
                           jc_relaxed_reach_ly(rules, rules->start.boost);

    return path->count > 0 && rules->costs.counts_jumps && rules->last_stop == 1 &&
           (jc_path_jumps(path) - 1.0) * rules->longest_ly < rest_ly - JC_SLACK_LY;
}

enum jc_status jc_gate_stops_find(const struct jc_query *query, struct jc_path *path,
                                  struct jc_path *partial)
{
    const struct jc_rules *rules = query->rules;
    const double plain_ly = jc_relaxed_reach_ly(rules, JC_BOOST_NONE);
    uint64_t tried = hash_stops(rules);
    struct jc_rules routed;

    if (rules->request->gate_count == 0)
        return jc_legs_find(query, path, partial);
    for (size_t i = 0; i < JC_COUNT(BOOSTED_SHARES); i++) {
        if (!route_by_line(query, plain_ly + BOOSTED_SHARES[i] * (rules->longest_ly - plain_ly),
                           &routed) ||
            hash_stops(&routed) == tried || hash_stops(&routed) == hash_stops(rules))
            continue;
        tried = hash_stops(&routed);
        JC_TRY(try_stops(query, &routed, path));
    }
    if (!beats_any_without_gates(rules, path))
        JC_TRY(try_stops(query, rules, path));
    if (path->count == 0 && route_by_reach(query, &routed) &&
        hash_stops(&routed) != hash_stops(rules))
        return try_stops(query, &routed, path);
    return JC_OK;
}
