/* Every algorithm, over random galaxies with boosts, gates and ellipses: against brute force where
 * they are small, and against each other where they are not.
 * SEED=N runs one galaxy, and SEEDS=N the first N. */
#include <stdio.h>

#include "plan/plot.h"
#include "support/brute.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/replay.h"

enum { FIXED_GALAXIES = 1450, SHIP_GALAXIES = 200, LARGE_GALAXIES = 24, GATES_MAX = 5 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

static const struct way {
    const char *name;
    double greediness;
    enum jc_algorithm algorithm;
    bool is_shortest, takes_ships; /* The first is for a fixed range. */
} WAYS[] = {
    {"bfs", 0, JC_ALGORITHM_BFS, true, true},
    {"bidirectional", 0, JC_ALGORITHM_BIDIRECTIONAL, true, false},
    {"exact", 0, JC_ALGORITHM_EXACT, true, true},
    {"astar 0", 0, JC_ALGORITHM_ASTAR, true, true},
    {"astar 1", 1, JC_ALGORITHM_ASTAR, true, true},
    {"astar 3", 3, JC_ALGORITHM_ASTAR, false, true},
    {"greedy", 0, JC_ALGORITHM_GREEDY, false, true},
    {"auto", 0, JC_ALGORITHM_AUTO, false, true},
};

struct tally {
    unsigned with_both; /* Galaxies that have gates and boost stars. */
    unsigned routes, by_gate, boosted, refused, by_ellipse, faults;
};

struct sample {
    struct scenario scenario;
    struct jc_gate gates[GATES_MAX];
    struct jc_view *views[2]; /* The same stars, stored in two ways. */
    bool has_route, is_sure;  /* The second: that `jumps` is the fewest, or there is no route. */
    uint32_t jumps;
    struct tally *tally;
};

#define FAULT(sample, ...) \
    (scenario_report(&(sample)->scenario, __VA_ARGS__), (sample)->tally->faults++)

static struct jc_star any_star(struct scenario *scenario)
{
    const struct jc_request *request = &scenario->request;

    if (scenario_chance(scenario, 0.15))
        return request->stops[scenario_below(scenario, request->stop_count)];
    return scenario->systems[scenario_below(scenario, scenario->count)].star;
}

static void set_up(struct sample *sample, bool fixed)
{
    struct scenario *scenario = &sample->scenario;
    struct jc_request *request = &scenario->request;
    bool has_boosts = false;

    for (size_t i = 0; i < scenario->count; i++) {
        if (scenario_chance(scenario, 0.1))
            scenario->systems[i].star.star_class = JC_CLASS_NEUTRON;
        has_boosts |= scenario->systems[i].star.star_class == JC_CLASS_NEUTRON;
    }
    scenario_ask(scenario, 0.2);
    if (fixed) {
        request->ship = jc_ship_fixed(request->ship.max_range * scenario_between(scenario, 0.6, 1),
                                      request->ship.neutron_boost, request->ship.dwarf_boost);
        request->fuel = request->cargo = request->reserve = request->draw = 0;
    }
    memset(request->injections, 0, sizeof request->injections);
    request->objective = JC_FEWEST_JUMPS;
    request->most_detour = scenario_chance(scenario, 0.2) ? scenario_between(scenario, 1, 1.6) : 0;
    request->gates = sample->gates;
    request->gate_count =
        scenario_chance(scenario, 0.9) ? 1 + scenario_below(scenario, GATES_MAX) : 0;

    /* Only that effort, and only without gates, takes the stronger lower bound. */
    request->effort = request->gate_count == 0 ? JC_EFFORT_THOROUGH : JC_EFFORT_QUICK;
    for (size_t i = 0; i < request->gate_count; i++) {
        sample->gates[i].from = any_star(scenario);
        sample->gates[i].to = any_star(scenario);
    }
    sample->tally->with_both += has_boosts && request->neutrons && request->gate_count > 0;
    sample->views[0] = test_view(scenario->systems, scenario->count, 0);
    sample->views[1] = test_view(scenario->systems, scenario->count, scenario->count / 2);
}

static bool is_repeatable(const struct sample *sample, const struct jc_route *route)
{
    struct jc_plot_limits limits = LIMITS;
    struct jc_route again;
    struct jc_error err;

    limits.portable = true;

    bool same =
        jc_plot(sample->views[1], &sample->scenario.request, &limits, &again, &err) == JC_OK &&
        again.jumps == route->jumps;

    for (uint32_t i = 0; same && i <= route->jumps; i++)
        same = again.hops[i].id64 == route->hops[i].id64;
    free(again.hops);
    return same;
}

static void judge_route(struct sample *sample, const struct way *way, const struct jc_route *route)
{
    const bool is_proof = way->is_shortest && sample->scenario.request.ship.tank == 0;
    struct jc_error fault;

    if (!replay(&sample->scenario, route, &fault))
        FAULT(sample, "%s: %s", way->name, fault.text);
    if (sample->has_route && route->lower_bound > sample->jumps)
        FAULT(sample, "%s: lower_bound is %u, but %u jumps do", way->name, route->lower_bound,
              sample->jumps);
    if (sample->is_sure && (!sample->has_route || route->jumps < sample->jumps))
        FAULT(sample, "%s: it found %u jumps, which the reference missed", way->name, route->jumps);
    if (is_proof && (route->jumps != sample->jumps || route->lower_bound != route->jumps))
        FAULT(sample, "%s: %u jumps, %u proved, where the fewest is %u", way->name, route->jumps,
              route->lower_bound, sample->jumps);
    if (sample->scenario.seed % 4 == 0 && !is_repeatable(sample, route))
        FAULT(sample, "%s: a second plot gave other hops", way->name);

    sample->tally->routes++;
    for (uint32_t i = 0; i < route->jumps; i++) {
        sample->tally->by_gate += route->hops[i].boost == JC_BOOST_GATE;
        sample->tally->boosted += route->hops[i].boost == JC_BOOST_NEUTRON;
    }
}

static enum jc_status plot(struct sample *sample, const struct way *way, struct jc_route *route,
                           struct jc_error *err)
{
    sample->scenario.request.algorithm = way->algorithm;
    sample->scenario.request.greediness = way->greediness;
    return jc_plot(sample->views[0], &sample->scenario.request, &LIMITS, route, err);
}

static void try_every_way(struct sample *sample)
{
    const bool has_ship = sample->scenario.request.ship.tank > 0;

    for (const struct way *way = WAYS; way < WAYS + JC_COUNT(WAYS); way++) {
        struct jc_route route;
        struct jc_error err;

        if (has_ship && !way->takes_ships)
            continue;

        const enum jc_status status = plot(sample, way, &route, &err);

        if (status == JC_OK)
            judge_route(sample, way, &route);
        else if (sample->has_route ||
                 (status != JC_E_NO_ROUTE && !(has_ship && status == JC_E_GAVE_UP)))
            FAULT(sample, "%s: %s", way->name, err.text);
        sample->tally->refused += status == JC_E_NO_ROUTE;
        sample->tally->by_ellipse +=
            status == JC_E_NO_ROUTE && route.obstacle == JC_OBSTACLE_ELLIPSE;
        free(route.hops);
    }
    jc_view_unpin(sample->views[0]);
    jc_view_unpin(sample->views[1]);
    scenario_release(&sample->scenario);
}

static void try_small(uint64_t seed, bool fixed, struct tally *tally)
{
    struct sample sample = {.tally = tally};

    scenario_small(&sample.scenario, seed);
    set_up(&sample, fixed);

    const struct brute_result truth = brute_force(&sample.scenario, 0);

    sample.has_route = truth.found;
    sample.jumps = truth.jumps;
    sample.is_sure = truth.finished && sample.scenario.request.ship.tank == 0;
    try_every_way(&sample);
}

static void try_small_fixed(uint64_t seed, struct tally *tally)
{
    try_small(seed, true, tally);
}

static void try_small_ship(uint64_t seed, struct tally *tally)
{
    try_small(seed, false, tally);
}

static void try_large(uint64_t seed, struct tally *tally)
{
    struct sample sample = {.tally = tally, .is_sure = true};
    struct jc_route route;
    struct jc_error err;

    scenario_large(&sample.scenario, seed);
    set_up(&sample, true);
    sample.has_route = plot(&sample, &WAYS[0], &route, &err) == JC_OK;
    sample.jumps = route.jumps;
    free(route.hops);
    try_every_way(&sample);
}

/* False if only some of the usual seeds were run, so that the tally says little. */
static bool run(unsigned galaxies, void (*try_one)(uint64_t, struct tally *), struct tally *tally)
{
    uint64_t first, count;

    scenario_seeds(galaxies, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++)
        try_one(seed, tally);
    printf("%u galaxies with gates and boosts: %u routes through %u gates, %u refusals\n",
           tally->with_both, tally->routes, tally->by_gate, tally->refused);
    assert_int_equal(tally->faults, 0);
    if (count >= galaxies)
        assert_true(tally->by_gate > galaxies / 4 && tally->boosted > galaxies / 4);
    return count >= galaxies;
}

static void test_a_fixed_range_gets_what_brute_force_finds(void **state)
{
    struct tally tally = {0};

    (void)state;
    if (run(FIXED_GALAXIES, try_small_fixed, &tally))
        assert_true(tally.with_both >= 1000 && tally.by_ellipse > 0);
}

static void test_a_ship_gets_a_flyable_route_wherever_there_is_one(void **state)
{
    (void)state;
    run(SHIP_GALAXIES, try_small_ship, &(struct tally){0});
}

static void test_the_proofs_agree_over_thousands_of_systems(void **state)
{
    (void)state;
    run(LARGE_GALAXIES, try_large, &(struct tally){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_fixed_range_gets_what_brute_force_finds),
        cmocka_unit_test(test_a_ship_gets_a_flyable_route_wherever_there_is_one),
        cmocka_unit_test(test_the_proofs_agree_over_thousands_of_systems),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
