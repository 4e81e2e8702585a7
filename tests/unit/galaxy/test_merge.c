#include "base/random.h"
#include "galaxy/merge.h"
#include "support/check.h"

#define SOL UINT64_C(10477373803)

enum { FEED = 0, DUMP = JC_REPORT_FROM_DUMP, FIRM = 0, EARLIER = 99, SAME = 100, LATER = 101 };
enum { WEAK = JC_WEAK_POSITION | JC_WEAK_CLASS | JC_WEAK_NAME };

static struct jc_report silence(unsigned source, uint16_t day)
{
    struct jc_report report;

    assert_int_equal(jc_report_init(&report, SOL, day, source), JC_REJECT_NONE);
    return report;
}

static struct jc_report report_of(unsigned source, uint16_t day, uint16_t rank, int32_t x,
                                  uint8_t star_class, const char *name)
{
    struct jc_report report = silence(source, day);

    assert_int_equal(jc_report_set_position(&report, (struct jc_point){x, 0, 0}), JC_REJECT_NONE);
    assert_int_equal(jc_report_set_name(&report, name, strlen(name)), JC_REJECT_NONE);
    report.system.star.star_class = star_class;
    report.system.star.flags = rank;
    return report;
}

static struct jc_system old_system(uint16_t rank)
{
    return report_of(FEED, SAME, rank, 0, JC_CLASS_G, "Old").system;
}

static enum jc_merged merge(struct jc_system *system, struct jc_report report)
{
    bool known = true;

    return jc_merge(system, &known, &report);
}

static void test_rank_then_day_then_source_decide(void **state)
{
    static const struct {
        uint16_t held, said, source, day;
        bool moves, reclasses, renames;
    } RULES[] = {
        /* Firm replaces weak, however old. */
        {WEAK, FIRM, FEED, EARLIER, true, true, true},
        {WEAK, FIRM, DUMP, EARLIER, true, true, true},
        {FIRM, WEAK, FEED, LATER, false, false, false},
        /* Weak never renames. */
        {WEAK, WEAK, FEED, LATER, true, true, false},
        {WEAK, WEAK, FEED, SAME, true, true, false},
        {WEAK, WEAK, FEED, EARLIER, false, false, false},
        /* Only a dump overturns a firm fact. See test_dispute.c for the feed. */
        {FIRM, FIRM, DUMP, LATER, true, true, true},
        {FIRM, FIRM, DUMP, SAME, true, false, false},
        {FIRM, FIRM, DUMP, EARLIER, false, false, false},
    };

    (void)state;
    for (size_t i = 0; i < JC_COUNT(RULES); i++) {
        struct jc_system system = old_system(RULES[i].held);
        const bool changes = RULES[i].moves || RULES[i].reclasses || RULES[i].renames;

        assert_int_equal(merge(&system, report_of(RULES[i].source, RULES[i].day, RULES[i].said, 1,
                                                  JC_CLASS_NEUTRON, "New")),
                         changes ? JC_MERGED_CHANGED : JC_MERGED_UNCHANGED);
        assert_int_equal(system.star.at.x, RULES[i].moves);
        assert_int_equal(system.star.star_class == JC_CLASS_NEUTRON, RULES[i].reclasses);
        assert_int_equal(jc_system_has_name(&system, "New"), RULES[i].renames);
        assert_int_equal(system.star.flags, RULES[i].held & RULES[i].said);
        assert_int_equal(system.star.day, changes ? JC_MAX(SAME, RULES[i].day) : SAME);
    }
}

static void test_a_position_must_lie_in_the_boxel(void **state)
{
    struct jc_report report = silence(DUMP, SAME);
    struct jc_point at = jc_id64_box(SOL).high;

    (void)state;
    assert_int_equal(jc_report_set_position(&report, at), JC_REJECT_NONE);
    at.y++;
    assert_int_equal(jc_report_set_position(&report, at), JC_REJECT_OUTSIDE_BOXEL);
}

static void test_a_report_with_no_position_founds_nothing(void **state)
{
    struct jc_report report = silence(DUMP, SAME);
    struct jc_system system;
    bool known = false;

    (void)state;
    report.system.star.star_class = JC_CLASS_K;
    assert_int_equal(jc_merge(&system, &known, &report), JC_MERGED_NO_POSITION);
    assert_false(known);
    report = report_of(FEED, SAME, WEAK, 0, JC_CLASS_UNKNOWN, "New");
    assert_int_equal(jc_merge(&system, &known, &report), JC_MERGED_ADDED);
    assert_true(known);
    assert_int_equal(system.star.flags, JC_WEAK_POSITION | JC_WEAK_NAME);
}

static void test_an_unknown_class_replaces_nothing_and_any_fills_it(void **state)
{
    struct jc_system system = old_system(FIRM);

    (void)state;
    assert_int_equal(merge(&system, report_of(DUMP, LATER, FIRM, 0, JC_CLASS_UNKNOWN, "Old")),
                     JC_MERGED_UNCHANGED);
    system.star.star_class = JC_CLASS_UNKNOWN;
    merge(&system, report_of(FEED, EARLIER, WEAK, 0, JC_CLASS_K, "Old"));
    assert_int_equal(system.star.star_class, JC_CLASS_K);
    assert_int_equal(system.star.flags, JC_WEAK_CLASS);
}

/* What is left of a scoopable companion at 500 ls. */
static uint32_t companion_after(unsigned flags, uint16_t day, unsigned star_class, double ls)
{
    struct jc_system system = old_system(FIRM);
    struct jc_report report = silence(flags, day);

    system.star.companion_ls[JC_COMPANION_SCOOP] = 500;
    jc_companions_add(report.system.star.companion_ls, star_class, ls);
    merge(&system, report);
    assert_int_equal(system.star.companion_ls[JC_COMPANION_NEUTRON],
                     star_class == JC_CLASS_NEUTRON ? ls : 0);
    return system.star.companion_ls[JC_COMPANION_SCOOP];
}

static void test_the_nearest_companion_wins_until_a_later_list(void **state)
{
    const unsigned list = DUMP | JC_REPORT_LISTS_STARS;

    (void)state;
    assert_int_equal(companion_after(FEED, EARLIER, JC_CLASS_K, 100), 100);
    assert_int_equal(companion_after(FEED, LATER, JC_CLASS_K, 900), 500);
    assert_int_equal(companion_after(DUMP, LATER, JC_CLASS_NEUTRON, 900), 500);
    assert_int_equal(companion_after(list, LATER, JC_CLASS_K, 900), 900);
    assert_int_equal(companion_after(list, LATER, JC_CLASS_NEUTRON, 900), 0);
    assert_int_equal(companion_after(list, SAME, JC_CLASS_K, 900), 500);
    assert_int_equal(companion_after(list, EARLIER, JC_CLASS_K, 100), 100); /* A missed scan. */
    assert_int_equal(companion_after(list, EARLIER, JC_CLASS_NEUTRON, 900), 500);
}

static void test_only_a_later_dump_that_says_so_lifts_a_permit(void **state)
{
    struct jc_system system = old_system(FIRM);
    struct jc_report locks = silence(DUMP | JC_REPORT_STATES_PERMIT, EARLIER);

    (void)state;
    locks.system.star.flags = JC_PERMIT;
    merge(&system, locks);
    merge(&system, silence(DUMP, LATER));
    merge(&system, silence(DUMP | JC_REPORT_STATES_PERMIT, SAME));
    assert_int_equal(system.star.flags, JC_PERMIT);
    merge(&system, silence(DUMP | JC_REPORT_STATES_PERMIT, LATER));
    assert_int_equal(system.star.flags, 0);
}

static void test_a_removal_stays(void **state)
{
    struct jc_system system = old_system(WEAK | JC_REMOVED);

    (void)state;
    assert_int_equal(merge(&system, report_of(DUMP, LATER, FIRM, 1, JC_CLASS_K, "New")),
                     JC_MERGED_UNCHANGED);
    assert_true(system.star.flags & JC_REMOVED);
}

static void test_a_stand_in_gives_way_and_leaves_what_it_knew(void **state)
{
    struct jc_system real = report_of(FEED, SAME, FIRM, 0, JC_CLASS_UNKNOWN, "Real").system;
    struct jc_report stand_in;

    (void)state;
    assert_int_equal(
        jc_report_init_unaddressed(&stand_in, (struct jc_point){1, 0, 0}, "Other", 5, LATER, DUMP),
        JC_REJECT_NONE);
    stand_in.system.star.star_class = JC_CLASS_NEUTRON;
    jc_report_add_star(&stand_in, JC_CLASS_K, 40);
    jc_merge_stand_in(&real, &stand_in.system);

    assert_true(stand_in.system.star.flags & JC_REMOVED);
    assert_true(jc_system_has_name(&real, "Real"));
    assert_int_equal(real.star.at.x, 0);
    assert_int_equal(real.star.star_class, JC_CLASS_NEUTRON);
    assert_int_equal(real.star.companion_ls[JC_COMPANION_SCOOP], 40);
}

static struct jc_report random_report(uint64_t *seed, unsigned source)
{
    const uint64_t bits = jc_random(seed);
    struct jc_report report = report_of(source, (uint16_t)(EARLIER + jc_random_below(seed, 5)),
                                        source == DUMP ? FIRM : bits & WEAK, (bits >> 3 & 1) * 9,
                                        (bits >> 4 & 3) * 4, bits >> 6 & 1 ? "One" : "Two");

    report.program = (uint16_t)(JC_PROGRAM_DUMP + 1 + jc_random_below(seed, 3));
    report.body = source == DUMP ? 0 : (uint16_t)jc_random_below(seed, 3);
    if (source == DUMP)
        report.flags |= bits >> 8 & (JC_REPORT_LISTS_STARS | JC_REPORT_STATES_PERMIT);
    if ((report.flags & JC_REPORT_STATES_PERMIT) != 0)
        report.system.star.flags |= bits >> 16 & JC_PERMIT;
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        report.system.star.companion_ls[kind] = 100 * jc_random_below(seed, 3);
    return report;
}

static struct jc_system random_history(uint64_t *seed)
{
    struct jc_system system;
    bool known = false;

    do {
        const struct jc_report report = random_report(seed, jc_random_below(seed, 2));

        jc_merge(&system, &known, &report);
    } while (jc_random_below(seed, 3) != 0);
    return system;
}

static void test_repeating_a_report_changes_nothing(void **state)
{
    uint64_t seed = 5;

    (void)state;
    for (int i = 0; i < 50000; i++) {
        struct jc_system system = random_history(&seed);
        const struct jc_system before = system;
        const struct jc_report report = random_report(&seed, jc_random_below(&seed, 2));
        const enum jc_merged first = merge(&system, report);

        assert_int_equal(first == JC_MERGED_UNCHANGED, jc_system_equal(&system, &before));
        assert_int_equal(merge(&system, report), JC_MERGED_UNCHANGED);
    }
}

static void test_the_difference_that_a_dump_made_makes_it_again(void **state)
{
    struct jc_report difference;
    uint64_t seed = 6;

    (void)state;
    for (int i = 0; i < 50000; i++) {
        struct jc_system before = random_history(&seed), after;

        before.star.doubts = 0; /* Otherwise the log keeps the dump's own report. */
        after = before;
        merge(&after, random_report(&seed, DUMP));
        jc_merge_difference(&before, &after, &difference);
        merge(&before, difference);
        assert_true(jc_system_equal(&before, &after));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rank_then_day_then_source_decide),
        cmocka_unit_test(test_a_position_must_lie_in_the_boxel),
        cmocka_unit_test(test_a_report_with_no_position_founds_nothing),
        cmocka_unit_test(test_an_unknown_class_replaces_nothing_and_any_fills_it),
        cmocka_unit_test(test_the_nearest_companion_wins_until_a_later_list),
        cmocka_unit_test(test_only_a_later_dump_that_says_so_lifts_a_permit),
        cmocka_unit_test(test_a_removal_stays),
        cmocka_unit_test(test_a_stand_in_gives_way_and_leaves_what_it_knew),
        cmocka_unit_test(test_repeating_a_report_changes_nothing),
        cmocka_unit_test(test_the_difference_that_a_dump_made_makes_it_again),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
