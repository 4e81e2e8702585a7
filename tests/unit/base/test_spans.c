#include <stdbool.h>

#include "base/coverage.h"
#include "base/random.h"
#include "support/check.h"

enum { SEED = 5, ROUNDS = 200, END_MS = 4000 };

static bool holds(const struct jc_spans *spans, int64_t at_ms)
{
    for (size_t i = 0; i < spans->count; i++)
        if (at_ms >= spans->items[i].from_ms && at_ms < spans->items[i].to_ms)
            return true;
    return false;
}

/* The set begins at 0, so that every time is either covered or in a gap. */
static struct jc_coverage cover_at_random(uint64_t *luck, unsigned count, bool covered[END_MS])
{
    struct jc_coverage coverage = {0};

    jc_coverage_doubt(&coverage);
    for (unsigned i = 0; i < count; i++) {
        const int64_t from_ms = jc_random_below(luck, END_MS - 20);
        const struct jc_span span = {from_ms, from_ms + jc_random_below(luck, 20)};

        jc_spans_add(&coverage.systems, span, 0);
        assert_true(jc_coverage_is_sound(&coverage));
        for (int64_t at_ms = span.from_ms; at_ms < span.to_ms; at_ms++)
            covered[at_ms] = true;
    }
    return coverage;
}

static void check_against_an_array(unsigned count, bool is_exact)
{
    uint64_t luck = SEED;

    for (unsigned round = 0; round < ROUNDS; round++) {
        bool covered[END_MS] = {false};
        const struct jc_coverage coverage = cover_at_random(&luck, count, covered);
        const struct jc_spans gaps = jc_spans_gaps(&coverage.systems, END_MS);

        assert_true(is_exact || coverage.systems.count > JC_SPANS_MAX - 8);
        for (int64_t at_ms = 0; at_ms < END_MS; at_ms++) {
            assert_int_not_equal(holds(&gaps, at_ms), holds(&coverage.systems, at_ms));
            assert_true(covered[at_ms] ? !is_exact || !holds(&gaps, at_ms) : holds(&gaps, at_ms));
        }
    }
}

static void test_the_gaps_are_just_what_was_missed(void **state)
{
    (void)state;
    check_against_an_array(JC_SPANS_MAX - 1, true);
}

static void test_past_the_limit_gaps_widen_and_none_is_forgotten(void **state)
{
    (void)state;
    check_against_an_array(3 * JC_SPANS_MAX, false);
}

static void test_only_dumps_that_follow_on_make_a_store_complete(void **state)
{
    struct jc_coverage coverage = {0};

    (void)state;
    jc_coverage_add(&coverage, (struct jc_cover){{10, 50}, false});
    assert_int_equal(coverage.dumped_ms, 0);
    assert_int_equal(jc_spans_unbroken_ms(&coverage.systems), 0);

    jc_coverage_add(&coverage, (struct jc_cover){{0, 20}, false});
    jc_coverage_add(&coverage, (struct jc_cover){{60, 70}, false});
    assert_int_equal(coverage.dumped_ms, 20);
    assert_int_equal(jc_spans_unbroken_ms(&coverage.systems), 50);
}

static void test_companions_are_owed_only_for_more_than_a_brief_gap(void **state)
{
    const int64_t back_ms = 2000 + JC_BRIEF_GAP_MS, again_ms = back_ms + 1001 + JC_BRIEF_GAP_MS;
    const struct jc_spans heard = {3,
                                   {{1000, 2000}, {back_ms, back_ms + 1000}, {again_ms, again_ms}}};
    struct jc_coverage coverage = {0};

    (void)state;
    jc_coverage_hear(&coverage, &heard);
    assert_int_equal(jc_spans_gaps(&coverage.systems, again_ms).count, 2);
    jc_coverage_add(&coverage, (struct jc_cover){{1, again_ms}, false});
    assert_int_equal(jc_spans_gaps(&coverage.systems, again_ms).count, 0);

    const struct jc_spans owed = jc_spans_gaps(&coverage.companions, again_ms);
    assert_int_equal(owed.count, 1);
    assert_int_equal(owed.items[0].from_ms, back_ms + 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_gaps_are_just_what_was_missed),
        cmocka_unit_test(test_past_the_limit_gaps_widen_and_none_is_forgotten),
        cmocka_unit_test(test_only_dumps_that_follow_on_make_a_store_complete),
        cmocka_unit_test(test_companions_are_owed_only_for_more_than_a_brief_gap),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
