#include <string.h>

#include "base/clock.h"
#include "base/stamp.h"
#include "support/check.h"

enum { NO_DAY = -1, SEPTEMBER_13 = 18883 };

static int day_of(const char *text)
{
    uint16_t day;

    return jc_stamp_day(text, strlen(text), UINT16_MAX, &day) ? day : NO_DAY;
}

static void test_every_day_is_the_c_librarys(void **state)
{
    char text[32];
    struct tm parts;

    (void)state;
    for (time_t day = 0; day <= UINT16_MAX; day++) {
        const time_t seconds = day * JC_SECONDS_PER_DAY + day;

        strftime(text, sizeof text, "%FT%TZ", gmtime_r(&seconds, &parts));
        assert_int_equal(day_of(text), day);
    }
}

static void test_each_writers_form_is_read_in_utc(void **state)
{
    (void)state;
    assert_int_equal(day_of("2021-09-13"), SEPTEMBER_13);
    assert_int_equal(day_of("2021-09-13 17:09:48+00"), SEPTEMBER_13);
    assert_int_equal(day_of("2021-09-13 15:29:33"), SEPTEMBER_13);
    assert_int_equal(day_of("2021-09-13T23:59:60.123456Z"), SEPTEMBER_13);
    assert_int_equal(day_of("2021-09-13T01:00:00+02:00"), SEPTEMBER_13 - 1);
    assert_int_equal(day_of("2021-09-13T22:45:00.5-0130"), SEPTEMBER_13 + 1);
    assert_int_equal(day_of("0001-01-01T00:00:00Z"), 0);
    assert_int_equal(day_of("3307-01-01T00:00:00Z"), UINT16_MAX);
}

static void test_what_is_no_stamp_is_refused(void **state)
{
    static const char *const TEXTS[] = {
        "",           "yesterday",   "13/09/2021",           "2021-02-29",
        "2021-00-10", "2021-13-01",  "2021-09-13T24:00:00Z", "2021-09-13T10:50",
        "2021-9-13",  "2021-09-13Z", "2021-09-13T10:50:16+", "2021-09-13T10:50:16 UTC",
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(TEXTS); i++)
        assert_int_equal(day_of(TEXTS[i]), NO_DAY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_day_is_the_c_librarys),
        cmocka_unit_test(test_each_writers_form_is_read_in_utc),
        cmocka_unit_test(test_what_is_no_stamp_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
