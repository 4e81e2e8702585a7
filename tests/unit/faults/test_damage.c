/* Every byte of a generation and of the log's records is flipped, and every file is cut short. */
#include <fcntl.h>
#include <glob.h>
#include <lmdb.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/verify.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "wire/route.h"

#define LOG "data/changes.mdb"

struct answers {
    uint64_t print;
    json_t *hops;
};

static enum jc_status ask(struct jc_store *store, struct answers *answers, struct jc_error *err)
{
    const struct jc_plot_limits limits = {.time_s = 60, .memory_bytes = 64 << 20, .threads = 1};
    struct jc_view *view;
    json_t *route = NULL;

    JC_TRY(life_print_of(store, &answers->print, err));
    JC_TRY(jc_store_view(store, &view, err));
    json_t *request = json_pack("{ss ss si}", "from", "Test 1", "to", "Test 22", "range", 25);
    const enum jc_status status = jc_wire_route(view, request, &limits, &route, err);
    answers->hops = json_incref(json_object_get(route, "hops"));
    json_decref(route);
    json_decref(request);
    jc_view_unpin(view);
    return status;
}

/* A store with two generations' packs, and with changes covered and pending, and notes. */
static struct answers make_store(const char *folder)
{
    struct answers right;
    struct jc_store *store;
    struct jc_error err;

    assert_int_equal(chdir(folder), 0);
    for (unsigned act = 0; act < 6; act++)
        assert_ok(life_act(".", act, &err));
    assert_ok(life_open(".", JC_STORE_READ, &store, &err));
    assert_ok(ask(store, &right, &err));
    jc_store_close(store);
    return right;
}

/* A damaged note costs the gaps, which are part of the print, but never a star. */
static void assert_caught(const char *path, off_t offset, const struct answers *right)
{
    struct answers given = {0};
    struct jc_verified verified;
    struct jc_store *store;
    struct jc_error err;

    assert_ok(life_open(".", JC_STORE_READ, &store, &err));
    const enum jc_status status = ask(store, &given, &err);
    if (status == JC_OK ? !json_equal(given.hops, right->hops) : status != JC_E_CORRUPT)
        fail_msg("%s, byte %ld: status %d, %s", path, offset, status, err.text);

    if (jc_store_verify(store, NULL, &verified, &err) != JC_E_CORRUPT || !strstr(err.text, path))
        fail_msg("%s, byte %ld: verify missed it", path, offset);
    assert_true(status != JC_OK || given.print == right->print || strstr(err.text, "gaps"));
    json_decref(given.hops);
    jc_store_close(store);
}

static void flip_each(const char *path, off_t first, off_t end, const struct answers *right)
{
    const int fd = open(path, O_RDWR);

    for (off_t at = first; at < end; at++) {
        uint8_t good;

        assert_int_equal(pread(fd, &good, 1, at), 1);
        assert_int_equal(pwrite(fd, &(uint8_t){good ^ (uint8_t)(1 << at % 8)}, 1, at), 1);
        assert_caught(path, at, right);
        assert_int_equal(pwrite(fd, &good, 1, at), 1);
    }
    close(fd);
}

static void test_damage_to_a_generation_is_named_and_never_believed(void **state)
{
    const struct answers right = make_store(*state);
    glob_t files;

    test_folder_copy("data", "good"); /* Which also lets us write the files. */
    test_folder_copy("good", "data");
    assert_int_equal(glob("data/index/*", 0, NULL, &files), 0);
    assert_true(files.gl_pathc >= 3);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        struct stat facts;

        assert_int_equal(stat(path, &facts), 0);
        flip_each(path, 0, facts.st_size, &right);
        for (off_t length = facts.st_size; length-- > 0;) {
            assert_int_equal(truncate(path, length), 0);
            assert_caught(path, length, &right);
        }
        assert_int_equal(unlink(path), 0);
        assert_caught(path, -1, &right);
        test_folder_copy("good", "data");
        assert_int_equal(life_print("."), right.print);
    }
    globfree(&files);
    json_decref(right.hops);
}

struct extent {
    off_t first, end;
};

/* A record's place in the file follows from its page, which begins with its own number. */
static size_t find_records(struct extent *records, size_t most)
{
    MDB_val key, value;
    MDB_cursor *cursor;
    MDB_stat tree;
    MDB_env *env;
    MDB_txn *txn;
    MDB_dbi dbi;
    size_t count = 0;

    assert_false(mdb_env_create(&env) || mdb_env_open(env, LOG, MDB_NOSUBDIR | MDB_RDONLY, 0666));
    assert_false(mdb_txn_begin(env, NULL, MDB_RDONLY, &txn));
    assert_false(mdb_dbi_open(txn, NULL, 0, &dbi));
    assert_false(mdb_env_stat(env, &tree));
    assert_false(mdb_cursor_open(txn, dbi, &cursor));
    while (count < most && mdb_cursor_get(cursor, &key, &value, MDB_NEXT) == MDB_SUCCESS) {
        const size_t within = (uintptr_t)value.mv_data % tree.ms_psize;
        size_t page;

        memcpy(&page, (const char *)value.mv_data - within, sizeof page);
        const off_t first = (off_t)(page * tree.ms_psize + within);
        records[count++] = (struct extent){first, first + (off_t)value.mv_size};
    }
    mdb_cursor_close(cursor);
    mdb_txn_abort(txn);
    mdb_env_close(env);
    return count;
}

static void test_damage_to_a_log_record_is_named_and_never_believed(void **state)
{
    const struct answers right = make_store(*state);
    struct extent records[64];
    const size_t count = find_records(records, JC_COUNT(records));

    assert_true(count > 10);
    for (size_t i = 0; i < count; i++)
        flip_each(LOG, records[i].first, records[i].end, &right);
    assert_int_equal(life_print("."), right.print);
    json_decref(right.hops);
}

/* Taken for a new store, it would have its whole index swept away. */
static void test_a_log_that_is_empty_or_headless_is_not_taken_for_a_new_one(void **state)
{
    struct extent head = {0};
    struct jc_error err;

    json_decref(make_store(*state).hops);
    find_records(&head, 1);
    const int fd = open(LOG, O_RDWR);
    assert_int_equal(pwrite(fd, "\x7f", 1, head.first - 1), 1); /* The end of its key. */
    assert_int_equal(life_act(".", 2, &err), JC_E_CORRUPT);
    assert_int_equal(ftruncate(fd, 0), 0);
    assert_int_equal(life_act(".", 2, &err), JC_E_CORRUPT);
    close(fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_damage_to_a_generation_is_named_and_never_believed),
        test_in_folder(test_damage_to_a_log_record_is_named_and_never_believed),
        test_in_folder(test_a_log_that_is_empty_or_headless_is_not_taken_for_a_new_one),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
