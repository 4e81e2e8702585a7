/* Refusals and bounds, on galaxies whose answers are known. */
#include "support/chart.h"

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
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
