/* The objectives `time` and `fuel` against brute force, and what a part-filled tank would change.
 * SEED=N runs one galaxy and shows its stars, and SEEDS=N runs the first N. */
#include <stdio.h>

#include "bound/reachability.h"
#include "plan/plot.h"
#include "support/brute.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/replay.h"

enum { GALAXIES = 400 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

struct tally {
    unsigned compared, best, low_starts;
    unsigned differ; /* From the route of the fewest jumps. */
    unsigned faults;
    double worst; /* Times the best. */
};

/* Half of the ships start with a part-filled tank. */
static struct jc_view *make_galaxy(struct scenario *scenario, uint64_t seed)
{
    struct jc_request *request = &scenario->request;

    (seed % 3 == 1 ? scenario_light : scenario_small)(scenario, seed);
    scenario_ask(scenario, 0.15);
    request->effort = JC_EFFORT_THOROUGH;
    if (seed % 2 == 0)
        request->fuel = request->ship.tank * scenario_between(scenario, 0.2, 1);
    return test_view(scenario->systems, scenario->count, 0);
}

static double cost_of(const struct jc_route *route, enum jc_objective objective)
{
    double tonnes = 0;

    for (uint32_t i = 0; i <= route->jumps; i++)
        tonnes += route->hops[i].fuel_used;
    return objective == JC_LEAST_TIME ? route->seconds : tonnes;
}

static bool repeats_a_system(const struct jc_route *route)
{
    for (uint32_t i = 0; i <= route->jumps; i++)
        for (uint32_t j = 0; j < i; j++)
            if (route->hops[i].id64 == route->hops[j].id64)
                return true;
    return false;
}

static uint32_t jumps_of_fastest(const struct jc_view *view, struct jc_request request,
                                 double *tonnes)
{
    struct jc_route route;
    struct jc_error err;

    request.objective = JC_LEAST_TIME;
    assert_ok(jc_plot(view, &request, &LIMITS, &route, &err));
    *tonnes = cost_of(&route, JC_LEAST_FUEL);
    free(route.hops);
    return route.jumps;
}

static void compare(const struct scenario *scenario, const struct jc_view *view, uint32_t fewest,
                    struct tally *tally)
{
    const struct jc_request *request = &scenario->request;
    const bool is_timed = request->objective == JC_LEAST_TIME;
    double fastest_t = INFINITY;
    const unsigned fastest = is_timed ? 0 : jumps_of_fastest(view, *request, &fastest_t);
    const unsigned most_jumps = is_timed ? BRUTE_JUMPS_MAX : JC_MAX(fewest + fewest / 4, fastest);
    const struct brute_result truth = brute_cheapest(scenario, 0, request->objective, most_jumps);
    struct jc_route route;
    struct jc_error err;

    if (!truth.finished || truth.cost == 0)
        return;
    assert_ok(jc_plot(view, request, &LIMITS, &route, &err));

    /* The planner counts each supercruise in whole seconds. */
    const double cost = cost_of(&route, request->objective), slack = is_timed ? 1 : 1e-3;
    const char *fault = NULL;

    if (!replay(scenario, &route, &err))
        fault = err.text;
    else if (!is_timed && route.jumps > most_jumps)
        fault = "it has too many jumps";
    else if (cost > fastest_t + slack)
        fault = "the fastest route burns less";
    else if (cost < truth.cost - slack && route.jumps <= most_jumps && !repeats_a_system(&route))
        fault = "brute force missed the route";
    if (fault != NULL || cost > truth.cost + slack)
        scenario_report(scenario, "%s: %g, against %g by %s", fault != NULL ? fault : "(no fault)",
                        cost, truth.cost, truth.way);
    tally->faults += fault != NULL;
    tally->compared++;
    tally->best += cost <= truth.cost + slack;
    tally->worst = fmax(tally->worst, cost / truth.cost);
    tally->low_starts += request->fuel < request->ship.tank;
    tally->differ += truth.jumps != fewest;
    free(route.hops);
}

static void try_objective(enum jc_objective objective)
{
    struct tally tally = {0};
    uint64_t first, count;

    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++) {
        struct scenario scenario;
        struct jc_view *view = make_galaxy(&scenario, seed);
        const struct brute_result fewest = brute_force(&scenario, 0);

        scenario.request.objective = objective;
        if (fewest.found)
            compare(&scenario, view, fewest.jumps, &tally);
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    printf(
        "The best in %u of %u, and at worst %.3f times that. %u start part-filled, and in %u the "
        "best has more than the fewest jumps.\n",
        tally.best, tally.compared, tally.worst, tally.low_starts, tally.differ);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.best >= 0.98 * tally.compared);
    assert_true(count < GALAXIES ||
                (tally.compared >= 120 && tally.low_starts >= 40 && tally.differ > 0));
}

static void test_the_least_time_is_what_brute_force_finds(void **state)
{
    (void)state;
    try_objective(JC_LEAST_TIME);
}

static void test_the_least_fuel_is_what_brute_force_finds(void **state)
{
    (void)state;
    try_objective(JC_LEAST_FUEL);
}

/* The planner always fills the tank, but the relaxation that rules routes out must not count on it.
 */
static void test_no_route_with_part_fills_is_ruled_out(void **state)
{
    unsigned routes = 0, fewer_jumps = 0, quicker = 0;
    uint64_t first, count;

    (void)state;
    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++) {
        struct scenario scenario;
        struct jc_view *view = make_galaxy(&scenario, seed);
        const struct brute_result part = brute_force(&scenario, BRUTE_PART_FILLS);
        struct jc_budget budget = jc_budget_start(&LIMITS);
        struct jc_rules rules;
        struct jc_error err;

        if (part.found) {
            const struct brute_result full = brute_force(&scenario, 0);
            const struct brute_result timed[] = {
                brute_cheapest(&scenario, 0, JC_LEAST_TIME, part.jumps),
                brute_cheapest(&scenario, BRUTE_PART_FILLS, JC_LEAST_TIME, part.jumps)};

            jc_rules_init(&rules, &scenario.request, JC_FEWEST_JUMPS, 0);
            assert_ok(jc_reachability(&(struct jc_query){view, &rules, &budget, &err},
                                      JC_ENDLESS_WORK, NULL));
            assert_true(part.cost <= full.cost &&
                        (!timed[1].finished || timed[1].cost <= timed[0].cost));
            routes++;
            fewer_jumps += full.finished && part.cost < full.cost;
            quicker += timed[0].finished && timed[1].cost < timed[0].cost;
        }
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    printf("Of %u routes, part fills save jumps or open the way in %u, and save time in %u.\n",
           routes, fewer_jumps, quicker);
    assert_true(count < GALAXIES || (fewer_jumps > 0 && quicker > 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_least_time_is_what_brute_force_finds),
        cmocka_unit_test(test_the_least_fuel_is_what_brute_force_finds),
        cmocka_unit_test(test_no_route_with_part_fills_is_ruled_out),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
