/* Imports while the feed writes, by both of their paths. */

#include "base/random.h"
#include "index/builder.h"
#include "store/correct.h"
#include "store/import.h"
#include "store/ingest.h"
#include "store/verify.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/galaxy.h"

enum { SYSTEMS = 300, DUMP_DAY = 20000 };

static struct jc_report report_of(uint32_t number, unsigned star_class, uint16_t day,
                                  unsigned flags)
{
    struct jc_report report = {
        .flags = flags | JC_REPORT_HAS_POSITION,
        .system = test_system(number, (struct jc_point){(int32_t)number * 999, 0, 0}, star_class)};

    report.system.star.day = day;
    return report;
}

static void feed(struct jc_store *store, struct jc_report report)
{
    enum jc_merged outcome;
    struct jc_error err;

    assert_ok(jc_store_ingest(store, &report, 1, &outcome, &err));
}

/* The import has pinned its view by the time that it first tells of progress. */
static void feed_meanwhile(void *store, const char *stage, uint64_t done, uint64_t total)
{
    struct jc_report companion = report_of(2, JC_CLASS_UNKNOWN, DUMP_DAY + 1, 0);

    (void)stage, (void)done, (void)total;
    companion.system.star.companion_ls[JC_COMPANION_SCOOP] = 77;
    feed(store, companion);
    feed(store, report_of(1, JC_CLASS_NEUTRON, DUMP_DAY + 1, 0));
    feed(store, report_of(SYSTEMS - 1, JC_CLASS_UNKNOWN, DUMP_DAY + 1, 0));
    feed(store, report_of(SYSTEMS, JC_CLASS_O, DUMP_DAY + 1, 0));
}

static struct jc_import_counts import(struct jc_store *store, uint32_t count, unsigned star_class,
                                      const struct jc_import_options *options)
{
    struct jc_import_counts counts;
    struct jc_spool *spool;
    struct jc_error err;

    assert_ok(jc_spool_open(store->dir, &spool, &err));
    for (uint32_t i = 0; i < count; i++) {
        const struct jc_report report = report_of(i, star_class, DUMP_DAY, JC_REPORT_FROM_DUMP);

        assert_ok(jc_spool_add(spool, &report, &err));
    }
    assert_ok(jc_store_import(store, spool, options, &counts, &err));
    jc_spool_close(spool);
    return counts;
}

static struct jc_star star_of(struct jc_store *store, uint32_t number)
{
    struct jc_system system;
    struct jc_view *view;
    struct jc_error err;
    bool found;

    assert_ok(jc_store_view(store, &view, &err));
    assert_ok(
        jc_view_get(view, report_of(number, 0, 0, 0).system.star.id64, &system, &found, &err));
    jc_view_unpin(view);
    assert_true(found);
    return system.star;
}

/* Returns whether the import kept the history. */
static bool import_under_feed(const char *dir, uint64_t logged_max)
{
    struct jc_verified before, after;
    struct jc_store *store;
    struct jc_error err;

    assert_ok(jc_store_open(dir, JC_STORE_CREATE, &store, &err));
    import(store, SYSTEMS / 3, JC_CLASS_UNKNOWN,
           &(struct jc_import_options){.logged_max = logged_max});
    feed(store, report_of(0, JC_CLASS_B, DUMP_DAY + 1, 0));
    assert_ok(jc_store_verify(store, NULL, &before, &err));

    const struct jc_progress progress = {feed_meanwhile, store};
    const struct jc_import_counts counts =
        import(store, SYSTEMS, JC_CLASS_K,
               &(struct jc_import_options){.logged_max = logged_max, .progress = &progress});
    assert_int_equal(counts.added, SYSTEMS - SYSTEMS / 3);
    assert_int_equal(counts.changed, SYSTEMS / 3);

    assert_int_equal(star_of(store, 0).star_class, JC_CLASS_B);
    assert_int_equal(star_of(store, 0).doubts, 0);
    assert_int_equal(star_of(store, 1).doubts & JC_ALL_DISPUTES,
                     jc_doubt_bit(JC_DISPUTED, JC_FACT_CLASS));
    assert_int_equal(star_of(store, 2).star_class, JC_CLASS_K);
    assert_int_equal(star_of(store, 2).companion_ls[JC_COMPANION_SCOOP], 77);
    assert_int_equal(star_of(store, SYSTEMS - 1).star_class, JC_CLASS_K);
    assert_int_equal(star_of(store, SYSTEMS).star_class, JC_CLASS_O);
    assert_ok(jc_store_verify(store, NULL, &after, &err));
    assert_int_equal(after.systems, SYSTEMS + 1);
    jc_store_close(store);
    return after.cursor.history == before.cursor.history;
}

static void test_a_modest_import_merges_with_the_feed_and_keeps_the_history(void **state)
{
    assert_true(import_under_feed(*state, SYSTEMS));
}

static void test_a_large_import_merges_with_the_feed_and_begins_a_history(void **state)
{
    assert_false(import_under_feed(*state, 10));
}

enum { SPREAD_SYSTEMS = 90000, SPREAD_UNITS = 6000 * JC_UNITS_PER_LY };

static struct jc_system spread_system(uint32_t number, unsigned star_class)
{
    uint64_t seed = jc_mix(number);
    int32_t at[3];

    for (size_t axis = 0; axis < JC_COUNT(at); axis++)
        at[axis] = (int32_t)jc_random_below(&seed, SPREAD_UNITS) - SPREAD_UNITS / 2;
    return test_system(number, (struct jc_point){at[0], at[1], at[2]}, star_class);
}

static void import_systems(struct jc_store *store, const struct jc_system *systems, size_t count)
{
    struct jc_import_counts counts;
    struct jc_spool *spool;
    struct jc_error err;

    assert_ok(jc_spool_open(store->dir, &spool, &err));
    for (size_t i = 0; i < count; i++) {
        const struct jc_report report = {.flags = JC_REPORT_FROM_DUMP | JC_REPORT_HAS_POSITION,
                                         .system = systems[i]};

        assert_ok(jc_spool_add(spool, &report, &err));
    }
    assert_ok(jc_store_import(store, spool, &(struct jc_import_options){0}, &counts, &err));
    jc_spool_close(spool);
}

static void test_an_import_written_district_by_district_equals_one_sorted_whole(void **state)
{
    static struct jc_system systems[SPREAD_SYSTEMS];
    struct jc_generation *whole;
    struct jc_verified verified;
    struct jc_builder *builder;
    struct jc_store *store;
    struct jc_error err;

    assert_ok(jc_builder_open(jc_generation_empty(), *state, &builder, &err));
    for (uint32_t i = 0; i < SPREAD_SYSTEMS; i++) {
        systems[i] = spread_system(i, JC_CLASS_UNKNOWN);
        assert_ok(jc_builder_change(builder, NULL, &systems[i], &err));
    }
    assert_ok(jc_builder_finish(builder, NULL, &whole, &err));
    assert_ok(jc_store_open(*state, JC_STORE_CREATE, &store, &err));
    import_systems(store, systems, SPREAD_SYSTEMS);
    assert_true(jc_digest_equal(&store->head.root, &whole->digest));

    for (uint32_t i = 0; i < SPREAD_SYSTEMS; i++)
        systems[i].star.star_class = JC_CLASS_NEUTRON;
    import_systems(store, systems, SPREAD_SYSTEMS);
    assert_ok(jc_store_verify(store, NULL, &verified, &err));
    assert_int_equal(jc_view_total(store->view).counts[JC_TALLY_NEUTRONS], SPREAD_SYSTEMS);
    jc_store_close(store);
    jc_generation_unpin(whole);
    jc_builder_close(builder);
}

static void test_two_systems_may_displace_one_stand_in(void **state)
{
    const struct jc_point at = {100, 200, 300};
    const struct jc_system real[] = {test_system(1, at, JC_CLASS_K),
                                     test_system(2, at, JC_CLASS_K)};
    struct jc_report stand_in;
    struct jc_verified verified;
    struct jc_store *store;
    struct jc_error err;

    assert_int_equal(jc_report_init_unaddressed(&stand_in, at, "Lone", 4, 0, 0), JC_REJECT_NONE);
    assert_ok(jc_store_open(*state, JC_STORE_CREATE, &store, &err));
    import_systems(store, &stand_in.system, 1);
    import_systems(store, real, JC_COUNT(real));
    assert_ok(jc_store_verify(store, NULL, &verified, &err));
    assert_int_equal(verified.systems, JC_COUNT(real));
    jc_store_close(store);
}

static void test_a_row_with_no_address_does_not_bring_a_forgotten_system_back(void **state)
{
    const struct jc_point at = {100, 200, 300};
    struct jc_system real[] = {test_system(1, at, JC_CLASS_UNKNOWN),
                               test_system(2, at, JC_CLASS_UNKNOWN)};
    struct jc_report row;
    struct jc_store *store;
    struct jc_error err;

    assert_int_equal(jc_report_init_unaddressed(&row, at, "Lone", 4, 0, 0), JC_REJECT_NONE);
    row.system.star.star_class = JC_CLASS_NEUTRON;
    assert_ok(jc_store_open(*state, JC_STORE_CREATE, &store, &err));
    import_systems(store, real, JC_COUNT(real));

    /* While one of the two is left, the row is about that one. */
    for (size_t i = 0; i < JC_COUNT(real); i++) {
        real[i].star.flags = JC_REMOVED;
        assert_ok(jc_store_correct(store, &real[i], 1, &(size_t){0}, &err));
        import_systems(store, &row.system, 1);
        assert_int_equal(jc_view_total(store->view).counts[JC_TALLY_SYSTEMS], 1 - i);
        assert_int_equal(jc_view_total(store->view).counts[JC_TALLY_NEUTRONS], 1 - i);
    }
    jc_store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_modest_import_merges_with_the_feed_and_keeps_the_history),
        test_in_folder(test_a_large_import_merges_with_the_feed_and_begins_a_history),
        test_in_folder(test_an_import_written_district_by_district_equals_one_sorted_whole),
        test_in_folder(test_two_systems_may_displace_one_stand_in),
        test_in_folder(test_a_row_with_no_address_does_not_bring_a_forgotten_system_back),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
