/* Refusals, bounds and limits, on galaxies whose answers are known. */
#include "base/random.h"
#include "route/plot.h"
#include "search/slice.h"
#include "search/sort.h"
#include "search/tree.h"
#include "support/check.h"
#include "support/galaxy.h"

enum { SYSTEMS_MAX = 20000 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

/* Dry mass 100 t, a tank of 20 t, and 43.75 ly with that full. */
static const struct jc_ship SHIP = {100, 20, 5, 2, 0, 50, 4, 1.5, 1};

static struct jc_system systems[SYSTEMS_MAX];
static uint32_t count;

static struct jc_star *add(double x, double y, double z, unsigned star_class)
{
    struct jc_point at = {0};

    assert_true(count < SYSTEMS_MAX && jc_point_from_ly(x, y, z, &at));
    systems[count] = test_system(count, at, star_class);
    return &systems[count++].star;
}

static void add_cloud(uint64_t seed, uint32_t stars, double corner_ly, double edge_ly)
{
    while (stars-- > 0) {
        const double x = jc_random_unit(&seed), y = jc_random_unit(&seed),
                     z = jc_random_unit(&seed);

        add(corner_ly + x * edge_ly, y * edge_ly, z * edge_ly, JC_CLASS_K);
    }
}

static int empty_the_galaxy(void **state)
{
    (void)state;
    count = 0;
    return 0;
}

/* From the first system to the last. */
static struct jc_request request_for(struct jc_ship ship)
{
    return (struct jc_request){.stops = {systems[0].star, systems[count - 1].star},
                               .stop_count = 2,
                               .ship = ship,
                               .fuel = ship.tank,
                               .times = JC_USUAL_TIMES,
                               .effort = JC_EFFORT_QUICK,
                               .neutrons = true,
                               .max_companion_ls = 1500};
}

/* Leaves out the hops. */
static struct jc_route plot_within(const struct jc_request *request,
                                   const struct jc_plot_limits *limits, enum jc_status expected)
{
    struct jc_view *view = test_view(systems, count, 0);
    struct jc_route route;
    struct jc_error err = {""};
    const enum jc_status status = jc_plot(view, request, limits, &route, &err);

    jc_view_unpin(view);
    free(route.hops);
    route.hops = NULL;
    if (status != expected)
        fail_msg("status %d, not %d: %s", status, expected, err.text);
    return route;
}

static struct jc_route plot(const struct jc_request *request, enum jc_status expected)
{
    return plot_within(request, &LIMITS, expected);
}

static void test_a_refusal_names_its_cause(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 8; i++)
        add(40 * i, i == 3 ? 10 : 0, 0, JC_CLASS_K);

    struct jc_request request = request_for(SHIP);
    const struct jc_request plain = request;

    assert_int_equal(plot(&request, JC_OK).jumps, 7);
    request.ship.scoop_rate = 0;
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_FUEL);

    request = plain;
    request.avoided = (struct jc_id_list){&systems[4].star.id64, 1};
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_AVOID);

    request = plain;
    request.most_detour = 1.001;
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_ELLIPSE);

    request = plain;
    request.cargo = 50;
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_RANGE);

    systems[4].star.flags |= JC_PERMIT;
    assert_int_equal(plot(&plain, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_PERMITS);
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_RANGE);
}

/* The proof takes more than the first round of work, and a locked system lies within it. */
static void test_a_large_island_is_not_blamed_on_a_permit(void **state)
{
    (void)state;
    add_cloud(1, 3000, 0, 150);
    add_cloud(2, 3000, 400, 150);
    systems[5].star.flags |= JC_PERMIT;

    const struct jc_request request = request_for(jc_ship_fixed(30, 4, 1.5));
    const struct jc_route refusal = plot(&request, JC_E_NO_ROUTE);

    assert_int_equal(refusal.obstacle, JC_OBSTACLE_RANGE);
    assert_float_equal(refusal.min_range_ly, 253, 3);
}

static void test_the_least_range_depends_on_the_direction(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add(20, 0, 0, JC_CLASS_NEUTRON);
    add(420, 0, 0, JC_CLASS_K);

    struct jc_request request = request_for(SHIP);

    request.ship.neutron_boost = 6;
    assert_float_equal(plot(&request, JC_E_NO_ROUTE).min_range_ly, 100.5, 0.5);
    request.stops[0] = systems[2].star;
    request.stops[1] = systems[0].star;
    assert_float_equal(plot(&request, JC_E_NO_ROUTE).min_range_ly, 402, 2);
}

/* Searching forward, the whole cloud comes before the injections that the last jumps need. */
static void test_the_least_range_counts_on_injections(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(5, 15000, 0, 100);
    for (unsigned i = 0; i <= 8; i++)
        add(100 + 80 * i, 50, 50, JC_CLASS_K);

    struct jc_request request = request_for(jc_ship_fixed(20, 4, 1.5));

    request.injections[JC_BOOST_PREMIUM - JC_BOOST_BASIC] = 100;
    request.all_permits = true;
    request.ship.max_range = plot(&request, JC_E_NO_ROUTE).min_range_ly;
    assert_float_equal(request.ship.max_range, 40.2, 0.2);
    plot(&request, JC_OK);
}

/* The estimate allows for boosts, so it lets most of the cloud in: too much for the heap. */
static void test_a_large_astar_still_has_the_fewest_jumps(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(6, 19000, 0, 400);
    for (unsigned i = 1; i < 19000; i += 300)
        systems[i].star.star_class = JC_CLASS_NEUTRON;
    add(400, 400, 400, JC_CLASS_K);

    struct jc_request request = request_for(jc_ship_fixed(32, 4, 1.5));

    request.algorithm = JC_ALGORITHM_BFS;

    const uint32_t fewest = plot(&request, JC_OK).jumps;

    request.algorithm = JC_ALGORITHM_ASTAR;
    request.greediness = 6;
    assert_true(plot(&request, JC_OK).jumps > fewest);
    request.greediness = 0.5;

    const struct jc_route route = plot(&request, JC_OK);

    assert_true(route.jumps == fewest && route.lower_bound == fewest && !route.cut_short);
}

static void test_a_gate_leads_to_an_island_but_not_back(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    for (unsigned i = 1; i <= 40; i++)
        add(-40.0 * i, 0, 0, JC_CLASS_K);
    add(300, 0, 0, JC_CLASS_K);

    struct jc_gate gate = {systems[40].star, systems[41].star};
    struct jc_request request = request_for(SHIP);

    request.gates = &gate;
    request.gate_count = 1;
    assert_int_equal(plot(&request, JC_OK).jumps, 41);
    gate = (struct jc_gate){gate.to, gate.from};
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_RANGE);
}

/* Along a dense line of stars that all boost and all have fuel, a ship often meets the bound. */
static void test_the_bound_for_a_ship_is_sound_where_it_is_tight(void **state)
{
    unsigned met = 0;

    (void)state;
    for (unsigned i = 0; i <= 1500; i++)
        add(2 * i, 0, 0, JC_CLASS_NEUTRON)->companion_ls[JC_COMPANION_SCOOP] = 10;
    for (uint64_t seed = 0, random = 0; seed < 40; seed++) {
        struct jc_request request = request_for(SHIP);

        request.ship.dry_mass = 30 + 200 * jc_random_unit(&random);
        request.ship.tank = 6 + 60 * jc_random_unit(&random);
        request.ship.fuel_power = 2 + jc_random_unit(&random);
        request.fuel = request.ship.tank * (0.3 + 0.7 * jc_random_unit(&random));
        request.neutrons = seed % 4 > 0;

        const struct jc_route route = plot(&request, JC_OK);

        assert_true(route.lower_bound <= route.jumps);
        met += route.lower_bound == route.jumps;
    }
    assert_true(met >= 10);
}

/* Ordinary stars are so close that the gaps between the boost stars decide the jumps. */
static void test_the_thorough_bound_counts_the_gaps_between_boost_stars(void **state)
{
    unsigned raised = 0, met = 0;

    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t random = seed;
        struct jc_ship ship = seed % 2 == 0 ? SHIP : jc_ship_fixed(50, 4, 1.5);

        count = 0;
        for (unsigned i = 0; i <= 400; i++) {
            const double roll = jc_random_unit(&random);
            const unsigned class = roll < 0.04   ? JC_CLASS_NEUTRON
                                   : roll < 0.06 ? JC_CLASS_FIRST_DWARF
                                                 : JC_CLASS_K;

            add(4.9 * i, 0, 0, class)->companion_ls[JC_COMPANION_SCOOP] = 10;
        }
        ship.tank *= 1 + 2 * jc_random_unit(&random);

        struct jc_request request = request_for(ship);

        request.fuel *= 0.3 + 0.7 * jc_random_unit(&random);
        request.white_dwarfs = seed % 3 > 0;
        request.neutrons = seed % 7 > 0;
        request.charge = seed % 5 == 0 ? JC_BOOST_NEUTRON : JC_BOOST_NONE;
        request.margin_ly = seed % 4 < 2 ? 0 : 0.3;
        request.algorithm = jc_ship_burns(&ship) ? JC_ALGORITHM_AUTO : JC_ALGORITHM_BFS;

        const uint32_t jumps = plot(&request, JC_OK).jumps;

        request.algorithm = JC_ALGORITHM_GREEDY;

        const uint32_t plain_bound = plot(&request, JC_OK).lower_bound;

        request.effort = JC_EFFORT_THOROUGH;

        const uint32_t bound = plot(&request, JC_OK).lower_bound;

        assert_in_range(bound, plain_bound, jumps);
        raised += bound > plain_bound;
        met += bound == jumps;
    }
    assert_true(raised >= 45 && met >= 20);
}

static bool is_impatient(void *questions)
{
    ++*(unsigned *)questions;
    return true;
}

static void test_every_search_obeys_its_limits(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(3, 5000, 0, 300);
    add(300, 300, 300, JC_CLASS_K);
    for (unsigned algorithm = 0; algorithm <= JC_ALGORITHM_BIDIRECTIONAL; algorithm++) {
        struct jc_request request = request_for(jc_ship_fixed(40, 4, 1.5));
        struct jc_plot_limits limits = LIMITS;
        unsigned questions = 0;

        request.algorithm = algorithm;
        request.greediness = 1;
        assert_false(plot_within(&request, &limits, JC_OK).cut_short);
        limits.memory_bytes = 8000;
        plot_within(&request, &limits, JC_E_GAVE_UP);

        limits = LIMITS;
        limits.time_s = 0;
        plot_within(&request, &limits, JC_E_GAVE_UP);

        limits = LIMITS;
        limits.cancelled = is_impatient;
        limits.context = &questions;
        plot_within(&request, &limits, JC_E_GAVE_UP);
        assert_int_equal(questions, 1);
    }
}

/* Returns how many stars all the slices hold, and checks that none comes after its front. */
static size_t slice_up(struct jc_trial *trial, struct jc_slicing slicing)
{
    struct jc_sites sites = {0};
    size_t total = 0;

    while (isfinite(slicing.depth_ly)) {
        const double front_ly = jc_slicing_front_ly(&slicing);

        jc_slicing_next(&slicing, trial, NULL, &sites);
        for (size_t i = 0; i < sites.count; i++)
            assert_true(jc_distance_ly(sites.items[i].at, slicing.target) >= front_ly - 1e-6);
        total += sites.count;
    }
    free(sites.items);
    return total;
}

static void test_slices_hold_each_star_of_the_sphere_once(void **state)
{
    (void)state;
    add_cloud(4, 8000, 40000, 200);

    struct jc_view *view = test_view(systems, count, 100);
    const struct jc_request request = request_for(SHIP);
    struct jc_watch watch = jc_watch_start(&LIMITS);
    struct jc_rules rules;
    const struct jc_search search = {view, &rules, &watch, NULL};

    jc_rules_init(&rules, &request, JC_FEWEST_JUMPS, JC_IGNORE_PERMITS);
    for (uint64_t round = 0, random = 0; round < 300; round++) {
        struct jc_trial trial = jc_trial_start(&search, JC_ENDLESS_WORK);
        const struct jc_sphere sphere = {systems[round].star.at, 120 * jc_random_unit(&random)};
        struct jc_point target = systems[round + round % 2].star.at;
        size_t inside = 0;

        if (round % 3 == 0)
            target = (struct jc_point){-1300000, 50000, (int32_t)jc_random_below(&random, 2000000)};
        for (size_t i = 0; i < count; i++)
            inside += jc_distance_ly(systems[i].star.at, sphere.centre) <= sphere.radius_ly;
        assert_int_equal(slice_up(&trial, (struct jc_slicing){JC_TABLE_SYSTEMS, sphere, target, 0}),
                         inside);
    }
    jc_view_unpin(view);
}

static void test_a_long_sort_is_right_and_can_be_stopped(void **state)
{
    static struct jc_twig twigs[100000];
    struct jc_watch watch = jc_watch_start(&LIMITS);
    const struct jc_search search = {.watch = &watch};
    struct jc_trial trial = jc_trial_start(&search, JC_ENDLESS_WORK);
    uint64_t random = 7, sum = 0;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(twigs); i++) {
        const uint64_t id64 = jc_random_below(&random, 50000) << i % 3 * 20;

        twigs[i] = (struct jc_twig){id64, ~id64};
        sum += id64;
    }
    jc_sort_by_id64(&trial, twigs, JC_COUNT(twigs), sizeof *twigs);
    for (size_t i = 0; i < JC_COUNT(twigs); sum -= twigs[i++].id64)
        assert_true(twigs[i].parent == ~twigs[i].id64 &&
                    (i == 0 || twigs[i - 1].id64 <= twigs[i].id64));
    assert_int_equal(sum, 0);

    watch.cancelled = true;
    jc_sort_by_id64(&trial, twigs, JC_COUNT(twigs), sizeof *twigs);
    assert_int_equal(trial.task.status, JC_E_GAVE_UP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_a_refusal_names_its_cause, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_large_island_is_not_blamed_on_a_permit, empty_the_galaxy),
        cmocka_unit_test_setup(test_the_least_range_depends_on_the_direction, empty_the_galaxy),
        cmocka_unit_test_setup(test_the_least_range_counts_on_injections, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_large_astar_still_has_the_fewest_jumps, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_gate_leads_to_an_island_but_not_back, empty_the_galaxy),
        cmocka_unit_test_setup(test_the_bound_for_a_ship_is_sound_where_it_is_tight,
                               empty_the_galaxy),
        cmocka_unit_test(test_the_thorough_bound_counts_the_gaps_between_boost_stars),
        cmocka_unit_test_setup(test_every_search_obeys_its_limits, empty_the_galaxy),
        cmocka_unit_test_setup(test_slices_hold_each_star_of_the_sphere_once, empty_the_galaxy),
        cmocka_unit_test(test_a_long_sort_is_right_and_can_be_stopped),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
