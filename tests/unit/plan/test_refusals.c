/* Refusals, on galaxies whose answers are known. */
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

/* After a refuel the reserve must be kept, and what is above it would not last. */
static void test_a_ship_that_needs_its_reserve_may_pass_fuel_by(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 4; i++)
        add(27 * i, 0, 0, i == 1 ? JC_CLASS_K : JC_CLASS_L);

    struct jc_request request = request_for((struct jc_ship){400, 16, 5, 2, 0, 30, 4, 1.5, 1});

    request.fuel = 15.9;
    request.reserve = 10;
    request.top_up_safe = true;

    const struct jc_route route = plot(&request, JC_OK);

    assert_true(route.jumps == 3 && route.refuels == 0 && route.uses_reserve);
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

/* Too many ways lead through the cloud to rule each one out. */
static void test_one_tank_is_proved_too_little_for_a_long_way(void **state)
{
    (void)state;
    add_cloud(3, 10000, 0, 100);
    for (unsigned i = 0; i < 400; i++)
        add(100 + 30 * i, 50, 50, JC_CLASS_K);
    add_cloud(4, 9000, 12100, 100);

    struct jc_request request = request_for(SHIP);

    request.ship.scoop_rate = 0;
    request.draw = JC_RESERVOIR_DRAW;
    request.all_permits = true;
    assert_int_equal(plot(&request, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_FUEL);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_a_refusal_names_its_cause, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_ship_that_needs_its_reserve_may_pass_fuel_by,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_a_large_island_is_not_blamed_on_a_permit, empty_the_galaxy),
        cmocka_unit_test_setup(test_one_tank_is_proved_too_little_for_a_long_way, empty_the_galaxy),
        cmocka_unit_test_setup(test_the_least_range_depends_on_the_direction, empty_the_galaxy),
        cmocka_unit_test_setup(test_the_least_range_counts_on_injections, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_gate_leads_to_an_island_but_not_back, empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
