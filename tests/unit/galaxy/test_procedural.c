#include "base/random.h"
#include "galaxy/procedural.h"
#include "galaxy/regions.h"
#include "galaxy/sector_name.h"
#include "galaxy/syllables.h"
#include "support/check.h"

static uint64_t decoded(const char *text)
{
    struct jc_name name;
    uint64_t id64;

    return jc_name_decode(text, strlen(text), &name, &id64) ? id64 : 0;
}

static const char *encoded(uint64_t id64)
{
    static char text[JC_NAME_BUFFER];
    struct jc_name name;

    assert_true(jc_name_encode(id64, &name));
    jc_name_spell(&name, id64, text);
    return text;
}

static void test_the_games_systems_have_their_addresses(void **state)
{
    static const struct {
        const char *name;
        uint64_t id64;
    } SYSTEMS[] = {
        {"Eol Prou RS-T d3-94", 3238296097059},
        {"Synuefe EN-H d11-96", 3309179996515},
        {"Plaa Ain HA-Z d46", 1591209954571},
        {"Scheau Bli NB-O d6-1409", 48423868601915},
        {"Dryio Flyuae IC-B c1-377", 103698260271370},
        {"Pleiades Sector HR-W d1-79", 2724879894859},
        {"NGC 2392 Sector UJ-Q b5-0", 674176509065},
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(SYSTEMS); i++) {
        assert_int_equal(decoded(SYSTEMS[i].name), SYSTEMS[i].id64);
        assert_string_equal(encoded(SYSTEMS[i].id64), SYSTEMS[i].name);
    }
    assert_int_equal(decoded("eOL pROU rs-t D3-94"), SYSTEMS[0].id64);
    assert_int_equal(decoded("PLEIADES SECTOR hr-w d1-79"), SYSTEMS[5].id64);
}

static void test_names_that_no_system_can_have_are_refused(void **state)
{
    static const char *const NAMES[] = {
        "Colonia",
        "Eol Prou",
        "Eol Pruo RS-T d3-94", /* No such syllables. */
        "Eol  Prou RS-T d3-94",
        "Eol Prou Eol RS-T d3-94",
        "Eol Prou RS-U d3-94", /* A boxel beyond the sector. */
        "Eol Prou BA-A h0",
        "Eol Prou RS-T d3-1048576",   /* A serial beyond the address. */
        "Pleiades Sector ZZ-A d1-79", /* A boxel beyond the hand-made sector. */
        "Nowhere Sector AA-A h0",
        "Thoe Thoe AA-A h0",
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(NAMES); i++)
        assert_int_equal(decoded(NAMES[i]), 0);
}

static void test_a_lap_is_the_sum_of_its_runs(void **state)
{
    const struct jc_syllables lists[] = {JC_PREFIXES, JC_INFIXES[0], JC_INFIXES[1], JC_ENDINGS[0],
                                         JC_ENDINGS[1]};

    (void)state;
    for (size_t i = 0; i < JC_COUNT(lists); i++) {
        uint32_t sum = 0;

        for (size_t j = 0; j < lists[i].count; j++)
            sum += lists[i].items[j].run;
        assert_int_equal(sum, lists[i].lap);
    }
}

static void test_every_sector_has_a_name_that_leads_back_to_it(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 128 * 64 * 128; i++) {
        const struct jc_boxel sector = {i % 128, i / 128 % 64, i / (128 * 64), JC_SECTOR_MASS_CODE};
        const uint64_t id64 = jc_id64_make(sector, 0);
        char name[JC_SECTOR_NAME_BUFFER];
        const size_t length = jc_sector_spell(sector, name);
        struct jc_boxel again;

        if (length == 0) /* Nor may any part of it be in the disc. */
            assert_true(jc_ly(jc_id64_box(id64).low.z) > 25900 + JC_DISC_RADIUS_LY);
        else if (!jc_sector_parse(name, length, &again) || jc_id64_make(again, 0) != id64)
            fail_msg("%s does not lead back to sector %d", name, i);
        if (jc_id64_is_in_disc(id64))
            assert_int_equal(decoded(encoded(id64)), id64);
    }
}

static void test_every_hand_made_sector_leads_back_at_every_mass_code(void **state)
{
    uint64_t random = 16;

    (void)state;
    for (size_t i = 0; i < JC_REGION_SPHERE_COUNT; i++) {
        const struct jc_region_sphere *sphere = &JC_REGION_SPHERES[i];
        const struct jc_box box = jc_box_around(sphere->centre, sphere->radius_ly);
        const uint32_t edge = (uint32_t)(box.high.x - box.low.x);

        for (unsigned draw = 0; draw < 4 * JC_MASS_CODES; draw++) {
            const unsigned mass_code = draw % JC_MASS_CODES;
            const struct jc_point at = {box.low.x + (int32_t)jc_random_below(&random, edge),
                                        box.low.y + (int32_t)jc_random_below(&random, edge),
                                        box.low.z + (int32_t)jc_random_below(&random, edge)};
            const uint32_t serial = jc_random_below(&random, 1u << jc_serial_bits(0));
            const uint64_t id64 = jc_id64_make(jc_boxel_at(at, mass_code), serial);

            assert_int_equal(decoded(encoded(id64)), id64);
        }
        assert_true(jc_stem_is_hand_made(sphere->name, strlen(sphere->name)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_games_systems_have_their_addresses),
        cmocka_unit_test(test_names_that_no_system_can_have_are_refused),
        cmocka_unit_test(test_a_lap_is_the_sum_of_its_runs),
        cmocka_unit_test(test_every_sector_has_a_name_that_leads_back_to_it),
        cmocka_unit_test(test_every_hand_made_sector_leads_back_at_every_mass_code),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
