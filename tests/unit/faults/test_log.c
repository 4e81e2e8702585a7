/* LMDB's traps: a map that fills, readers that linger or die, and its small defaults. */
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/compact.h"
#include "store/compactor.h"
#include "store/ingest.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "support/saboteur.h"

enum { SMALL_MAP = 1 << 20, BATCH = 50 };

/* Every round changes the same few systems again. */
static enum jc_status churn(struct jc_store *store, unsigned round, struct jc_error *err)
{
    struct jc_report reports[BATCH];
    enum jc_merged outcomes[BATCH];

    for (uint32_t i = 0; i < BATCH; i++)
        reports[i] = life_report(i, JC_CLASS_O + round % 2, 0);
    return jc_store_ingest(store, reports, BATCH, outcomes, err);
}

static struct jc_store *open_with_map(const char *folder, size_t map_bytes)
{
    struct jc_store *store;
    struct jc_error err;

    saboteur_map_bytes = map_bytes;
    assert_int_equal(chdir(folder), 0);
    assert_ok(life_open(".", JC_STORE_CREATE, &store, &err));
    return store;
}

/* Returns the round that was refused. What came before it can still be read. */
static unsigned fill(struct jc_store *store, struct jc_error *err)
{
    enum jc_status status;
    struct jc_view *view;
    unsigned round = 0;

    while ((status = churn(store, round, err)) == JC_OK)
        assert_true(++round < 10000);
    assert_int_equal(status, JC_E_DISK_FULL);
    assert_int_equal(jc_store_view(store, &view, &(struct jc_error){""}), JC_OK);
    assert_int_equal(jc_view_cursor(view).number, round * BATCH);
    jc_view_unpin(view);
    return round;
}

static void test_a_full_log_leaves_room_to_trim_and_the_compactor_does(void **state)
{
    struct jc_store *store = open_with_map(*state, SMALL_MAP);
    struct jc_compactor *compactor;
    struct jc_error err;

    const unsigned round = fill(store, &err);
    assert_non_null(strstr(err.text, "until a compaction"));
    assert_ok(jc_compactor_start(store, INFINITY, &compactor, &err));
    for (unsigned tries = 0; churn(store, round, &err) != JC_OK; tries++) {
        assert_true(tries < 3000);
        usleep(20000);
    }
    jc_compactor_stop(compactor);
    jc_store_close(store);
    assert_true(life_print(".") != 0);
}

static void test_a_reader_that_dies_does_not_keep_the_map_full(void **state)
{
    struct jc_store *store = open_with_map(*state, SMALL_MAP);
    struct jc_error err;
    struct jc_txn txn;

    const pid_t reader = fork();
    if (reader == 0) {
        if (life_open(".", JC_STORE_READ, &store, &err) == JC_OK &&
            jc_txn_begin(store->log, false, &txn, &err) == JC_OK)
            raise(SIGSTOP);
        _exit(1);
    }
    waitpid(reader, NULL, WUNTRACED);
    const unsigned round = fill(store, &err);
    kill(reader, SIGKILL);
    waitpid(reader, NULL, 0);
    assert_non_null(strstr(err.text, "MDB_MAP_FULL"));

    if (churn(store, round, &err) != JC_OK)
        assert_ok(churn(store, round, &err));
    jc_store_close(store);
}

static off_t log_size(void)
{
    struct stat facts;

    assert_int_equal(stat("data/changes.mdb", &facts), 0);
    return facts.st_size;
}

/* Past the default map of 1 MiB, and far short of what a lingering reader would cost. */
static void test_a_pinned_view_holds_no_transaction(void **state)
{
    struct jc_store *store = open_with_map(*state, 0);
    struct jc_view *view;
    struct jc_error err;

    assert_ok(jc_store_view(store, &view, &err));
    for (unsigned round = 0; round < 400; round++)
        assert_ok(churn(store, round, &err));
    assert_in_range(log_size(), 1 << 20, 3 << 20);
    jc_view_unpin(view);
    jc_store_close(store);
}

/* By default LMDB allows 126 readers, and one to a thread. */
static void test_more_may_read_at_once_than_there_can_be_connections(void **state)
{
    static struct jc_txn readers[1000];
    struct jc_store *store = open_with_map(*state, 0);
    struct jc_error err;

    for (size_t i = 0; i < JC_COUNT(readers); i++)
        assert_ok(jc_txn_begin(store->log, false, &readers[i], &err));
    for (size_t i = 0; i < JC_COUNT(readers); i++)
        jc_txn_end(&readers[i]);
    jc_store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_full_log_leaves_room_to_trim_and_the_compactor_does),
        test_in_folder(test_a_reader_that_dies_does_not_keep_the_map_full),
        test_in_folder(test_a_pinned_view_holds_no_transaction),
        test_in_folder(test_more_may_read_at_once_than_there_can_be_connections),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
