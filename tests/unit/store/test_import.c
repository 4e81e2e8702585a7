/* Imports while the feed writes, by both of their paths. */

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
        flags | JC_REPORT_HAS_POSITION,
        test_system(number, (struct jc_point){(int32_t)number * 999, 0, 0}, star_class)};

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
    import(store, SYSTEMS / 3, JC_CLASS_UNKNOWN, &(struct jc_import_options){logged_max, NULL});
    feed(store, report_of(0, JC_CLASS_B, DUMP_DAY + 1, 0));
    assert_ok(jc_store_verify(store, NULL, &before, &err));

    const struct jc_progress progress = {feed_meanwhile, store};
    const struct jc_import_counts counts =
        import(store, SYSTEMS, JC_CLASS_K, &(struct jc_import_options){logged_max, &progress});
    assert_int_equal(counts.added, SYSTEMS - SYSTEMS / 3);
    assert_int_equal(counts.changed, SYSTEMS / 3 - 1);
    assert_int_equal(counts.unchanged, 1);

    assert_int_equal(star_of(store, 0).star_class, JC_CLASS_B);
    assert_int_equal(star_of(store, 1).star_class, JC_CLASS_NEUTRON);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_modest_import_merges_with_the_feed_and_keeps_the_history),
        test_in_folder(test_a_large_import_merges_with_the_feed_and_begins_a_history),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
