/* Every route over random galaxies, ships and options can be flown.
 * SEED=N runs one galaxy, and SEEDS=N the first N. */
#include <stdio.h>

#include "plan/plot.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/replay.h"

enum { GALAXIES = 240, ONE_LARGE_IN = 10, REQUESTS = 8 };

/* Little memory ends the hopeless searches soon, and at the same point every time. */
static const struct jc_plot_limits LIMITS = {.time_s = 200, .memory_bytes = 4 << 20, .threads = 2};

struct tally {
    unsigned requests, routes, gave_up, faults;
    unsigned jumps, refuels, boosts[JC_BOOSTS];
};

static bool same_hops(const struct jc_route *a, const struct jc_route *b)
{
    bool same = a->jumps == b->jumps;

    for (uint32_t i = 0; same && i <= a->jumps; i++)
        same = a->hops[i].id64 == b->hops[i].id64 && a->hops[i].refuel == b->hops[i].refuel &&
               a->hops[i].boost == b->hops[i].boost;
    return same;
}

/* On one thread, without vector instructions, and over the same stars stored another way. */
static bool is_repeatable(const struct scenario *scenario, const struct jc_route *route)
{
    struct jc_view *view = test_view(scenario->systems, scenario->count, scenario->count / 2);
    struct jc_plot_limits limits = LIMITS;
    struct jc_route again = {0};
    struct jc_error err;

    limits.threads = 1;
    limits.portable = true;

    const bool same = jc_plot(view, &scenario->request, &limits, &again, &err) == JC_OK &&
                      same_hops(route, &again);
    free(again.hops);
    jc_view_unpin(view);
    return same;
}

static void try_request(const struct scenario *scenario, const struct jc_view *view,
                        unsigned number, struct tally *tally)
{
    struct jc_route route = {0};
    struct jc_error err;
    const enum jc_status status = jc_plot(view, &scenario->request, &LIMITS, &route, &err);
    const char *fault = NULL;

    tally->requests++;
    tally->gave_up += status == JC_E_GAVE_UP;
    if (status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP)
        return;
    if (status != JC_OK || !replay(scenario, &route, &err))
        fault = err.text;
    else if (number == 0 && !route.cut_short && !is_repeatable(scenario, &route))
        fault = "a second plot gave other hops";

    if (fault != NULL) {
        scenario_report(scenario, "request %u: %s", number, fault);
        tally->faults++;
    } else {
        tally->routes++;
        tally->jumps += route.jumps;
        tally->refuels += route.refuels;
        for (uint32_t i = 0; i < route.jumps; i++)
            tally->boosts[route.hops[i].boost]++;
    }
    free(route.hops);
}

static void test_every_route_can_be_flown(void **state)
{
    struct tally tally = {0};
    uint64_t first, count;

    (void)state;
    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++) {
        struct scenario scenario;

        (seed % ONE_LARGE_IN == 0 ? scenario_large : scenario_small)(&scenario, seed);
        struct jc_view *view = test_view(scenario.systems, scenario.count, seed % 3 * 2);

        /* A refusal takes far longer than a route, and a galaxy that has one has many. */
        for (unsigned number = 0, refused = tally.requests - tally.routes;
             number < REQUESTS && tally.requests - tally.routes == refused; number++) {
            scenario_ask(&scenario, number % 2 == 0 ? 0.25 : 0.55);
            /* The widest beams take as long as all the rest. */
            if (scenario.request.effort == JC_EFFORT_THOROUGH && seed % 7 != 0)
                scenario.request.effort = JC_EFFORT_QUICK;
            try_request(&scenario, view, number, &tally);
        }
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    printf("%u requests: %u routes of %u jumps and %u refuels, %u given up, %u faults\n",
           tally.requests, tally.routes, tally.jumps, tally.refuels, tally.gave_up, tally.faults);
    assert_int_equal(tally.faults, 0);

    /* A planner that refused everything, or never boosted, must not pass. */
    assert_true(count < GALAXIES || tally.routes > tally.requests / 2);
    for (unsigned boost = 0; count >= GALAXIES && boost < JC_BOOSTS; boost++)
        assert_true(tally.boosts[boost] > 0 || boost == JC_BOOST_GATE);
}

/* The control: the checker must notice each way of spoiling a good route. */
static void test_the_replay_catches_spoilt_routes(void **state)
{
    struct jc_system systems[] = {
        test_system(0, (struct jc_point){0, 0, 0}, JC_CLASS_L),
        test_system(1, (struct jc_point){10 * JC_UNITS_PER_LY, 0, 0}, JC_CLASS_L),
    };
    const struct scenario good = {
        .systems = systems,
        .count = 2,
        .request = {.stops = {systems[0].star, systems[1].star},
                    .stop_count = 2,
                    .ship = {95, 10, 5, 2, 0, 20, 4, 1.5, 1},
                    .fuel = 5,
                    .times = JC_USUAL_TIMES},
    };
    struct jc_error fault;

    (void)state;
    for (unsigned spoil = 0; spoil <= 8; spoil++) {
        struct scenario scenario = good;
        struct jc_hop hops[] = {
            {.id64 = systems[0].star.id64, .at = systems[0].star.at, .fuel = 5, .max_fuel = 10},
            {systems[1].star.id64, systems[1].star.at, 10, 1.25, .fuel = 3.75},
        };
        const struct jc_route route = {hops, .jumps = 1, .distance_ly = 10, .seconds = 53};

        scenario.request.margin_ly = spoil == 1 ? 10.1 : 0;
        scenario.request.reserve = spoil == 2 ? 4 : 0;
        scenario.request.cargo = spoil == 3;
        scenario.request.stops[1].id64 += spoil == 4;
        hops[0].boost = spoil == 5 ? JC_BOOST_NEUTRON : JC_BOOST_NONE;
        hops[1].refuel = spoil == 6;
        hops[1].id64 += spoil == 7;
        hops[0].max_fuel -= spoil == 8;
        assert_int_equal(replay(&scenario, &route, &fault), spoil == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_replay_catches_spoilt_routes),
        cmocka_unit_test(test_every_route_can_be_flown),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
