/* The planner against brute force, on small galaxies that are made to be awkward.
 * SEED=N runs one galaxy and shows its stars, and SEEDS=N runs the first N. */
#include <stdio.h>

#include "plan/plot.h"
#include "support/brute.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/replay.h"

enum { GALAXIES = 1600, SOLVED_AT_LEAST = 1000 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

/* Where brute force has no route, a ship may circle to burn fuel until the search gives up. */
static const struct jc_plot_limits TIGHT_LIMITS = {
    .time_s = 200, .memory_bytes = 2 << 20, .threads = 1};

struct tally {
    unsigned solved, with_route, light_only, refused, ranges, gave_up;
    unsigned compared, fewest;
    unsigned faults;
};

struct sample {
    struct scenario scenario;
    struct jc_view *view;
    struct brute_result truth;
    bool needs_resort; /* Brute force found no route without injections or the reserve. */
    struct tally *tally;
};

#define FAULT(sample, ...) \
    (scenario_report(&(sample)->scenario, __VA_ARGS__), (sample)->tally->faults++)

static void find_truth(struct sample *sample)
{
    const struct jc_request *request = &sample->scenario.request;

    sample->truth = brute_force(&sample->scenario, 0);
    sample->needs_resort = sample->truth.finished && !sample->truth.found;
    if (sample->needs_resort)
        sample->truth = brute_force(&sample->scenario,
                                    BRUTE_INJECTIONS |
                                        (request->fuel < request->ship.tank ? BRUTE_RESERVE : 0));
}

static void judge_route(struct sample *sample, const struct jc_route *route)
{
    const struct jc_request *request = &sample->scenario.request;
    const struct brute_result *truth = &sample->truth;
    bool resorts = route->uses_reserve && request->fuel >= request->reserve, is_light = false;
    struct jc_error fault;

    if (!replay(&sample->scenario, route, &fault))
        FAULT(sample, "%s", fault.text);
    if (!truth->found)
        return;
    for (uint32_t i = 0; i < route->jumps; i++) {
        resorts |= route->hops[i].boost >= JC_BOOST_BASIC &&
                   (i > 0 || route->hops[i].boost != request->charge);
        is_light |= route->hops[i].max_fuel < request->ship.tank;
    }
    sample->tally->light_only += is_light && request->effort == JC_EFFORT_THOROUGH;
    if (resorts && !sample->needs_resort)
        FAULT(sample, "it needs no injection or reserve: %s", truth->way);
    if (route->lower_bound > truth->jumps)
        FAULT(sample, "lower_bound is %u, but %u jumps do: %s", route->lower_bound, truth->jumps,
              truth->way);

    /* A last resort is to be used sparingly, which is another aim than the fewest jumps. */
    if (request->effort != JC_EFFORT_THOROUGH || sample->needs_resort)
        return;
    sample->tally->compared++;
    if (route->jumps <= truth->jumps)
        sample->tally->fewest++;
    else
        scenario_report(&sample->scenario, "(no fault) %u jumps, where %u do: %s", route->jumps,
                        truth->jumps, truth->way);
}

/* As a pilot would ask again: a range with the usual boosts for the ship, all else the same. */
static void judge_min_range(const struct sample *sample, double range_ly)
{
    struct sample again = *sample;
    struct jc_request *request = &again.scenario.request;
    struct jc_route route = {0};
    struct jc_error err;

    sample->tally->ranges++;
    request->ship = jc_ship_fixed(range_ly, request->ship.neutron_boost, request->ship.dwarf_boost);
    if (sample->scenario.request.ship.tank > 0) {
        request->ship.neutron_boost = fmin(request->ship.neutron_boost, JC_NEUTRON_BOOST);
        request->ship.dwarf_boost = fmin(request->ship.dwarf_boost, JC_DWARF_BOOST);
    }
    request->fuel = request->cargo = request->reserve = request->draw = 0;
    request->margin_ly = request->margin_given ? request->margin_ly : 0;
    if (range_ly <= 0)
        FAULT(sample, "range is the reason, but there is no min_range_ly");
    else if (jc_plot(sample->view, request, &LIMITS, &route, &err) != JC_OK ||
             !replay(&again.scenario, &route, &err))
        FAULT(sample, "with its min_range_ly of %g: %s", range_ly, err.text);
    free(route.hops);

    request->ship.max_range = range_ly / 1.0101;
    const struct brute_result less = brute_force(&again.scenario, BRUTE_INJECTIONS);
    if (less.found && range_ly > 0)
        FAULT(sample, "min_range_ly is %g, but 1%% less will do: %s", range_ly, less.way);
}

static bool could_be(const struct jc_request *request, enum jc_obstacle obstacle)
{
    switch (obstacle) {
    case JC_OBSTACLE_FUEL:
        return request->ship.tank > 0;
    case JC_OBSTACLE_PERMITS:
        return !request->all_permits;
    case JC_OBSTACLE_AVOID:
        return request->avoided.count + request->avoided_sphere_count > 0;
    case JC_OBSTACLE_SCOOPABLE_ONLY:
        return request->scoopable_only;
    default:
        return obstacle == JC_OBSTACLE_RANGE;
    }
}

static void plot_and_judge(struct sample *sample, bool is_first)
{
    const struct jc_request *request = &sample->scenario.request;
    struct jc_route route = {0};
    struct jc_error err;
    const enum jc_status status =
        jc_plot(sample->view, request, sample->truth.found ? &LIMITS : &TIGHT_LIMITS, &route, &err);

    sample->tally->refused += is_first && status == JC_E_NO_ROUTE;
    sample->tally->gave_up += is_first && status == JC_E_GAVE_UP;
    if (status == JC_OK)
        judge_route(sample, &route);
    else if (sample->truth.found)
        FAULT(sample, "%s (%s), but %u jumps do: %s", jc_status_info(status)->code, err.text,
              sample->truth.jumps, sample->truth.way);
    else if (status == JC_E_NO_ROUTE && !could_be(request, route.obstacle))
        FAULT(sample, "obstacle %d cannot be the reason", route.obstacle);
    else if (status == JC_E_NO_ROUTE && route.obstacle == JC_OBSTACLE_RANGE && is_first)
        judge_min_range(sample, route.min_range_ly);
    else if (status != JC_E_NO_ROUTE && (status != JC_E_GAVE_UP || request->ship.tank == 0))
        FAULT(sample, "%s: %s", jc_status_info(status)->code, err.text);
    free(route.hops);
}

static void try_galaxy(uint64_t seed, struct tally *tally)
{
    struct sample sample = {.tally = tally};
    struct jc_request *request = &sample.scenario.request;

    (seed % 3 == 1 ? scenario_light : scenario_small)(&sample.scenario, seed);
    scenario_ask(&sample.scenario, seed % 3 == 0 ? 0.4 : 0.12);
    sample.view = test_view(sample.scenario.systems, sample.scenario.count, seed % 4);
    find_truth(&sample);
    tally->solved += sample.truth.finished;
    tally->with_route += sample.truth.found;

    const enum jc_objective objective = request->objective;

    /* With no route to compare, more effort would only put off giving up. */
    request->effort = sample.truth.found ? JC_EFFORT_THOROUGH : JC_EFFORT_QUICK;
    request->objective = JC_FEWEST_JUMPS;
    plot_and_judge(&sample, true);

    /* Less effort, or another objective, may cost jumps but never the route. */
    request->effort = seed % 2 == 0 ? JC_EFFORT_QUICK : JC_EFFORT_NORMAL;
    request->objective = objective;
    plot_and_judge(&sample, false);

    jc_view_unpin(sample.view);
    scenario_release(&sample.scenario);
}

static void test_the_planner_agrees_with_brute_force(void **state)
{
    struct tally tally = {0};
    uint64_t first, count;

    (void)state;
    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++)
        try_galaxy(seed, &tally);
    printf("Brute force solved %u galaxies; %u have a route, %u of them for a light ship.\n"
           "The planner had the fewest jumps in %u of %u, refused %u (%u for range), gave up %u, "
           "and made %u faults.\n",
           tally.solved, tally.with_route, tally.light_only, tally.fewest, tally.compared,
           tally.refused, tally.ranges, tally.gave_up, tally.faults);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.fewest >= 0.99 * tally.compared);
    if (count >= GALAXIES) {
        assert_true(tally.solved >= SOLVED_AT_LEAST);
        assert_true(tally.light_only >= 100 && tally.ranges >= 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_planner_agrees_with_brute_force),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
