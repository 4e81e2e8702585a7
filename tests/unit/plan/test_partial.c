/* The partial route of every refusal in random galaxies, held to the test pilot. */
#include "plan/partial.h"

#include <stdio.h>

#include "base/clock.h"
#include "plan/plot.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/replay.h"

enum { GALAXIES = 400 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

struct tally {
    unsigned refusals, gaps, moved, faults;
};

/* By the request as the pilot would make it at the end. */
static bool can_turn_back(struct scenario part, const struct jc_view *view,
                          const struct jc_route *out, struct jc_error *fault)
{
    struct jc_request *request = &part.request;
    const struct jc_star start = request->stops[0];
    struct jc_route back;

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        request->injections[kind] =
            (uint16_t)(request->injections[kind] - jc_route_injections(out, request, kind));
    request->stops[0] = request->stops[request->stop_count - 1];
    request->stops[1] = start;
    request->stop_count = 2;
    request->fuel = out->hops[out->jumps].fuel;
    request->charge = JC_BOOST_NONE;
    request->is_brief = false;

    const bool can =
        jc_plot(view, request, &LIMITS, &back, fault) == JC_OK && replay(&part, &back, fault);

    free(back.hops);
    return can;
}

static bool gap_leads_on(const struct scenario *scenario, struct jc_gap gap)
{
    const struct jc_point stop = scenario->request.stops[gap.stop].at;

    return jc_distance_sq(scenario_star(scenario, gap.to_id64)->at, stop) <
               jc_distance_sq(scenario_star(scenario, gap.from_id64)->at, stop) ||
           gap.to_id64 == scenario->request.stops[gap.stop].id64;
}

static void judge(const struct scenario *scenario, const struct jc_view *view, struct tally *tally)
{
    struct scenario part = *scenario;
    struct jc_partial partial;
    struct jc_trials trials;
    struct jc_error err;

    jc_trials_start(&trials, &LIMITS, jc_monotonic_s());
    assert_ok(jc_partial_find(view, &scenario->request, &trials, &partial, &err));
    assert_non_null(partial.route.hops);
    part.request = partial.request;
    tally->refusals++;
    tally->gaps += partial.gap.stop > 0;
    tally->moved += partial.route.jumps > 0;
    jc_error_set(&err, "the gap does not lead to its stop");
    if ((partial.gap.stop > 0 && !gap_leads_on(scenario, partial.gap)) ||
        !replay(&part, &partial.route, &err) || !can_turn_back(part, view, &partial.route, &err)) {
        scenario_report(scenario, "%s", err.text);
        tally->faults++;
    }
    free(partial.route.hops);
}

static void test_a_partial_route_can_be_flown_there_and_back(void **state)
{
    struct tally tally = {0};
    uint64_t first, count;

    (void)state;
    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++) {
        struct scenario scenario;
        struct jc_route route;
        struct jc_error err;

        scenario_small(&scenario, seed);
        scenario_ask(&scenario, 0.4);
        jc_make_brief(&scenario.request);

        struct jc_view *view = test_view(scenario.systems, scenario.count, seed % 4);

        if (jc_plot(view, &scenario.request, &LIMITS, &route, &err) == JC_E_NO_ROUTE)
            judge(&scenario, view, &tally);
        free(route.hops);
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    printf("%u refusals: %u have a gap, and %u a partial route with jumps; %u faults\n",
           tally.refusals, tally.gaps, tally.moved, tally.faults);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.gaps >= 0.95 * tally.refusals);
    assert_true(count < GALAXIES || tally.moved > GALAXIES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_partial_route_can_be_flown_there_and_back),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
