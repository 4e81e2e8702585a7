#include <string.h>

#include "base/random.h"
#include "base/sorter.h"
#include "support/check.h"
#include "support/folder.h"

enum { RECORDS = 60000 };

/* A record is a byte to break ties by, its number, and filler whose length the number gives. */
static size_t spell(uint32_t number, uint8_t bytes[JC_SPILL_RECORD_MAX])
{
    const size_t size = number % 1000 == 0 ? JC_SPILL_RECORD_MAX : 5 + number % 40;

    memset(bytes, (int)(jc_mix(number) % 3), size);
    memcpy(bytes + 1, &number, sizeof number);
    return size;
}

static uint64_t key_of(uint32_t number)
{
    return number % 2 == 0 ? jc_mix(number) : jc_mix(number % 101);
}

static int by_first_byte(const struct jc_keyed_record *a, const struct jc_keyed_record *b)
{
    return JC_ORDER(a->bytes[0], b->bytes[0]);
}

static int compare_numbers(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;

    if (key_of(a) != key_of(b))
        return JC_ORDER(key_of(a), key_of(b));
    return jc_mix(a) % 3 != jc_mix(b) % 3 ? JC_ORDER(jc_mix(a) % 3, jc_mix(b) % 3) : JC_ORDER(a, b);
}

static void check_sort(const char *dir, size_t batch_bytes, uint32_t count)
{
    static uint32_t expected[RECORDS];
    uint8_t bytes[JC_SPILL_RECORD_MAX];
    struct jc_sorter *sorter;
    struct jc_keyed_record record;
    struct jc_error err;

    assert_ok(jc_sorter_open(dir, batch_bytes, by_first_byte, &sorter, &err));
    for (uint32_t i = 0; i < count; i++) {
        expected[i] = i;
        assert_ok(jc_sorter_add(sorter, key_of(i), bytes, spell(i, bytes), &err));
    }
    qsort(expected, count, sizeof *expected, compare_numbers);

    for (uint32_t i = 0; i < count; i++) {
        assert_ok(jc_sorter_next(sorter, &record, &err));
        assert_int_equal(record.key, key_of(expected[i]));
        assert_int_equal(record.size, spell(expected[i], bytes));
        assert_memory_equal(record.bytes, bytes, record.size);
    }
    assert_ok(jc_sorter_next(sorter, &record, &err));
    assert_null(record.bytes);
    jc_sorter_close(sorter);
}

static void test_the_sort_is_stable_however_it_spills(void **state)
{
    check_sort(*state, 1, 0);
    check_sort(*state, 1, 100);
    check_sort(*state, 20 << 10, RECORDS);
    check_sort(*state, 2 << 20, RECORDS);
    check_sort(NULL, 1, RECORDS);
}

static void test_too_many_runs_are_refused(void **state)
{
    enum jc_status status = JC_OK;
    struct jc_sorter *sorter;
    struct jc_error err;

    assert_ok(jc_sorter_open(*state, 1, NULL, &sorter, &err));
    for (uint64_t i = 0; status == JC_OK && i < JC_SPILL_RUNS_MAX + 3; i++)
        status = jc_sorter_add(sorter, i, &i, sizeof i, &err);
    assert_int_equal(status, JC_E_TOO_LARGE);
    jc_sorter_close(sorter);
}

static void test_a_batch_may_begin_with_an_empty_record(void **state)
{
    struct jc_batch batch = {0};

    (void)state;
    assert_true(jc_batch_add(&batch, 1, "", 0));
    assert_non_null(jc_batch_record(&batch, 0).bytes);
    jc_batch_release(&batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_batch_may_begin_with_an_empty_record),
        test_in_folder(test_the_sort_is_stable_however_it_spills),
        test_in_folder(test_too_many_runs_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
