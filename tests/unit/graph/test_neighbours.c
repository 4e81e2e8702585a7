/* The scan of neighbours, against looking at every star. */
#include "graph/slices.h"
#include "support/chart.h"

/* Returns how many there are, and visits each if that is asked for. */
static size_t count_neighbours(struct jc_neighbours *near)
{
    size_t found = 0;

    for (; jc_neighbours_next(near); found++)
        if (near->visited != NULL)
            jc_visit(near->page, near->slot);
    return found;
}

static size_t count_within(struct jc_sphere sphere, struct jc_point target, double within_ly)
{
    size_t inside = 0;

    for (size_t i = 0; i < count; i++)
        inside += jc_distance_ly(systems[i].star.at, sphere.centre) <= sphere.radius_ly &&
                  jc_distance_ly(systems[i].star.at, target) <= within_ly;
    return inside;
}

static void test_a_cap_holds_its_stars_and_each_is_visited_once(void **state)
{
    (void)state;
    add_cloud(4, 8000, 40000, 200);

    struct jc_view *view = test_view(systems, count, 100);
    struct jc_plot_limits limits = LIMITS;
    struct jc_budget budget = jc_budget_start(&limits);
    const struct jc_query query = {view, .budget = &budget};

    for (uint64_t round = 0, random = 0; round < 100; round++) {
        const struct jc_sphere sphere = {systems[round].star.at, 120 * jc_random_unit(&random)};
        const struct jc_point target = systems[round + 1].star.at;
        const double within_ly = 200 * jc_random_unit(&random);
        struct jc_visited visited = {0};
        struct jc_neighbours near;

        limits.portable = round % 2;

        struct jc_task task = jc_task_start(&query, JC_ENDLESS_WORK);

        jc_neighbours_in_cap(&near, &task, JC_TABLE_SYSTEMS,
                             jc_cap_towards(sphere, target, within_ly));
        near.visited = &visited;

        const size_t found = count_neighbours(&near);

        assert_in_range(found, count_within(sphere, target, within_ly),
                        count_within((struct jc_sphere){sphere.centre, sphere.radius_ly + 0.1},
                                     target, within_ly + 1.2));
        jc_neighbours_in_cap(&near, &task, JC_TABLE_SYSTEMS, jc_cap_sphere(sphere.centre, 400));
        near.visited = &visited;
        assert_int_equal(count_neighbours(&near), count - found);
        jc_neighbours_in_box(&near, &task, JC_TABLE_SYSTEMS, jc_box_around(sphere.centre, 200));
        assert_int_equal(count_neighbours(&near), count);
        jc_task_end(&task);
    }
    jc_view_unpin(view);
}

/* Returns how many stars all the slices hold, and checks that none comes after its front. */
static size_t slice_up(struct jc_task *task, struct jc_slices slices)
{
    struct jc_nodes nodes = {0};
    size_t total = 0;

    while (isfinite(slices.depth_ly)) {
        const double front_ly = jc_slices_front_ly(&slices);

        jc_slices_next(task, &slices, NULL, &nodes);
        for (size_t i = 0; i < nodes.count; i++)
            assert_true(jc_distance_ly(nodes.items[i].at, slices.target) >= front_ly - 1e-6);
        total += nodes.count;
    }
    return total;
}

static void test_slices_hold_each_star_of_the_sphere_once(void **state)
{
    (void)state;
    add_cloud(4, 8000, 40000, 200);

    struct jc_view *view = test_view(systems, count, 100);
    const struct jc_request request = request_for(SHIP);
    struct jc_budget budget = jc_budget_start(&LIMITS);
    struct jc_rules rules;
    const struct jc_query query = {view, &rules, &budget, NULL};

    jc_rules_init(&rules, &request, JC_FEWEST_JUMPS, JC_IGNORE_PERMITS);
    for (uint64_t round = 0, random = 0; round < 300; round++) {
        struct jc_task task = jc_task_start(&query, JC_ENDLESS_WORK);
        const struct jc_sphere sphere = {systems[round].star.at, 120 * jc_random_unit(&random)};
        struct jc_point target = systems[round + round % 2].star.at;
        size_t inside = 0;

        if (round % 3 == 0)
            target = (struct jc_point){-1300000, 50000, (int32_t)jc_random_below(&random, 2000000)};
        for (size_t i = 0; i < count; i++)
            inside += jc_distance_ly(systems[i].star.at, sphere.centre) <= sphere.radius_ly;
        assert_int_equal(slice_up(&task, (struct jc_slices){JC_TABLE_SYSTEMS, sphere, target, 0}),
                         inside);
        jc_task_end(&task);
    }
    jc_view_unpin(view);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_a_cap_holds_its_stars_and_each_is_visited_once,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_slices_hold_each_star_of_the_sphere_once, empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
