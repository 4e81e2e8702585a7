#include "base/random.h"
#include "galaxy/id64.h"
#include "support/check.h"

static struct jc_point random_point(uint64_t *seed)
{
    const struct jc_box galaxy = JC_GALAXY;
    const uint32_t width = (uint32_t)(galaxy.high.x - galaxy.low.x + 1);

    return (struct jc_point){galaxy.low.x + (int32_t)jc_random_below(seed, width),
                             galaxy.low.y + (int32_t)jc_random_below(seed, width / 2),
                             galaxy.low.z + (int32_t)jc_random_below(seed, width)};
}

static uint64_t random_id64(uint64_t *seed)
{
    return jc_random(seed) >> (64 - JC_ID64_BITS);
}

static void test_real_systems_lie_in_their_boxels(void **state)
{
    static const struct {
        uint64_t id64;
        double x, y, z;
    } SYSTEMS[] = {
        {10477373803, 0, 0, 0},                          /* Sol */
        {3238296097059, -9530.5, -910.28125, 19808.125}, /* Colonia */
        {20578934, 25.21875, -20.90625, 25899.96875},    /* Sagittarius A* */
        {81973396946, -1111.5625, -134.21875, 65269.75}, /* Beagle Point */
    };
    struct jc_point at = {0};

    (void)state;
    for (size_t i = 0; i < JC_COUNT(SYSTEMS); i++) {
        assert_true(jc_point_from_ly(SYSTEMS[i].x, SYSTEMS[i].y, SYSTEMS[i].z, &at));
        for (size_t j = 0; j < JC_COUNT(SYSTEMS); j++)
            assert_int_equal(jc_box_holds(jc_id64_box(SYSTEMS[j].id64), at), i == j);
    }
    assert_int_equal(jc_id64_mass_code(3238296097059), 'd' - 'a');
    assert_int_equal(jc_id64_serial(3238296097059), 94);
}

static void test_an_address_is_its_boxel_and_serial(void **state)
{
    uint64_t seed = 1;

    (void)state;
    for (int i = 0; i < 100000; i++) {
        const uint64_t id64 = random_id64(&seed);
        const struct jc_box box = jc_id64_box(id64);
        const unsigned mass_code = jc_id64_mass_code(id64);
        const uint64_t serial = jc_id64_serial(id64);

        assert_true(jc_boxel_has_address(jc_id64_boxel(id64), serial));
        assert_true(jc_box_holds(JC_GALAXY, box.low) && jc_box_holds(JC_GALAXY, box.high));
        assert_int_equal(jc_id64_make(jc_boxel_at(box.low, mass_code), serial), id64);
        assert_int_equal(jc_id64_make(jc_boxel_at(box.high, mass_code), serial), id64);
    }
}

static void test_a_serial_that_does_not_fit_has_no_address(void **state)
{
    (void)state;
    for (unsigned mass_code = 0; mass_code < JC_MASS_CODES; mass_code++) {
        const struct jc_boxel boxel = jc_boxel_at(JC_GALAXY.high, mass_code);
        const uint64_t too_high = UINT64_C(1) << (11 + 3 * mass_code);

        assert_true(jc_boxel_has_address(boxel, too_high - 1));
        assert_false(jc_boxel_has_address(boxel, too_high));
    }
}

static void test_a_stand_in_is_marked_and_tells_places_apart(void **state)
{
    uint64_t seed = 2;

    (void)state;
    for (int i = 0; i < 100000; i++) {
        const struct jc_point at = random_point(&seed);
        const struct jc_point beside = {at.x, at.y + (at.y > 0 ? -4 : 4), at.z};
        const uint64_t id64 = jc_id64_stand_in(at);

        assert_true(jc_id64_is_stand_in(id64));
        assert_true(id64 <= INT64_MAX);
        assert_true(jc_box_holds(jc_id64_box(id64), at));
        assert_int_not_equal(jc_id64_stand_in(beside), id64);
    }
}

static void test_three_decimals_give_back_the_exact_position(void **state)
{
    struct jc_point at = {0};

    (void)state;
    for (int32_t units = -64; units <= 64; units++) {
        assert_true(jc_point_from_ly(round(jc_ly(units) * 1000) / 1000, 0, 0, &at));
        assert_int_equal(at.x, units);
    }
    assert_false(jc_point_from_ly(0, NAN, 0, &at));
    assert_false(jc_point_from_ly(0, 0, -1e300, &at));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_real_systems_lie_in_their_boxels),
        cmocka_unit_test(test_an_address_is_its_boxel_and_serial),
        cmocka_unit_test(test_a_serial_that_does_not_fit_has_no_address),
        cmocka_unit_test(test_a_stand_in_is_marked_and_tells_places_apart),
        cmocka_unit_test(test_three_decimals_give_back_the_exact_position),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
