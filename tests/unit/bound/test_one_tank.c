/* The proof for a ship with no scoop, where it is closest: with just about enough fuel. */
#include "bound/leg_reach.h"
#include "bound/reachability.h"
#include "bound/relaxed_fuel.h"
#include "support/brute.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/scenario.h"

enum { GALAXIES = 600, HALVINGS = 10 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

struct sample {
    struct scenario scenario;
    struct jc_rules rules;
    struct jc_budget budget;
    struct jc_error err;
    struct jc_query query;
};

static void open_sample(struct sample *sample, uint64_t seed)
{
    struct scenario *scenario = &sample->scenario;

    scenario_small(scenario, seed);
    scenario_ask(scenario, 0.15);
    scenario->request.ship.scoop_rate = 0;
    sample->budget = jc_budget_start(&LIMITS);
    sample->query = (struct jc_query){test_view(scenario->systems, scenario->count, 0),
                                      &sample->rules, &sample->budget, &sample->err};
}

static void close_sample(struct sample *sample)
{
    jc_view_unpin((struct jc_view *)sample->query.view);
    scenario_release(&sample->scenario);
}

static void set_fuel(struct sample *sample, double fuel)
{
    sample->scenario.request.fuel = fuel;
    jc_rules_init(&sample->rules, &sample->scenario.request, JC_FEWEST_JUMPS, JC_USE_INJECTIONS);
}

static bool reaches_by_fuel(struct sample *sample, double fuel)
{
    struct jc_leg_reach leg = {.most_work = JC_ENDLESS_WORK, .by_fuel = true};

    set_fuel(sample, fuel);
    for (leg.fuel = jc_relaxed_fuel_at_start(&sample->rules); leg.number < sample->rules.last_stop;
         leg.number++)
        if (jc_reach_leg(&sample->query, &leg) != JC_OK)
            return false;
    return true;
}

static bool has_route(struct sample *sample, double fuel)
{
    set_fuel(sample, fuel);
    return brute_force(&sample->scenario, BRUTE_INJECTIONS).found;
}

/* By brute force. 0 if a full tank will not do, or next to none will. */
static double least_fuel(struct sample *sample)
{
    double low = 0, high = sample->scenario.request.ship.tank;

    if (high == 0 || !has_route(sample, high))
        return 0;
    for (unsigned i = 0; i < HALVINGS; i++) {
        const double fuel = (low + high) / 2;

        *(has_route(sample, fuel) ? &high : &low) = fuel;
    }
    return low > 0 ? high : 0;
}

/* The proof's own way, if the real ship can fly it. */
static bool gives_route(struct sample *sample, double fuel)
{
    struct jc_path path = {0};

    set_fuel(sample, fuel);
    assert_int_equal(jc_reachability(&sample->query, JC_ENDLESS_WORK, &path), JC_OK);

    const bool gives = path.count > 0;

    assert_true(!gives || isfinite(jc_path_cost(&sample->rules, &path)));
    jc_path_release(&path);
    return gives;
}

static void test_the_least_fuel_is_never_refused_and_less_mostly_is(void **state)
{
    static struct sample sample;
    unsigned compared = 0, refused = 0, routes = 0;
    uint64_t first, count;

    (void)state;
    scenario_seeds(GALAXIES, &first, &count);
    for (uint64_t seed = first; seed < first + count; seed++) {
        open_sample(&sample, seed);

        const double fuel = least_fuel(&sample);

        if (fuel > 0) {
            assert_true(reaches_by_fuel(&sample, fuel));
            compared++;
            refused += !reaches_by_fuel(&sample, 0.9 * fuel);
            routes += gives_route(&sample, fuel);
        }
        close_sample(&sample);
    }
    print_message("Of %u, a tenth less is refused in %u, and the proof gives a route in %u.\n",
                  compared, refused, routes);
    assert_true(count < GALAXIES || (compared >= GALAXIES / 5 && refused >= 0.75 * compared &&
                                     routes >= 0.75 * compared));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_least_fuel_is_never_refused_and_less_mostly_is),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
