/* A plot that is stopped at any point says only what it knows. */
#include <string.h>
#include <unistd.h>

#include "support/chart.h"

struct patience {
    unsigned questions, last_question;
};

static bool is_out_of_patience(void *context)
{
    struct patience *patience = context;

    /* After this pause the budget asks at its very next check, however fast the machine is. */
    usleep(3100);
    return ++patience->questions == patience->last_question;
}

/* Stops it at that question, or with 0 never. Returns how many were asked. */
static unsigned plot_until(const struct jc_request *request, unsigned last_question,
                           enum jc_status *status, struct jc_route *route)
{
    struct jc_view *view = test_view(systems, count, 0);
    struct patience patience = {0, last_question};
    struct jc_plot_limits limits = LIMITS;
    struct jc_error err;

    limits.cancelled = is_out_of_patience;
    limits.context = &patience;
    *status = jc_plot(view, request, &limits, route, &err);
    jc_view_unpin(view);
    free(route->hops);
    if (*status == JC_E_GAVE_UP)
        assert_non_null(strstr(err.text, "cancelled"));
    return patience.questions;
}

static void test_a_reason_that_was_not_found_is_unknown(void **state)
{
    struct jc_route route;
    enum jc_status status;
    unsigned unknown = 0;

    (void)state;
    for (unsigned i = 0; i < 8; i++)
        add(40 * i, 0, 0, JC_CLASS_K);

    struct jc_request request = request_for(SHIP);

    request.avoided = (struct jc_id_list){&systems[4].star.id64, 1};

    const unsigned questions = plot_until(&request, 0, &status, &route);

    assert_true(status == JC_E_NO_ROUTE && route.obstacle == JC_OBSTACLE_AVOID);
    for (unsigned last = 1; last <= questions; last++) {
        plot_until(&request, last, &status, &route);
        if (status == JC_E_GAVE_UP)
            continue;
        assert_int_equal(status, JC_E_NO_ROUTE);
        assert_int_equal(route.obstacle, JC_OBSTACLE_UNKNOWN);
        assert_true(route.min_range_ly == 0);
        unknown++;
    }
    assert_true(unknown >= 2);
}

/* Fuel lies too far apart, which only a search that follows the tank can show. */
static void test_a_stopped_fallback_says_what_stopped_it(void **state)
{
    struct jc_route route;
    enum jc_status status;
    unsigned gave_up = 0;

    (void)state;
    for (unsigned i = 0; i < 12; i++)
        add(40 * i, 0, 0, i % 6 == 0 ? JC_CLASS_K : JC_CLASS_L);

    struct jc_request request = request_for(SHIP);

    request.effort = JC_EFFORT_NORMAL;
    for (unsigned last = plot_until(&request, 0, &status, &route); last > 0; last--) {
        plot_until(&request, last, &status, &route);
        gave_up += status == JC_E_GAVE_UP;
    }
    assert_true(gave_up > 0);
}

/* The last stage of this objective searches a small galaxy to the end. */
static void test_a_route_that_burns_more_for_being_stopped_is_cut_short(void **state)
{
    struct jc_route whole, route;
    enum jc_status status;
    unsigned changed = 0;

    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(4, 60, 0, 100);
    add(100, 100, 100, JC_CLASS_K);

    struct jc_request request = request_for(SHIP);

    request.objective = JC_LEAST_FUEL;
    request.effort = JC_EFFORT_THOROUGH;

    const unsigned questions = plot_until(&request, 0, &status, &whole);

    assert_true(status == JC_OK && !whole.cut_short);
    for (unsigned last = 1; last <= questions; last++) {
        plot_until(&request, last, &status, &route);
        if (status != JC_OK)
            continue;
        if (route.distance_ly == whole.distance_ly)
            break;
        assert_true(route.cut_short);
        changed++;
    }
    assert_true(changed > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_a_reason_that_was_not_found_is_unknown, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_stopped_fallback_says_what_stopped_it, empty_the_galaxy),
        cmocka_unit_test_setup(test_a_route_that_burns_more_for_being_stopped_is_cut_short,
                               empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
