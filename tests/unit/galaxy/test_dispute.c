/* What several programs say of one system, in turn. */
#include <stdio.h>

#include "galaxy/correction.h"
#include "galaxy/merge.h"
#include "galaxy/senders.h"
#include "support/check.h"

#define SOL UINT64_C(10477373803)

enum { DUMP = JC_PROGRAM_DUMP, ONE, TWO, THREE };
enum { SEEDED = 100, TODAY = 110, FAR = 10 * JC_UNITS_PER_LY, BODY_B = 7, BODY_C = 8 };

static struct jc_system sol;
static bool known;

static struct jc_report visit(uint16_t program, uint16_t day, int32_t x, const char *name)
{
    struct jc_report report;

    assert_int_equal(jc_report_init(&report, SOL, day, program == DUMP ? JC_REPORT_FROM_DUMP : 0),
                     0);
    assert_int_equal(jc_report_set_position(&report, (struct jc_point){x, 0, 0}), 0);
    assert_int_equal(jc_report_set_name(&report, name, strlen(name)), 0);
    report.program = program;
    return report;
}

static enum jc_merged jump(uint16_t program, int32_t x, const char *name)
{
    const struct jc_report report = visit(program, TODAY, x, name);

    return jc_merge(&sol, &known, &report);
}

static enum jc_merged scan_on(uint16_t day, uint16_t program, uint16_t body, uint8_t star_class,
                              double ls)
{
    struct jc_report report = visit(program, day, 0, "Sol");

    report.body = body;
    jc_report_add_star(&report, star_class, ls);
    return jc_merge(&sol, &known, &report);
}

static enum jc_merged scan(uint16_t program, uint8_t star_class)
{
    return scan_on(TODAY, program, 1, star_class, 0);
}

static void seed(uint8_t star_class)
{
    known = false;
    scan_on(SEEDED, DUMP, 0, star_class, 0);
}

static const char *first_of(enum jc_fact_list list)
{
    const char *name = jc_facts_listed(&sol.star, list).items[0];

    return name != NULL ? name : "";
}

static void test_one_program_never_overturns_a_class_however_often_it_tries(void **state)
{
    (void)state;
    seed(JC_CLASS_L);
    assert_int_equal(scan(ONE, JC_CLASS_NEUTRON), JC_MERGED_DISPUTED);
    for (int day = TODAY; day < TODAY + 9; day++)
        assert_int_equal(scan_on((uint16_t)day, ONE, 1, JC_CLASS_NEUTRON, 0), JC_MERGED_UNCHANGED);
    assert_int_equal(sol.star.star_class, JC_CLASS_L);
    assert_string_equal(first_of(JC_LIST_DISPUTED), "class");
}

static void test_a_route_counts_only_on_what_both_readings_allow(void **state)
{
    static const uint8_t CLASSES[] = {JC_CLASS_K, JC_CLASS_NEUTRON, JC_CLASS_FIRST_DWARF,
                                      JC_CLASS_L};

    (void)state;
    for (size_t first = 0; first < JC_COUNT(CLASSES); first++) {
        for (size_t second = 0; second < JC_COUNT(CLASSES); second++) {
            seed(CLASSES[first]);
            scan(ONE, CLASSES[second]);
            assert_int_equal(sol.star.star_class, CLASSES[first]);
            assert_int_equal(jc_companion_kind(jc_star_undisputed(&sol.star).star_class),
                             first == second ? jc_companion_kind(CLASSES[first]) : JC_COMPANIONS);
        }
    }
}

static void test_a_second_program_settles_it_either_way(void **state)
{
    (void)state;
    for (int agrees = 0; agrees < 2; agrees++) {
        seed(JC_CLASS_L);
        scan(ONE, JC_CLASS_NEUTRON);
        assert_int_equal(scan(TWO, agrees ? JC_CLASS_NEUTRON : JC_CLASS_L), JC_MERGED_CHANGED);
        assert_int_equal(sol.star.star_class, agrees ? JC_CLASS_NEUTRON : JC_CLASS_L);
        assert_int_equal(sol.star.doubts, 0);
    }
}

static void test_a_third_reading_settles_nothing(void **state)
{
    (void)state;
    seed(JC_CLASS_L);
    scan(ONE, JC_CLASS_NEUTRON);
    assert_int_equal(scan(TWO, JC_CLASS_K), JC_MERGED_DISPUTED);
    assert_int_equal(sol.star.star_class, JC_CLASS_L);
}

static void test_the_first_witness_cannot_settle_its_own_case(void **state)
{
    (void)state;
    known = false;
    assert_int_equal(scan(ONE, JC_CLASS_NEUTRON), JC_MERGED_ADDED);
    assert_true(jc_star_is_unconfirmed(&sol.star, JC_FACT_CLASS));
    scan(TWO, JC_CLASS_L);
    scan(ONE, JC_CLASS_NEUTRON);
    scan(ONE, JC_CLASS_K);
    assert_string_equal(first_of(JC_LIST_DISPUTED), "class");
    scan(THREE, JC_CLASS_L);
    assert_int_equal(sol.star.star_class, JC_CLASS_L);
    assert_false(jc_star_is_unconfirmed(&sol.star, JC_FACT_CLASS));
}

static void test_a_newer_dump_settles_it_and_the_same_one_does_not(void **state)
{
    (void)state;
    for (int agrees = 0; agrees < 2; agrees++) {
        const uint8_t said = agrees ? JC_CLASS_NEUTRON : JC_CLASS_L;

        seed(JC_CLASS_L);
        scan(ONE, JC_CLASS_NEUTRON);
        assert_int_equal(scan_on(SEEDED, DUMP, 0, JC_CLASS_L, 0), JC_MERGED_UNCHANGED);
        assert_int_equal(scan_on(TODAY, DUMP, 0, said, 0), JC_MERGED_CHANGED);
        assert_int_equal(sol.star.star_class, said);
        assert_int_equal(sol.star.doubts, 0);
    }
}

static void test_an_operator_settles_it(void **state)
{
    const struct jc_system pin = {.star = {.star_class = JC_CLASS_K, .flags = JC_PINNED_CLASS}};

    (void)state;
    seed(JC_CLASS_K);
    scan(ONE, JC_CLASS_L);
    jc_correct(&sol, &pin);
    assert_int_equal(scan(TWO, JC_CLASS_L), JC_MERGED_UNCHANGED);
    assert_int_equal(sol.star.doubts, 0);
}

static void test_a_refinement_that_changes_no_route_applies_at_once(void **state)
{
    const uint8_t dc = jc_class_parse("DC", 2);

    (void)state;
    seed(jc_class_parse("D", 1));
    assert_int_equal(scan(ONE, dc), JC_MERGED_CHANGED);
    assert_int_equal(sol.star.star_class, dc);
    assert_int_equal(sol.star.doubts, 0);
}

static void test_a_place_and_a_name_are_disputed_and_healed_alike(void **state)
{
    (void)state;
    known = false;
    jump(ONE, FAR, "Wrong");
    assert_int_equal(jump(TWO, 0, "Sol"), JC_MERGED_DISPUTED);
    assert_string_equal(first_of(JC_LIST_DISPUTED), "position");
    assert_true(sol.star.at.x == FAR && jc_system_has_name(&sol, "Wrong"));
    jump(THREE, 0, "Sol");
    assert_true(sol.star.at.x == 0 && jc_system_has_name(&sol, "Sol"));
    assert_string_equal(first_of(JC_LIST_DISPUTED), "");
    assert_int_equal(jc_star_name_rank(&sol.star), 1);
    jump(DUMP, 0, "Sol");
    assert_int_equal(sol.star.doubts, 0);
}

static void test_an_honest_scan_of_the_same_body_undoes_a_false_companion(void **state)
{
    const uint32_t *const ls = sol.star.companion_ls;

    (void)state;
    seed(JC_CLASS_L);
    scan_on(SEEDED, DUMP, 0, JC_CLASS_K, 9000);
    scan_on(TODAY, ONE, BODY_B, JC_CLASS_K, 40);
    assert_int_equal(ls[JC_COMPANION_SCOOP], 40);
    assert_int_equal(scan_on(TODAY, TWO, BODY_C, JC_CLASS_L, 40), JC_MERGED_UNCHANGED);
    assert_int_equal(scan_on(TODAY, TWO, BODY_B, JC_CLASS_L, 40), JC_MERGED_DISPUTED);
    assert_int_equal(jc_star_undisputed(&sol.star).companion_ls[JC_COMPANION_SCOOP], 0);
    scan_on(TODAY, THREE, BODY_B, JC_CLASS_L, 40);
    assert_int_equal(ls[JC_COMPANION_SCOOP], 9000);
    assert_int_equal(sol.star.doubts, 0);
}

static void test_versions_and_platforms_are_one_program(void **state)
{
    const struct jc_source windows = jc_source_of_feed("Tool [Windows]", "1.0"),
                           deck = jc_source_of_feed("Tool [Linux]", "1.1"),
                           other = jc_source_of_feed("Tool 2", "1.0");

    (void)state;
    assert_int_equal(jc_source_program(&windows), jc_source_program(&deck));
    assert_int_not_equal(jc_source_program(&windows), jc_source_program(&other));
    assert_true(jc_source_matches(&deck, "tool") && jc_source_matches(&deck, "Tool/1.1"));
    assert_false(jc_source_matches(&deck, "Tool/1") || jc_source_matches(&deck, "Tool [Windows]"));
    assert_false(jc_source_matches(&other, "Tool") || jc_source_matches(&other, ""));
}

static void test_made_up_senders_push_out_only_each_other(void **state)
{
    static struct jc_senders senders;
    const struct jc_source steady = jc_source_of_feed("Steady", "1");
    uint64_t total;

    (void)state;
    for (unsigned i = 0; i < 10000; i++) {
        struct jc_source source = jc_source_of_feed("Fake", NULL);

        sprintf(source.version, "%u", i);
        jc_senders_count(&senders, i % 50 == 0 ? &steady : &source,
                         (struct jc_sender_counts){.messages = 1});
    }
    jc_senders_sort(&senders);
    assert_string_equal(senders.items[0].source.sender, "Steady");
    assert_int_equal(senders.items[0].counts.messages, 200);
    total = senders.others.messages;
    for (size_t i = 0; i < senders.count; i++)
        total += senders.items[i].counts.messages;
    assert_int_equal(total, 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_program_never_overturns_a_class_however_often_it_tries),
        cmocka_unit_test(test_a_route_counts_only_on_what_both_readings_allow),
        cmocka_unit_test(test_a_second_program_settles_it_either_way),
        cmocka_unit_test(test_a_third_reading_settles_nothing),
        cmocka_unit_test(test_the_first_witness_cannot_settle_its_own_case),
        cmocka_unit_test(test_a_newer_dump_settles_it_and_the_same_one_does_not),
        cmocka_unit_test(test_an_operator_settles_it),
        cmocka_unit_test(test_a_refinement_that_changes_no_route_applies_at_once),
        cmocka_unit_test(test_a_place_and_a_name_are_disputed_and_healed_alike),
        cmocka_unit_test(test_an_honest_scan_of_the_same_body_undoes_a_false_companion),
        cmocka_unit_test(test_versions_and_platforms_are_one_program),
        cmocka_unit_test(test_made_up_senders_push_out_only_each_other),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
