#include "base/random.h"
#include "ship/carrier.h"
#include "support/check.h"

enum { STOPS_MAX = 80 };

static void test_a_full_carrier_restocks_only_when_it_must(void **state)
{
    const struct jc_carrier carrier = {25000, 25000, .capacity_used = 25000, .fuel_loaded = 1000};
    struct jc_carrier_stop stops[20] = {{0}};

    (void)state;
    for (size_t i = 1; i < JC_COUNT(stops); i++)
        stops[i].distance_ly = 500;
    jc_carrier_supply(&carrier, stops, JC_COUNT(stops));
    assert_int_equal(stops[1].fuel_used, 133); /* 5 + 500 * 51000 / 200000, rounded up. */
    for (size_t i = 0; i < JC_COUNT(stops); i++)
        assert_int_equal(stops[i].restock > 0, i == 7 || i == 14);
    assert_int_equal(stops[7].tank, JC_CARRIER_TANK);
    assert_int_equal(stops[19].tank, 0);
}

static void test_tritium_is_conserved_and_none_is_bought_in_vain(void **state)
{
    uint64_t random = 1;

    (void)state;
    for (unsigned round = 0; round < 2000; round++) {
        const struct jc_carrier carrier = {25000, 25000, jc_random_below(&random, 25001),
                                           .calculate_starting_fuel = true};
        const size_t count = 1 + jc_random_below(&random, STOPS_MAX);
        struct jc_carrier_stop stops[STOPS_MAX] = {{0}};
        uint32_t aboard = 0;

        for (size_t i = 1; i < count; i++) {
            stops[i].distance_ly = JC_CARRIER_RANGE_LY * jc_random_unit(&random);
            stops[i].is_depot = jc_random_below(&random, 30) == 0;
        }
        jc_carrier_supply(&carrier, stops, count);
        for (size_t i = 0; i < count; i++) {
            const uint32_t burn =
                i > 0 ? jc_carrier_burn(&carrier, aboard, stops[i].distance_ly) : 0;

            assert_int_equal(stops[i].fuel_used, burn);
            assert_true(burn <= aboard);
            aboard += stops[i].restock - burn;
            assert_int_equal(stops[i].tank + stops[i].stored, aboard);
            assert_true(stops[i].stored <= carrier.capacity - carrier.capacity_used);
        }
        assert_int_equal(aboard, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_full_carrier_restocks_only_when_it_must),
        cmocka_unit_test(test_tritium_is_conserved_and_none_is_bought_in_vain),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
