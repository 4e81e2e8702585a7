/* The lower bound, on galaxies where it can be tight. */
#include "support/chart.h"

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

/* Plain stars are so close that the gaps between the boost stars decide the jumps. */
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
        cmocka_unit_test_setup(test_the_bound_for_a_ship_is_sound_where_it_is_tight,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_the_thorough_bound_counts_the_gaps_between_boost_stars,
                               empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
