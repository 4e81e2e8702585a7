/* The planner's containers, each against a plain array, and the task that owns their memory. */
#include "base/random.h"
#include "graph/bucket_queue.h"
#include "graph/hash_map.h"
#include "graph/heap.h"
#include "graph/id_sort.h"
#include "graph/min_cache.h"
#include "support/check.h"

enum { ITEMS = 3000, MEMORY_BYTES = 1 << 20 };

static struct jc_budget budget;
static struct jc_error err;

static struct jc_task new_task(uint64_t most_work)
{
    static const struct jc_plot_limits LIMITS = {.time_s = 200, .memory_bytes = MEMORY_BYTES};
    static const struct jc_query QUERY = {.budget = &budget, .err = &err};

    budget = jc_budget_start(&LIMITS);
    return jc_task_start(&QUERY, most_work);
}

static float any_score(uint64_t *random)
{
    return (float)jc_random_below(random, 2001) / 8 - 125;
}

static int compare_ranks(const void *a, const void *b)
{
    return JC_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void test_ranks_order_by_score_and_then_by_item(void **state)
{
    static const float RISING[] = {-INFINITY, -1e9f, -1, -1e-30f, 0, 1e-30f, 1, 1e9f, INFINITY};

    (void)state;
    for (size_t i = 0; i < JC_COUNT(RISING); i++) {
        assert_true(jc_rank_score(jc_rank(RISING[i], 7)) == RISING[i]);
        assert_true(jc_rank(RISING[i], 7) < jc_rank(RISING[i], 8));
        assert_true(i == 0 || jc_rank(RISING[i - 1], UINT32_MAX) < jc_rank(RISING[i], 0));
    }
}

static void test_ranks_are_sorted_and_selected_as_by_qsort(void **state)
{
    uint64_t random = 1, ranks[300], sorted[300], selected[300];

    (void)state;
    for (uint32_t count = 1; count <= JC_COUNT(ranks); count++) {
        const size_t place = jc_random_below(&random, count);

        for (uint32_t i = 0; i < count; i++)
            ranks[i] = sorted[i] = selected[i] = jc_rank(count % 3 ? any_score(&random) : 0, i);
        qsort(sorted, count, sizeof *sorted, compare_ranks);
        jc_ranks_sort(ranks, count);
        assert_memory_equal(ranks, sorted, count * sizeof *ranks);
        assert_int_equal(jc_ranks_select(selected, count, place), sorted[place]);
    }
}

static void test_a_heap_gives_the_least_that_it_holds(void **state)
{
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    struct jc_heap heap = {0};
    uint64_t random = 2, held[ITEMS];
    size_t count = 0;

    (void)state;
    for (uint32_t i = 0; i < ITEMS || count > 0; i++) {
        if (i < ITEMS && (count == 0 || jc_random_below(&random, 5) < 3)) {
            held[count++] = jc_rank(any_score(&random), i);
            jc_heap_push(&task, &heap, held[count - 1]);
        } else {
            qsort(held, count, sizeof *held, compare_ranks);
            assert_int_equal(jc_heap_pop(&heap), held[0]);
            held[0] = held[--count];
        }
        assert_int_equal(heap.count, count);
    }
    assert_ok(jc_task_finish(&task, true));
}

static void test_a_hash_map_keeps_every_key_as_it_grows(void **state)
{
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    struct jc_hash_map map = {0};

    (void)state;
    assert_int_equal(jc_hash_map_get(&map, 0), 0);
    for (uint64_t i = 0; i < ITEMS; i++) {
        uint32_t *number = jc_hash_map_at(&task, &map, i << i % 2 * 32);

        assert_int_equal(*number, 0);
        *number = (uint32_t)i + 1;
    }
    for (uint64_t i = 0; i < ITEMS; i++) {
        assert_int_equal(jc_hash_map_get(&map, i << i % 2 * 32), i + 1);
        assert_int_equal(*jc_hash_map_at(&task, &map, i << i % 2 * 32), i + 1);
        assert_int_equal(jc_hash_map_get(&map, 2 * i + 1), 0);
    }
    jc_hash_map_clear(&task, &map);
    assert_int_equal(jc_hash_map_get(&map, 2), 0);
    assert_int_equal(task.spare_bytes, MEMORY_BYTES);
    assert_ok(jc_task_finish(&task, true));
}

/* The costs span several turns of the ring. */
static void test_a_bucket_queue_gives_each_item_once_in_order_of_bucket(void **state)
{
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    struct jc_bucket_queue queue = {&task, .buckets_per_cost = 2};
    struct jc_bucket_entry entry;
    float costs[ITEMS], last = 0;
    uint64_t random = 3;

    (void)state;
    for (uint32_t i = 0; i < ITEMS; i++) {
        costs[i] = (float)jc_random_unit(&random) * 2 * JC_BUCKETS;
        jc_bucket_queue_push(&queue, costs[i], i);
    }
    for (uint32_t i = 0; i < ITEMS; i++) {
        assert_true(jc_bucket_queue_pop(&queue, &entry));
        assert_true(entry.cost == costs[entry.item] && entry.cost > last - 0.5f);
        costs[entry.item] = -1;
        last = fmaxf(last, entry.cost);
    }
    assert_false(jc_bucket_queue_pop(&queue, &entry));
    jc_bucket_queue_push(&queue, 1, 5);
    assert_true(jc_bucket_queue_pop(&queue, &entry) && entry.item == 5);
    assert_ok(jc_task_finish(&task, true));
}

static void test_a_min_cache_may_forget_but_never_misremembers(void **state)
{
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    struct jc_min_cache cache;

    (void)state;
    assert_true(jc_min_cache_init(&cache, &task, 60));
    for (uint32_t key = 0; key <= cache.mask; key++) {
        assert_true(isinf(jc_min_cache_get(&cache, key)));
        assert_true(jc_min_cache_lower(&cache, key, (float)key + 1));
        assert_false(jc_min_cache_lower(&cache, key, (float)key + 1));
        assert_true(jc_min_cache_lower(&cache, key, (float)key));
    }
    assert_true(jc_min_cache_lower(&cache, cache.mask + 1 + 5, 1000));
    for (uint32_t key = 0; key <= cache.mask; key++)
        assert_true(jc_min_cache_get(&cache, key) == (key == 5 ? INFINITY : (float)key));
    assert_ok(jc_task_finish(&task, true));
}

static void test_a_long_sort_is_right_and_can_be_stopped(void **state)
{
    static uint64_t pairs[100000][2];
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    uint64_t random = 7, sum = 0;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(pairs); i++) {
        pairs[i][0] = (uint64_t)jc_random_below(&random, 50000) << i % 3 * 20;
        pairs[i][1] = ~pairs[i][0];
        sum += pairs[i][0];
    }
    jc_sort_by_id64(&task, pairs, JC_COUNT(pairs), sizeof *pairs);
    for (size_t i = 0; i < JC_COUNT(pairs); sum -= pairs[i++][0])
        assert_true(pairs[i][1] == ~pairs[i][0] && (i == 0 || pairs[i - 1][0] <= pairs[i][0]));
    assert_int_equal(sum, 0);

    budget.cancelled = true;
    jc_sort_by_id64(&task, pairs, JC_COUNT(pairs), sizeof *pairs);
    assert_int_equal(jc_task_finish(&task, true), JC_E_GAVE_UP);
    assert_says(err.text, "cancelled");
}

static void test_a_task_takes_memory_back_and_stops_at_its_allowance(void **state)
{
    struct jc_task task = new_task(JC_ENDLESS_WORK);
    JC_ARRAY(uint32_t) older = {0};

    (void)state;
    assert_true(JC_TASK_PUSH(&task, &older, 0));

    const size_t mark = task.allocations.count;

    assert_non_null(jc_task_alloc(&task, MEMORY_BYTES / 2, 1));
    jc_task_free(&task, jc_task_alloc(&task, MEMORY_BYTES / 4, 1));
    assert_true(JC_TASK_RESERVE(&task, &older, ITEMS));
    jc_task_free_since(&task, mark);
    assert_int_equal(task.spare_bytes, MEMORY_BYTES - older.capacity * sizeof *older.items);

    for (uint32_t next = 1; JC_TASK_PUSH(&task, &older, next); next++)
        assert_int_equal(older.items[next / 2], next / 2);
    assert_in_range(older.count * sizeof *older.items, MEMORY_BYTES / 2, MEMORY_BYTES);
    assert_null(jc_task_alloc(&task, 1, 1));
    assert_int_equal(jc_task_finish(&task, true), JC_E_GAVE_UP);
    assert_true(budget.out_of_room);
}

/* Work is a part of the question, so running out of it cuts nothing short. */
static void test_a_task_stops_at_the_end_of_its_work(void **state)
{
    struct jc_task task = new_task(ITEMS);

    (void)state;
    while (jc_task_spend(&task, 1)) {
    }
    assert_int_equal(task.work, ITEMS);
    assert_int_equal(jc_task_finish(&task, true), JC_E_GAVE_UP);
    assert_false(budget.out_of_room || budget.expired);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ranks_order_by_score_and_then_by_item),
        cmocka_unit_test(test_ranks_are_sorted_and_selected_as_by_qsort),
        cmocka_unit_test(test_a_heap_gives_the_least_that_it_holds),
        cmocka_unit_test(test_a_hash_map_keeps_every_key_as_it_grows),
        cmocka_unit_test(test_a_bucket_queue_gives_each_item_once_in_order_of_bucket),
        cmocka_unit_test(test_a_min_cache_may_forget_but_never_misremembers),
        cmocka_unit_test(test_a_long_sort_is_right_and_can_be_stopped),
        cmocka_unit_test(test_a_task_takes_memory_back_and_stops_at_its_allowance),
        cmocka_unit_test(test_a_task_stops_at_the_end_of_its_work),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
