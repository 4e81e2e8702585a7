/* The best order of stops, against plots of every order. */
#include <unistd.h>

#include "plan/stop_order.h"
#include "support/chart.h"

static struct jc_stop_order order;

static struct jc_route plot_best_within(const struct jc_request *request, bool has_free_end,
                                        const struct jc_plot_limits *limits, enum jc_status *status)
{
    struct jc_view *view = test_view(systems, count, 0);
    struct jc_route route;
    struct jc_error err;
    uint32_t hops[JC_STOPS_MAX];

    *status = jc_plot_in_best_order(view, request, has_free_end, limits, &order, &route, &err);
    jc_view_unpin(view);

    const struct jc_request ordered = jc_request_in_order(request, &order);

    if (*status == JC_OK)
        assert_int_equal(jc_route_find_stops(&route, &ordered, hops), request->stop_count);
    free(route.hops);
    route.hops = NULL;
    return route;
}

static struct jc_route plot_best(const struct jc_request *request, bool has_free_end,
                                 enum jc_status expected)
{
    enum jc_status status;
    const struct jc_route route = plot_best_within(request, has_free_end, &LIMITS, &status);

    assert_int_equal(status, expected);
    return route;
}

/* Its stops are the first systems. */
static struct jc_request request_through(struct jc_ship ship, size_t stops)
{
    struct jc_request request = request_for(ship);

    for (request.stop_count = 0; request.stop_count < stops; request.stop_count++)
        request.stops[request.stop_count] = systems[request.stop_count].star;
    return request;
}

static void add_cloud_with_neutrons(uint64_t seed)
{
    add_cloud(seed, 600, 0, 200);
    for (uint32_t i = 1; i < count; i += 25)
        systems[i] = test_system(i, systems[i].star.at, JC_CLASS_NEUTRON);
}

/* Over every order of the stops from `first` up to but not including `end`. */
static uint32_t fewest_jumps(struct jc_request request, size_t first, size_t end)
{
    uint32_t fewest = first == end ? plot(&request, JC_OK).jumps : UINT32_MAX;

    for (size_t i = first; i < end; i++) {
        const struct jc_star stop = request.stops[i];

        request.stops[i] = request.stops[first];
        request.stops[first] = stop;

        const uint32_t jumps = fewest_jumps(request, first + 1, end);
        fewest = JC_MIN(fewest, jumps);
    }
    return fewest;
}

static void test_no_order_of_few_stops_has_fewer_jumps(void **state)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        const bool has_free_end = seed % 3 == 0, is_loop = seed % 3 == 1;

        empty_the_galaxy(state);
        add_cloud_with_neutrons(seed);

        struct jc_request request =
            request_through(seed % 2 ? SHIP : jc_ship_fixed(42, 4, 1.5), 6 - has_free_end);

        if (is_loop)
            request.stops[5] = request.stops[0];

        const struct jc_route route = plot_best(&request, has_free_end, JC_OK);

        assert_int_equal(route.jumps, fewest_jumps(request, 1, 5));
        assert_true(route.lower_bound >= 4 && route.lower_bound <= route.jumps);
    }
}

static void test_many_stops_get_one_order_whatever_the_threads(void **state)
{
    struct jc_plot_limits limits = LIMITS;
    enum jc_status status;

    (void)state;
    add_cloud_with_neutrons(7);

    struct jc_request request = request_through(SHIP, 30);

    request.effort = JC_EFFORT_NORMAL;

    const struct jc_route route = plot_best(&request, true, JC_OK);
    const struct jc_stop_order first = order;

    assert_true(!route.cut_short && 3 * route.jumps < 2 * plot(&request, JC_OK).jumps);
    limits.threads = 2;
    limits.portable = true;
    assert_true(plot_best_within(&request, true, &limits, &status).seconds == route.seconds);
    assert_memory_equal(first.stops, order.stops, request.stop_count);
}

/* A supercharge leads to the second stop, and nothing leads away. By distance it is not the last.
 */
static void test_a_stop_with_no_way_out_comes_last(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add(30, 100, 0, JC_CLASS_K);
    add(600, 0, 0, JC_CLASS_K);
    for (unsigned i = 1; i < 20; i++)
        add(30 * i, 0, 0, i == 1 ? JC_CLASS_NEUTRON : JC_CLASS_K);

    struct jc_request request = request_through(jc_ship_fixed(35, 4, 1.5), 3);

    plot(&request, JC_E_NO_ROUTE);
    plot_best(&request, true, JC_OK);
    assert_int_equal(order.stops[2], 1);

    request.stops[request.stop_count++] = request.stops[0];
    assert_int_equal(plot_best(&request, false, JC_E_NO_ROUTE).obstacle, JC_OBSTACLE_RANGE);

    /* Two such stops have no order, but neither proves that alone. */
    request.stops[3] = *add(30, -100, 0, JC_CLASS_K);
    plot_best(&request, true, JC_E_GAVE_UP);
}

static bool is_out_of_patience(void *questions_left)
{
    usleep(3100); /* After this pause the budget asks at its very next check. */
    return --*(unsigned *)questions_left == 0;
}

static void test_an_order_that_was_stopped_says_so(void **state)
{
    struct jc_plot_limits limits = LIMITS;
    enum jc_status status;
    unsigned routes = 0;

    (void)state;
    add_cloud_with_neutrons(3);

    const struct jc_request request = request_through(SHIP, 4);

    limits.cancelled = is_out_of_patience;
    for (unsigned last = 1, left = 0; left == 0; last += 1 + last / 2) {
        left = last;
        limits.context = &left;

        const struct jc_route route = plot_best_within(&request, true, &limits, &status);

        assert_true(status == JC_E_GAVE_UP || (status == JC_OK && route.cut_short == (left == 0)));
        routes += status == JC_OK && route.cut_short;
    }
    assert_true(routes > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_order_of_few_stops_has_fewer_jumps),
        cmocka_unit_test_setup(test_many_stops_get_one_order_whatever_the_threads,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_a_stop_with_no_way_out_comes_last, empty_the_galaxy),
        cmocka_unit_test_setup(test_an_order_that_was_stopped_says_so, empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
