#include <stdio.h>

#include "base/random.h"
#include "galaxy/name.h"
#include "support/check.h"

#define COLONIA UINT64_C(3238296097059)
#define COLONIA_AT ((struct jc_point){-304976, -29129, 633860})

/* Returns the form in which the name was kept. */
static enum jc_name_form round_trip(const char *text, uint64_t id64)
{
    struct jc_name name, copy;
    char spelt[JC_NAME_BUFFER];

    jc_name_set(&name, text, strlen(text), id64);
    assert_int_equal(jc_name_unpack((const uint8_t *)&name, jc_name_size(&name), &copy),
                     jc_name_size(&name));
    assert_int_equal(jc_name_spell(&copy, id64, spelt), strlen(text));
    assert_string_equal(spelt, text);
    return name.form;
}

static void test_only_the_stem_of_a_procedural_name_is_kept(void **state)
{
    struct jc_name name;

    (void)state;
    jc_name_set(&name, "Eol Prou RS-T d3-94", 19, COLONIA);
    assert_int_equal(name.length, strlen("Eol Prou"));
    assert_int_equal(round_trip("Eol Prou RS-T d3-94", COLONIA), JC_NAME_SECTOR);
    assert_int_equal(round_trip("Col 285 Sector AB-C d94", COLONIA), JC_NAME_REGION);
}

static void test_names_that_only_look_procedural_are_kept_whole(void **state)
{
    static const char *const NAMES[] = {
        "Colonia",
        "Eol Prou RS-T d3-95",
        "Eol Prou RS-T e3-94",
        "Eol Prou rs-t d3-94",
        "Eol Prou RS-T D3-94",
        "Eol Prou RS-T d3-094",
        "Eol Prou RS-T d03-94",
        "Eol Prou RS-T d0-94",
        "Eol Prou RS-T d999-94",
        "Eol Prou RS-T d3-94 ",
        "Eol Prou RS-T d3-18446744073709551710",
        " RS-T d3-94",
        "94",
        "-94",
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(NAMES); i++)
        assert_int_equal(round_trip(NAMES[i], COLONIA), JC_NAME_WHOLE);
}

static size_t procedural_name(char *text, const char *stem, uint32_t boxel_number, uint64_t id64)
{
    const unsigned k = boxel_number;
    int length = sprintf(text, "%s %c%c-%c %c", stem, 'A' + k % 26, 'A' + k / 26 % 26,
                         'A' + k / 676 % 26, 'a' + jc_id64_mass_code(id64));

    if (k >= 17576)
        length += sprintf(text + length, "%u-", k / 17576);
    return (size_t)length + (size_t)sprintf(text + length, "%ju", (uintmax_t)jc_id64_serial(id64));
}

static void test_any_name_survives_beside_any_address(void **state)
{
    static const char NOISE[] = " -0123456789AZadh\xc3*";
    char text[JC_NAME_BUFFER];
    uint64_t seed = 3;

    (void)state;
    for (int i = 0; i < 100000; i++) {
        const uint64_t id64 = jc_random(&seed) >> (64 - JC_ID64_BITS);
        const size_t length =
            procedural_name(text, "Stem", jc_random_below(&seed, JC_BOXEL_NUMBERS), id64);

        assert_int_not_equal(round_trip(text, id64), JC_NAME_WHOLE);
        text[jc_random_below(&seed, (uint32_t)length)] =
            NOISE[jc_random_below(&seed, sizeof NOISE - 1)];
        round_trip(text, id64);
    }
    memset(text, 'x', JC_NAME_MAX);
    text[JC_NAME_MAX] = '\0';
    round_trip(text, COLONIA);
}

static void test_a_procedural_name_and_a_place_give_the_address(void **state)
{
    char text[JC_NAME_BUFFER];
    uint64_t seed = 4, found = 0;

    (void)state;
    for (int i = 0; i < 100000; i++) {
        const uint64_t id64 = jc_random(&seed) >> (64 - JC_ID64_BITS);
        const struct jc_boxel boxel = jc_id64_boxel(id64);
        const int32_t edge = 128 >> boxel.mass_code;
        const int32_t number = boxel.x % edge + 128 * (boxel.y % edge) + 16384 * (boxel.z % edge);
        const size_t length = procedural_name(text, "Stem", (uint32_t)number, id64);

        assert_true(jc_name_address(text, length, jc_id64_box(id64).high, &found));
        assert_int_equal(found, id64);
    }
}

static bool is_colonia(const char *text)
{
    uint64_t id64;

    return jc_name_address(text, strlen(text), COLONIA_AT, &id64) && id64 == COLONIA;
}

static void test_only_a_hand_made_sector_counts_from_its_own_corner(void **state)
{
    (void)state;
    assert_true(is_colonia("Eol Prou RS-T d3-94"));
    assert_true(is_colonia("eol prou rs-t D3-94"));
    assert_true(is_colonia("Col 285 Sector AB-C d94"));
    assert_true(is_colonia("Bleia1 AB-C d94"));
    assert_false(is_colonia("Eol Prou AB-C d94"));
    assert_false(is_colonia("Colonia"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_the_stem_of_a_procedural_name_is_kept),
        cmocka_unit_test(test_names_that_only_look_procedural_are_kept_whole),
        cmocka_unit_test(test_any_name_survives_beside_any_address),
        cmocka_unit_test(test_a_procedural_name_and_a_place_give_the_address),
        cmocka_unit_test(test_only_a_hand_made_sector_counts_from_its_own_corner),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
