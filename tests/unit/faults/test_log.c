/* LMDB's traps: a map that fills, readers that linger or die, and its small defaults. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>
#include <zmq.h>

#include "feed/feed.h"
#include "store/compact.h"
#include "store/compactor.h"
#include "store/ingest.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "support/saboteur.h"

enum { SMALL_MAP = 1 << 20, BATCH = 50 };

/* Every round changes the same few systems again. */
static enum jc_status churn(struct jc_store *store, unsigned round, uint32_t count,
                            struct jc_error *err)
{
    struct jc_report reports[BATCH];
    enum jc_merged outcomes[BATCH];

    for (uint32_t i = 0; i < count; i++)
        reports[i] = life_report(i, JC_CLASS_O + round % 2, 0);
    return jc_store_ingest(store, reports, count, outcomes, err);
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

    while ((status = churn(store, round, BATCH, err)) == JC_OK)
        assert_true(++round < 10000);
    assert_int_equal(status, JC_E_DISK_FULL);
    assert_int_equal(jc_store_view(store, &view, &(struct jc_error){""}), JC_OK);
    assert_int_equal(jc_view_cursor(view).number, round * BATCH);
    jc_view_unpin(view);
    return round;
}

static void publish_sol(void *relay)
{
    const char *text = LIFE_MESSAGE;
    Bytef frame[512];
    uLongf size = sizeof frame;

    assert_int_equal(zmq_recv(relay, frame, 1, 0), 1); /* The subscription. */
    assert_int_equal(compress(frame, &size, (const Bytef *)text, strlen(text)), Z_OK);
    assert_int_equal(zmq_send(relay, frame, size, 0), size);
}

/* Waits until the feed has met that fault, or for JC_OK until it has committed. */
static struct jc_feed_counts await_feed(struct jc_feed *feed, enum jc_status fault)
{
    for (unsigned tries = 0;; tries++) {
        const struct jc_feed_counts counts = jc_feed_counts(feed);

        if (counts.fault.status == fault && counts.accepted == (fault == JC_OK))
            return counts;
        assert_true(tries < 3000);
        usleep(20000);
    }
}

static void test_the_feed_tells_of_a_full_log_and_resumes_when_the_compactor_trims_it(void **state)
{
    const struct jc_relays relays = {{"ipc://relay"}, 1, 60};
    struct jc_store *store = open_with_map(*state, SMALL_MAP);
    void *zmq = zmq_ctx_new(), *relay = zmq_socket(zmq, ZMQ_XPUB);
    struct jc_compactor *compactor;
    struct jc_feed *feed;
    struct jc_error err;

    /* One at a time, so that not even the feed's one change fits. */
    for (unsigned round = fill(store, &err); churn(store, round, 1, &err) == JC_OK; round++)
        continue;
    assert_int_equal(zmq_bind(relay, relays.endpoints[0]), 0);
    assert_ok(jc_feed_start(store, &relays, &(struct jc_blocked_senders){0}, &feed, &err));
    publish_sol(relay);
    const struct jc_feed_counts stalled = await_feed(feed, JC_E_DISK_FULL);
    assert_non_null(strstr(stalled.fault.error.text, "until a compaction"));

    assert_ok(jc_compactor_start(store, INFINITY, &compactor, &err));
    assert_int_equal(await_feed(feed, JC_OK).received, 1);
    jc_compactor_stop(compactor);
    jc_feed_stop(feed);
    jc_store_close(store);
    zmq_close(relay);
    zmq_ctx_term(zmq);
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

    if (churn(store, round, BATCH, &err) != JC_OK)
        assert_ok(churn(store, round, BATCH, &err));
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
        assert_ok(churn(store, round, BATCH, &err));
    assert_in_range(log_size(), 1 << 20, 4 << 20);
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

static void test_a_reader_is_told_which_file_it_may_not_use(void **state)
{
    enum { NOBODY = 65534 };
    static const char *const FILES[] = {"data/changes.mdb-lock", "data/changes.mdb"};
    const uid_t self = geteuid();
    struct jc_store *store;
    struct jc_error err;

    jc_store_close(open_with_map(*state, 0));
    assert_int_equal(chmod(".", 0755) | chmod("data", 0755) | chmod(FILES[1], 0644), 0);
    for (size_t i = 0; i < JC_COUNT(FILES); i++) {
        char wanted[64];

        assert_int_equal(chmod(FILES[i], 0), 0);
        assert_int_equal(seteuid(self == 0 ? NOBODY : self), 0); /* Root is refused nothing. */
        const enum jc_status status = life_open(".", JC_STORE_READ, &store, &err);
        assert_int_equal(seteuid(self), 0);
        assert_int_equal(status, JC_E_IO);
        snprintf(wanted, sizeof wanted, "%s: Permission denied", FILES[i]);
        assert_says(err.text, wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_the_feed_tells_of_a_full_log_and_resumes_when_the_compactor_trims_it),
        test_in_folder(test_a_reader_that_dies_does_not_keep_the_map_full),
        test_in_folder(test_a_pinned_view_holds_no_transaction),
        test_in_folder(test_more_may_read_at_once_than_there_can_be_connections),
        test_in_folder(test_a_reader_is_told_which_file_it_may_not_use),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
