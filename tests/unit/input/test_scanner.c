/* The scanner against jansson, on generated documents and on damaged copies of them. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "base/random.h"
#include "input/scanner.h"
#include "support/check.h"
#include "support/heard.h"

struct writer {
    uint64_t seed;
    char text[1 << 16], *end;
};

#define PICK(writer, choices) (choices)[jc_random_below(&(writer)->seed, JC_COUNT(choices))]

static uint32_t roll(struct writer *writer, uint32_t sides)
{
    return jc_random_below(&writer->seed, sides);
}

static void put(struct writer *writer, const char *text)
{
    writer->end = stpcpy(writer->end, text);
}

static void put_mark(struct writer *writer, const char *mark)
{
    static const char *const BLANKS[] = {"", "", "", "", "", " ", "\r\n", "\n\t"};

    put(writer, PICK(writer, BLANKS));
    put(writer, mark);
    put(writer, PICK(writer, BLANKS));
}

static void put_digits(struct writer *writer, uint32_t count)
{
    while (count-- > 0)
        *writer->end++ = (char)('0' + roll(writer, 10));
}

static void put_number(struct writer *writer)
{
    static const char *const FIRSTS[] = {"1", "7", "-1", "-9"}, *const POWERS[] = {"e", "E+", "e-"};

    if (roll(writer, 4) == 0) {
        put(writer, roll(writer, 2) ? "0" : "-0");
    } else {
        put(writer, PICK(writer, FIRSTS));
        put_digits(writer, roll(writer, roll(writer, 2) ? 8 : 18));
    }
    if (roll(writer, 2) == 0) {
        put(writer, ".");
        put_digits(writer, 1 + roll(writer, roll(writer, 2) ? 8 : 20));
    }
    if (roll(writer, 8) == 0) {
        put(writer, PICK(writer, POWERS));
        put_digits(writer, 1 + roll(writer, 2));
    }
}

static void put_string(struct writer *writer)
{
    static const char *const PIECES[] = {"a",    "name",   "{[,:]}",       "\\\"",
                                         "\\\\", "\\/\\n", "\\u00e9",      "\\ud83d\\ude80",
                                         "é",    " ",      "thirteen long"};

    put(writer, "\"");
    for (uint32_t count = roll(writer, 6); count > 0; count--)
        put(writer, PICK(writer, PIECES));
    put(writer, "\"");
}

static void put_value(struct writer *writer, unsigned depth);

static void put_nest(struct writer *writer, bool is_object, unsigned depth)
{
    put(writer, is_object ? "{" : "[");
    for (uint32_t i = 0, count = roll(writer, 5); i < count; i++) {
        put_mark(writer, i > 0 ? "," : "");
        if (is_object) {
            put_string(writer);
            put_mark(writer, ":");
        }
        put_value(writer, depth + 1);
    }
    put_mark(writer, "");
    put(writer, is_object ? "}" : "]");
}

static void put_value(struct writer *writer, unsigned depth)
{
    static const char *const WORDS[] = {"true", "false", "null"};
    const uint32_t kind = roll(writer, depth < 4 ? 7 : 4);

    if (kind == 0)
        put(writer, PICK(writer, WORDS));
    else if (kind == 1)
        put_string(writer);
    else if (kind < 4)
        put_number(writer);
    else
        put_nest(writer, kind > 4, depth);
}

static size_t write_document(struct writer *writer)
{
    writer->end = writer->text;
    put_nest(writer, roll(writer, 2), 0);
    memset(writer->end, 0, JC_SCAN_PADDING);
    return (size_t)(writer->end - writer->text);
}

static json_t *build_string(struct jc_token token)
{
    struct jc_string string = {0};

    assert_true(jc_token_string(token, &string));
    return json_stringn(string.text, string.length);
}

/* Builds jansson's tree through every one of the scanner's ways in. */
static json_t *build(struct jc_scanner *scanner)
{
    const char first = *scanner->at;

    if (first == '[') {
        json_t *array = json_array();

        for (bool more = jc_scan_enter(scanner, '['); more; more = jc_scan_more(scanner, ']'))
            json_array_append_new(array, build(scanner));
        return array;
    }
    if (first == '{') {
        json_t *object = json_object();

        for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_more(scanner, '}')) {
            json_t *key = jc_scan_key_is(scanner, "name") ? json_string("name")
                                                          : build_string(jc_scan_key(scanner));

            json_object_set_new(object, json_string_value(key), build(scanner));
            json_decref(key);
        }
        return object;
    }
    if (first != '"' && first <= '9')
        return json_real(jc_scan_number(scanner));

    const struct jc_token token = jc_scan_value(scanner);
    return first == '"'                  ? build_string(token)
           : token.kind == JC_TOKEN_NULL ? json_null()
                                         : json_boolean(token.kind == JC_TOKEN_TRUE);
}

static void test_values_are_the_ones_that_jansson_reads(void **state)
{
    static struct writer writer = {.seed = 7};
    struct jc_scanner scanner;

    (void)state;
    for (int i = 0; i < 3000; i++) {
        const size_t length = write_document(&writer);
        json_t *expected = json_loadb(writer.text, length, JSON_DECODE_INT_AS_REAL, NULL);
        uint64_t newlines = 0;

        jc_scanner_init(&scanner, writer.text);
        json_t *built = build(&scanner);
        if (!json_equal(built, expected))
            fail_msg("they differ on %s", writer.text);
        for (size_t at = 0; at < length; at++)
            newlines += writer.text[at] == '\n';
        assert_ptr_equal(scanner.at, writer.end);
        assert_int_equal(scanner.newlines, newlines);
        json_decref(expected);
        json_decref(built);
    }
}

/* The scanner leaves Unicode, and the size of numbers, to whoever wants the value. */
static bool is_about_grammar(const json_error_t *fault)
{
    return json_error_code(fault) != json_error_invalid_utf8 &&
           json_error_code(fault) != json_error_numeric_overflow &&
           strstr(fault->text, "invalid Unicode") == NULL;
}

static void test_a_damaged_document_is_refused_when_jansson_refuses_it(void **state)
{
    static const char NOISE[] = "{}[]\",:\\ \n\t\x01-+.0123eEtux/";
    static struct writer writer = {.seed = 8};
    struct jc_scanner scanner;
    json_error_t fault;
    unsigned refused = 0;

    (void)state;
    for (int i = 0; i < 20000; i++) {
        const size_t length = write_document(&writer);

        writer.text[1 + roll(&writer, (uint32_t)length - 1)] =
            NOISE[roll(&writer, sizeof NOISE - 1)];
        json_t *parsed = json_loadb(writer.text, length,
                                    JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &fault);
        jc_scanner_init(&scanner, writer.text);
        jc_scan_value(&scanner);
        if ((parsed != NULL || is_about_grammar(&fault)) &&
            (parsed == NULL) != (scanner.fault != NULL))
            fail_msg("they differ on %s", writer.text);
        refused += parsed == NULL;
        json_decref(parsed);
    }
    assert_in_range(refused, 5000, 19000);
}

static void test_a_document_that_is_cut_faults_at_its_end(void **state)
{
    static struct writer writer = {.seed = 9};
    struct jc_scanner scanner;

    (void)state;
    for (int i = 0; i < 200; i++) {
        for (size_t length = write_document(&writer); length-- > 0;) {
            writer.text[length] = '\0';
            jc_scanner_init(&scanner, writer.text);
            assert_int_equal(jc_scan_value(&scanner).kind, JC_TOKEN_ABSENT);
            assert_ptr_equal(scanner.fault, writer.text + length);
        }
    }
}

static void test_nesting_has_a_limit(void **state)
{
    struct jc_scanner scanner;

    (void)state;
    for (size_t depth = JC_SCAN_DEPTH_MAX; depth <= JC_SCAN_DEPTH_MAX + 1; depth++) {
        char text[2 * (JC_SCAN_DEPTH_MAX + 1) + JC_SCAN_PADDING] = {0};

        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        jc_scanner_init(&scanner, text);
        jc_scan_value(&scanner);
        assert_int_equal(scanner.too_deep, depth > JC_SCAN_DEPTH_MAX);
        assert_int_equal(scanner.fault != NULL, depth > JC_SCAN_DEPTH_MAX);
    }
}

static struct jc_token token_of(const char *text)
{
    struct jc_scanner scanner;

    jc_scanner_init(&scanner, test_json("%s", text));
    return jc_scan_value(&scanner);
}

static void test_an_id_never_passes_through_a_double(void **state)
{
    static const char *const NOT_IDS[] = {"-1", "1.0",   "1e3",
                                          "''", "'12x'", "18446744073709551617"};
    uint64_t id = 0;

    (void)state;
    assert_true(jc_token_u64(token_of("11510035075207169"), &id));
    assert_int_equal(id, UINT64_C(11510035075207169));
    assert_true(jc_token_u64(token_of("'9223372036854775809'"), &id));
    assert_int_equal(id, UINT64_C(9223372036854775809));
    for (size_t i = 0; i < JC_COUNT(NOT_IDS); i++)
        assert_false(jc_token_u64(token_of(NOT_IDS[i]), &id));
}

static void test_what_the_game_prints_for_nan_is_no_number_and_no_fault(void **state)
{
    (void)state;
    assert_int_equal(token_of("-nan(ind)").kind, JC_TOKEN_NOT_FINITE);
    assert_int_equal(token_of("[inf,NaN,-Infinity]").kind, JC_TOKEN_NESTED);
    assert_true(isnan(jc_token_number(token_of("inf"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values_are_the_ones_that_jansson_reads),
        cmocka_unit_test(test_a_damaged_document_is_refused_when_jansson_refuses_it),
        cmocka_unit_test(test_a_document_that_is_cut_faults_at_its_end),
        cmocka_unit_test(test_nesting_has_a_limit),
        cmocka_unit_test(test_an_id_never_passes_through_a_double),
        cmocka_unit_test(test_what_the_game_prints_for_nan_is_no_number_and_no_fault),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
