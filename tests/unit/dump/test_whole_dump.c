#include "base/clock.h"
#include "dump/whole_dump.h"
#include "support/check.h"

enum { TODAY = 20000, LAST_DAY = TODAY - 120 };

static void test_a_whole_dump_is_told_by_its_size_and_dated_by_its_last_real_day(void **state)
{
    static struct jc_days_tally days;
    struct jc_dump_summary summary = {.is_spansh = true, .lacks = JC_LACKS_COMPANIONS};
    struct jc_cover cover;

    (void)state;
    for (unsigned day = LAST_DAY - 180; day <= LAST_DAY; day++)
        days.systems[day] = 120000;
    days.systems[TODAY - 1] = 30;
    days.systems[TODAY] = 5000;
    assert_false(jc_whole_dump_cover(&summary, &days, TODAY, &cover));

    days.systems[17000] = 150000000;
    assert_true(jc_whole_dump_cover(&summary, &days, TODAY, &cover));
    assert_int_equal(cover.span.from_ms, 0);
    assert_int_equal(cover.span.to_ms, (int64_t)LAST_DAY * JC_MS_PER_DAY);
    assert_false(cover.has_companions);

    summary.is_spansh = false; /* An export is only as complete as the store that it came from. */
    assert_false(jc_whole_dump_cover(&summary, &days, TODAY, &cover));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_whole_dump_is_told_by_its_size_and_dated_by_its_last_real_day),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
