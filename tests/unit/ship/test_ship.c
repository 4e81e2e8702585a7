#include "ship/modules.h"
#include "ship/times.h"
#include "support/check.h"

static struct jc_ship fitted(const char *item)
{
    struct jc_ship ship = {0};
    struct jc_module module;

    assert_true(jc_module_parse(item, &module));
    assert_true(jc_module_fit(module, &ship));
    return ship;
}

static void test_the_longest_jump_burns_all_that_the_drive_takes(void **state)
{
    (void)state;
    for (size_t i = 0; i < JC_PRESET_COUNT; i++) {
        const struct jc_ship *ship = &JC_PRESETS[i].ship;

        assert_near(jc_ship_full_range(ship, ship->max_fuel_per_jump), ship->max_range, 1e-9);
        assert_near(jc_ship_burn(ship, 0, ship->max_fuel_per_jump, ship->max_range),
                    ship->max_fuel_per_jump, 1e-9);
        assert_near(jc_ship_share(ship, jc_ship_share_burn(ship, 0.37)), 0.37, 1e-9);
        assert_near(jc_ship_load_for(ship, jc_ship_full_range(ship, 55)), 55, 1e-9);
        assert_true(isinf(jc_ship_load_for(ship, ship->booster_ly)));
    }
}

static void test_a_boosters_gain_does_not_fall_with_mass(void **state)
{
    const struct jc_ship ship = {95, 25, 5, 2, .booster_ly = 10, .max_range = 58};
    const struct jc_ship fixed = jc_ship_fixed(50, 4, 1.5);

    (void)state;
    assert_near(jc_ship_full_range(&ship, 25), 40 + 10, 1e-9);
    assert_near(jc_ship_full_range(&ship, 105), 24 + 10, 1e-9);
    assert_near(jc_ship_full_range(&fixed, 105), 50, 0);
    assert_near(jc_cruise_s(0), 0, 0);
    assert_near(jc_cruise_s(1000), 159, 0.1);
}

static void test_a_boosters_gain_does_not_fall_with_fuel(void **state)
{
    const struct jc_ship ship = {98.75, 25, 5, 2, .booster_ly = 10, .max_range = 50};

    (void)state;
    assert_near(jc_ship_range(&ship, 0, 1.25), 40 * 1.0375 / 2 + 10, 1e-9);
    assert_near(jc_ship_burn(&ship, 0, 1.25, 30.75), 1.25, 1e-9);
    assert_near(jc_ship_burn(&ship, 0, 1.25, 30.75 / 2), 1.25 / 4, 1e-9);
    assert_near(jc_ship_least_burn(&ship, 1.25, 30.75), 1.25, 1e-9);
    assert_near(jc_ship_range(&ship, 0, 0), 0, 0);
}

static void test_modules_are_known_by_their_journal_names(void **state)
{
    const struct jc_ship mk2 =
        fitted("int_hyperdrive_overcharge_size8_class5_overchargebooster_mkii");
    struct jc_ship ship = {0};
    struct jc_module module;

    (void)state;
    assert_near(fitted("Int_Hyperdrive_Size5_Class5").max_fuel_per_jump, 5, 0);
    assert_near(fitted("int_hyperdrive_overcharge_size5_class5").max_fuel_per_jump, 5.2, 0);
    assert_near(fitted("int_hyperdrive_size2_class1_free").fuel_power, 2, 0);
    assert_near(fitted("int_fuelscoop_size7_class5").scoop_rate, 1.245, 0);
    assert_near(fitted("int_guardianfsdbooster_size3").booster_ly, 7.75, 0);
    assert_true(mk2.neutron_boost == 6 && mk2.dwarf_boost == 3 && mk2.fuel_power == 2.5025);

    assert_false(jc_module_parse("int_fueltank_size5_class3", &module));
    assert_true(jc_module_parse("int_hyperdrive_size9_class5", &module) &&
                !jc_module_fit(module, &ship));
    assert_true(jc_module_parse("int_fuelscoop_size3", &module) && !jc_module_fit(module, &ship));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_longest_jump_burns_all_that_the_drive_takes),
        cmocka_unit_test(test_a_boosters_gain_does_not_fall_with_mass),
        cmocka_unit_test(test_a_boosters_gain_does_not_fall_with_fuel),
        cmocka_unit_test(test_modules_are_known_by_their_journal_names),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
