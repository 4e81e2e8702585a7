/* The search for an order, against dynamic programming over subsets. */
#include <math.h>

#include "base/macros.h"
#include "base/random.h"
#include "plan/order_search.h"
#include "support/check.h"

enum { EXACT_MAX = 14 };

static double items[JC_STOPS_MAX * JC_STOPS_MAX];

/* Points in a square. From about one in four, the way on is much shorter. */
static struct jc_leg_costs random_costs(uint64_t seed, size_t count)
{
    double x[JC_STOPS_MAX], y[JC_STOPS_MAX];

    for (size_t i = 0; i < count; i++) {
        x[i] = 100 * jc_random_unit(&seed);
        y[i] = 100 * jc_random_unit(&seed);
    }
    for (size_t a = 0; a < count; a++) {
        const double boost = jc_random_below(&seed, 4) == 0 ? 30 : 0;

        for (size_t b = 0; b < count; b++)
            items[a * count + b] = ceil(fmax(1, hypot(x[a] - x[b], y[a] - y[b]) - boost));
    }
    return (struct jc_leg_costs){items, count};
}

static double least_cost(struct jc_leg_costs costs)
{
    static double least[1 << EXACT_MAX][EXACT_MAX];
    const size_t all = ((size_t)1 << costs.count) - 1;

    for (size_t set = 1; set <= all; set += 2) {
        for (size_t last = 0; last < costs.count; last++) {
            const size_t before = set & ~((size_t)1 << last);
            double *cost = &least[set][last];

            *cost = set == 1 && last == 0 ? 0 : INFINITY;
            for (size_t other = 0; last > 0 && before != set && other < costs.count; other++)
                *cost = fmin(*cost, least[before][other] + items[other * costs.count + last]);
        }
    }
    return least[all][costs.count - 1];
}

static void check_order(struct jc_leg_costs costs, const struct jc_stop_order *order)
{
    bool is_seen[JC_STOPS_MAX] = {false};

    assert_int_equal(order->stops[0], 0);
    assert_int_equal(order->stops[costs.count - 1], costs.count - 1);
    for (size_t i = 0; i < costs.count; i++) {
        assert_true(order->stops[i] < costs.count && !is_seen[order->stops[i]]);
        is_seen[order->stops[i]] = true;
    }
    assert_true(order->cost == jc_order_cost(costs, order));
}

static void test_a_small_problem_gets_its_best_order(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 78; seed++) {
        const struct jc_leg_costs costs = random_costs(seed, 2 + seed % (EXACT_MAX - 1));
        struct jc_stop_order order = jc_order_as_given(costs.count);

        jc_order_improve(costs, 500, &order);
        check_order(costs, &order);
        if (order.cost != least_cost(costs))
            fail_msg("seed %d: %g, not %g", (int)seed, order.cost, least_cost(costs));
    }
}

static void test_the_best_orders_are_the_first_of_all(void **state)
{
    const struct jc_leg_costs costs = random_costs(1, 6);
    struct jc_stop_order all[30], best[5];

    (void)state;
    assert_int_equal(jc_order_list_best(costs, all, JC_COUNT(all)), 24);
    assert_int_equal(jc_order_list_best(costs, best, JC_COUNT(best)), JC_COUNT(best));
    for (size_t i = 1; i < 24; i++) {
        check_order(costs, &all[i]);
        assert_true(all[i - 1].cost <= all[i].cost);
    }
    for (size_t i = 0; i < JC_COUNT(best); i++)
        assert_memory_equal(best[i].stops, all[i].stops, costs.count);
}

/* The stops lie shuffled on a ring, and a step back costs more than one forward. */
static void test_the_most_stops_go_the_cheap_way_round(void **state)
{
    const struct jc_leg_costs costs = {items, JC_STOPS_MAX};
    const size_t ring = JC_STOPS_MAX - 1, stride = 37;
    struct jc_stop_order order = jc_order_as_given(costs.count);

    (void)state;
    for (size_t a = 0; a < costs.count; a++)
        for (size_t b = 0; b < costs.count; b++) {
            const size_t steps = (ring + b - a) * stride % ring;

            items[a * costs.count + b] = fmin((double)steps, 1.5 * (double)(ring - steps));
        }
    jc_order_improve(costs, 1000, &order);
    check_order(costs, &order);
    assert_true(order.cost == (double)ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_small_problem_gets_its_best_order),
        cmocka_unit_test(test_the_best_orders_are_the_first_of_all),
        cmocka_unit_test(test_the_most_stops_go_the_cheap_way_round),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
