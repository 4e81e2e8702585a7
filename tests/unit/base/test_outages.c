#include <stdbool.h>

#include "base/outages.h"
#include "base/random.h"
#include "support/check.h"

enum { SEED = 5, STEPS = 400, STRIDE_MS = 20, END_MS = 2 * STEPS * STRIDE_MS + 1 };

static bool in_a_gap(const struct jc_outages *outages, int64_t at_ms)
{
    for (size_t i = 0; i < outages->count; i++)
        if (at_ms >= outages->gaps[i].from_ms && at_ms < outages->gaps[i].to_ms)
            return true;
    return false;
}

/* Notes of the hearing are made only now and then, as on a disk that is often full. */
static void live(struct jc_outages *outages, unsigned steps, uint32_t note_odds, bool *missed)
{
    struct jc_hearing hearing = {0};
    uint64_t luck = SEED;
    int64_t now_ms = 1;

    for (unsigned step = 0; step < steps; step++) {
        for (uint32_t left = step > 0 ? 1 + jc_random_below(&luck, STRIDE_MS) : 0; left > 0; left--)
            missed[now_ms++] = true;
        jc_hearing_resume(&hearing, now_ms);
        now_ms += 1 + jc_random_below(&luck, STRIDE_MS);
        hearing.spans[hearing.count - 1].to_ms = now_ms;
        if (step == 0 || step == steps - 1 || jc_random_below(&luck, note_odds) == 0)
            jc_outages_hear(outages, &hearing);
    }
}

static void test_the_gaps_are_just_what_was_missed(void **state)
{
    struct jc_outages outages = {0};
    bool missed[END_MS] = {false};

    (void)state;
    live(&outages, JC_GAPS_MAX + 1, 1, missed);
    for (int64_t at_ms = 0; at_ms < END_MS; at_ms++)
        assert_int_equal(in_a_gap(&outages, at_ms), missed[at_ms]);
}

static void test_past_the_limits_gaps_widen_and_none_is_forgotten(void **state)
{
    struct jc_outages outages = {0};
    bool missed[END_MS] = {false};

    (void)state;
    live(&outages, STEPS, 2 * JC_HEARING_SPANS, missed);
    assert_int_equal(outages.count, JC_GAPS_MAX);
    for (int64_t at_ms = 0; at_ms < END_MS; at_ms++)
        assert_true(!missed[at_ms] || in_a_gap(&outages, at_ms));
}

static void test_a_dump_covers_the_gaps_that_begin_in_it_as_far_as_it_reaches(void **state)
{
    struct jc_outages outages = {100, 3, {{10, 30}, {40, 50}, {60, 80}}};
    const struct jc_span left[] = {{10, 30}, {70, 80}}, after_restart = {120, 150};

    (void)state;
    jc_outages_cover(&outages, (struct jc_span){20, 70});
    assert_int_equal(outages.count, 2);
    assert_memory_equal(outages.gaps, left, sizeof left);

    /* One that is imported while the server is down shortens the gap that is still to be noted. */
    jc_outages_cover(&outages, (struct jc_span){5, 120});
    jc_outages_hear(&outages, &(struct jc_hearing){1, {{150, 160}}});
    assert_int_equal(outages.count, 1);
    assert_memory_equal(outages.gaps, &after_restart, sizeof after_restart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_gaps_are_just_what_was_missed),
        cmocka_unit_test(test_past_the_limits_gaps_widen_and_none_is_forgotten),
        cmocka_unit_test(test_a_dump_covers_the_gaps_that_begin_in_it_as_far_as_it_reaches),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
