#include <string.h>

#include "base/text.h"
#include "support/check.h"

static void test_only_well_formed_utf8_passes(void **state)
{
    static const char *const BAD[] = {"\x80",         "\xc0\xaf",         "\xe0\x80\xaf", "\xc3",
                                      "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xc3x",        "\xff"};
    static const char GOOD[] = "Sol é 星 \xf4\x8f\xbf\xbf";

    (void)state;
    assert_true(jc_text_is_utf8(GOOD, strlen(GOOD)));
    assert_false(jc_text_is_utf8("a\0b", 3));
    for (size_t i = 0; i < JC_COUNT(BAD); i++)
        assert_false(jc_text_is_utf8(BAD[i], strlen(BAD[i])));
}

static void test_defused_text_cannot_steer_a_terminal(void **state)
{
    char text[] = "\033[2J\n\xc2\x9b|\x7f\xff é";

    (void)state;
    jc_text_defuse(text);
    assert_string_equal(text, "?[2J???|?? é");
}

static void test_unseen_characters_are_spelled_as_far_as_there_is_room(void **state)
{
    static const char SHOWN[] = "<U+FEFF>a<U+00A0>?<U+202F>";
    char buffer[sizeof SHOWN];

    (void)state;
    for (size_t room = 1; room <= sizeof buffer; room++) {
        jc_text_reveal("\ufeffa\u00a0\xff\u202f", buffer, room);
        assert_int_equal(strlen(buffer), room - 1);
        assert_memory_equal(buffer, SHOWN, room - 1);
    }
    jc_text_reveal("é €", buffer, sizeof buffer);
    assert_string_equal(buffer, "é €");
}

static void test_pasted_text_becomes_what_would_be_typed(void **state)
{
    static const char *const CASES[][2] = {
        {" \tCol\u00a0 285\r\n", "Col 285"},
        {"\u201c RS\u2013T \u201d", "RS-T"},
        {"\ufeffS\u200bol", "Sol"},
        {"Barnard\u2019s Star", "Barnard's Star"},
        {"'Cône \xff", "'Cône \xff"},
        {"\"", "\""},
        {"''", ""},
        {"", ""},
    };
    char buffer[32];

    (void)state;
    for (size_t i = 0; i < JC_COUNT(CASES); i++) {
        assert_true(jc_text_unquote(CASES[i][0], buffer, sizeof buffer));
        assert_string_equal(buffer, CASES[i][1]);
    }
    assert_true(jc_text_tidy(" a  b ", buffer, 4));
    assert_false(jc_text_tidy(" a  b ", buffer, 3));
    assert_string_equal(buffer, "a");
}

static void test_distance_counts_slips(void **state)
{
    (void)state;
    assert_int_equal(jc_text_distance("Colonia", "COLONIA"), 0);
    assert_int_equal(jc_text_distance("Colonia", "Colnoia"), 1);
    assert_int_equal(jc_text_distance("Colonia", "Kolona"), 2);
    assert_int_equal(jc_text_distance("", "Sol"), 3);
}

static void test_numbers_are_read_whole_or_not_at_all(void **state)
{
    static const char *const BAD[] = {"", "1x", "1 ", "nan", "inf", "1e999"};
    uint64_t whole;
    double number;

    (void)state;
    assert_true(jc_text_to_u64("18446744073709551615", &whole) && whole == UINT64_MAX);
    assert_false(jc_text_to_u64("18446744073709551616", &whole) || jc_text_to_u64("-1", &whole));
    assert_true(jc_text_to_number("-0.03125", &number) && number == -0.03125);
    for (size_t i = 0; i < JC_COUNT(BAD); i++)
        assert_false(jc_text_to_u64(BAD[i], &whole) || jc_text_to_number(BAD[i], &number));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_well_formed_utf8_passes),
        cmocka_unit_test(test_defused_text_cannot_steer_a_terminal),
        cmocka_unit_test(test_unseen_characters_are_spelled_as_far_as_there_is_room),
        cmocka_unit_test(test_pasted_text_becomes_what_would_be_typed),
        cmocka_unit_test(test_distance_counts_slips),
        cmocka_unit_test(test_numbers_are_read_whole_or_not_at_all),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
