#include "support/check.h"
#include "support/heard.h"
#include "wire/ship.h"

#define MASSES "'UnladenMass':300.5,'MaxJumpRange':70.25,'FuelCapacity':{'Main':32},"
#define DRIVE "{'Item':'int_hyperdrive_overcharge_size5_class5'}"
#define LOADOUT "{ 'event':'Loadout', 'Ship':'mandalay'," MASSES "'Modules':[" DRIVE "] }"
#define MUSIC "{ 'event':'Music' }\n"
#define FIGURES "'dry_mass':95,'tank':25,'max_fuel_per_jump':5,'fuel_power':2,'max_range':48"

static enum jc_status try_text(const char *text, struct jc_named_ship *ship, struct jc_error *err)
{
    char *copy = strdup(test_json("%s", text));

    assert_non_null(copy);
    for (size_t i = 0; text[i] != '\0'; i++)
        copy[i] = copy[i] == '~' ? '\0' : copy[i];

    const enum jc_status status = jc_wire_ship_from_text("ship", copy, strlen(text), ship, err);
    free(copy);
    return status;
}

/* A ~ stands for a NUL. */
static struct jc_ship from_text(const char *text)
{
    struct jc_named_ship ship;
    struct jc_error err;

    assert_ok(try_text(text, &ship, &err));
    return ship.figures;
}

static void test_a_loadout_is_found_however_it_is_wrapped(void **state)
{
    static const char *const TEXTS[] = {
        LOADOUT,
        "\xef\xbb\xbf" LOADOUT "\r\n",
        "[{'header':{},'data':" LOADOUT "}]",
        "{'header':{},'data':" LOADOUT "}",
        MUSIC "{'event':'Loadout','Modules':[]}\n" LOADOUT "\n" MUSIC,
        MUSIC "~~~" LOADOUT "\n{'event':'Scan','Radius':-nan(ind)}\n{'event':'FSDJ",
        LOADOUT "\n{'event':'SuitLoadout'}\n{'event':'LaunchSRV','Loadout':'starter'}\n",
        MUSIC "{'event':'Loadout','HullHealth':-nan(ind)," MASSES "'Modules':[" DRIVE "]}",
    };
    const struct jc_ship expected = {300.5, 32, 5.2, 2.45, 0, 70.25, 4, 1.5, 0};

    (void)state;
    for (size_t i = 0; i < JC_COUNT(TEXTS); i++) {
        const struct jc_ship ship = from_text(TEXTS[i]);

        assert_memory_equal(&ship, &expected, sizeof ship);
    }
}

static void test_a_ship_is_named_as_pilots_know_it(void **state)
{
    struct jc_named_ship ship;
    struct jc_error err;

    (void)state;
    assert_ok(try_text("{'Ship':'Krait_Light'," MASSES "'Modules':[" DRIVE "]}", &ship, &err));
    assert_string_equal(ship.name, "Krait Phantom");
    assert_ok(try_text("{'Ship':'newer_model'," MASSES "'Modules':[" DRIVE "]}", &ship, &err));
    assert_string_equal(ship.name, "newer_model");
}

static void test_engineering_overrides_the_tables(void **state)
{
    const struct jc_ship ship =
        from_text("{" MASSES "'Modules':[{'Item':'int_guardianfsdbooster_size5'},"
                  "{'Item':'int_hyperdrive_size5_class5','Engineering':{'Modifiers':["
                  "{'Label':'Mass','Value':26},{'Label':'MaxFuelPerJump','Value':5.5}]}},"
                  "{'Item':'int_fuelscoop_size6_class5','Engineering':{'Modifiers':["
                  "{'Label':'FuelScoopRate','Value':1.317}]}}]}");

    (void)state;
    assert_true(ship.max_fuel_per_jump == 5.5 && ship.scoop_rate == 1.317);
    assert_true(ship.booster_ly == 10.5);
}

#define CORIOLIS(stats)                                                        \
    "{'components':{'standard':{'frameShiftDrive':{'class':5,'rating':'A',"    \
    "'name':'Frame Shift Drive (SCO)','blueprint':{'special':"                 \
    "{'edname':'special_fsd_fuelcapacity'}}}},'internal':[null,"               \
    "{'class':4.0,'rating':'B','group':'Fuel Scoop'},"                         \
    "{'class':2,'rating':'H','group':'Guardian Frame Shift Drive Booster'}]}," \
    "'stats':{'fuelCapacity':32,'cargoCapacity':8,'ladenMass':340,'fullTankRange':60," stats "}}"

static void test_old_and_new_coriolis_exports_agree(void **state)
{
    const struct jc_ship old = from_text(CORIOLIS("'unladenMass':300,'unladenRange':64.64"));
    const struct jc_ship new =
        from_text(CORIOLIS("'dryMass':300,'unladenMass':332,'unladenRange':60"));

    (void)state;
    assert_memory_equal(&old, &new, sizeof old);
    assert_true(new.dry_mass == 300 && new.booster_ly == 6 && new.scoop_rate == 0.294);
    assert_near(new.max_fuel_per_jump, 5.72, 1e-9);
    assert_near(jc_ship_full_range(&new, 32), 60, 1e-9);
}

static void test_a_refusal_says_what_to_do(void **state)
{
    static const char *const CASES[][2] = {
        {"[{'data':{'Ship':'asp','Modules':[" DRIVE "]}}]", "Coriolis's JSON export"},
        {"{" MASSES "'Modules':[]}", "no frame shift drive"},
        {"{" MASSES "'Modules':[{'Item':'int_hyperdrive_size9_class5'}]}", "size9_class5"},
        {"[" LOADOUT "," LOADOUT "]", "2 ships"},
        {MUSIC MUSIC, "no Loadout"},
        {LOADOUT "\n{'event':'Loadout','Ship':'ana", "line 2 is damaged"},
        {"\xff\xfe{~}~", "UTF-16"},
        {"", "empty"},
        {"Asp", "neither"},
        {"{'tank':25}", "ship.dry_mass: it is missing"},
        {"{" FIGURES ",'scoop':1}", "ship.scoop: there is no such field"},
        {"{" FIGURES ",'booster_ly':48}", "ship.max_range"},
        {"{'UnladenMass':-3,'MaxJumpRange':7,'FuelCapacity':{'Main':3},'Modules':[" DRIVE "]}",
         "dry_mass"},
    };
    struct jc_named_ship ship;
    struct jc_error err;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(CASES); i++) {
        assert_int_equal(try_text(CASES[i][0], &ship, &err), JC_E_REQUEST);
        assert_says(err.text, CASES[i][1]);
    }
}

/* A paste can stop at any byte. */
static void test_no_part_of_a_loadout_is_taken_for_a_ship(void **state)
{
    char text[] = LOADOUT;
    struct jc_named_ship ship;
    struct jc_error err;

    (void)state;
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        assert_int_equal(try_text(text, &ship, &err), JC_E_REQUEST);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_loadout_is_found_however_it_is_wrapped),
        cmocka_unit_test(test_a_ship_is_named_as_pilots_know_it),
        cmocka_unit_test(test_engineering_overrides_the_tables),
        cmocka_unit_test(test_old_and_new_coriolis_exports_agree),
        cmocka_unit_test(test_a_refusal_says_what_to_do),
        cmocka_unit_test(test_no_part_of_a_loadout_is_taken_for_a_ship),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
