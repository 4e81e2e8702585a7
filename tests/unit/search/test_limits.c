/* Time, memory and cancellation, and the slices and sorts that keep each step of a search short. */
#include <unistd.h>

#include "bound/reachability.h"
#include "graph/id_sort.h"
#include "graph/slices.h"
#include "search/named.h"
#include "search/path_tree.h"
#include "support/chart.h"

static bool is_impatient(void *questions)
{
    ++*(unsigned *)questions;
    return true;
}

static void test_every_search_obeys_its_limits(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(3, 5000, 0, 300);
    add(300, 300, 300, JC_CLASS_K);
    for (unsigned algorithm = 0; algorithm <= JC_ALGORITHM_BIDIRECTIONAL; algorithm++) {
        struct jc_request request = request_for(jc_ship_fixed(40, 4, 1.5));
        struct jc_plot_limits limits = LIMITS;
        unsigned questions = 0;

        request.algorithm = algorithm;
        request.greediness = 1;
        assert_false(plot_within(&request, &limits, JC_OK).cut_short);
        limits.memory_bytes = 8000;
        plot_within(&request, &limits, JC_E_GAVE_UP);

        limits = LIMITS;
        limits.time_s = 0;
        plot_within(&request, &limits, JC_E_GAVE_UP);

        limits = LIMITS;
        limits.cancelled = is_impatient;
        limits.context = &questions;
        plot_within(&request, &limits, JC_E_GAVE_UP);
        assert_int_equal(questions, 1);
    }
}

/* Lets a search run until its watch has asked so many questions. */
struct patience {
    struct jc_watch watch;
    unsigned questions, last_question;
    bool cancels; /* If not, the time runs out. */
};

static bool is_out_of_patience(void *context)
{
    struct patience *patience = context;

    /* After this pause the watch asks at its very next check, however fast the machine is. */
    usleep(3100);
    if (++patience->questions != patience->last_question)
        return false;
    patience->watch.expired = !patience->cancels;
    return patience->cancels;
}

/* Whether the search got to its end. */
typedef bool runner(const struct jc_search *search);

static bool has_finished(enum jc_status status, struct jc_path *path, const struct jc_route *route)
{
    jc_path_release(path);
    assert_true(status == JC_OK || status == JC_E_GAVE_UP);
    return status == JC_OK && !route->cut_short;
}

static bool run_named(const struct jc_search *search)
{
    struct jc_route route = {0};
    struct jc_path path = {0};

    return has_finished(jc_search_named(search, &path, &route), &path, &route);
}

static bool run_exact(const struct jc_search *search)
{
    struct jc_watch idle = jc_watch_start(&LIMITS);
    const struct jc_search unhurried = {search->view, search->rules, &idle, search->err};
    struct jc_route route = {0};
    struct jc_path path = {0};

    assert_int_equal(jc_reach(&unhurried, JC_ENDLESS_WORK, &path), JC_OK);
    return has_finished(jc_search_exact(search, &path, &route), &path, &route);
}

static bool run_tree(const struct jc_search *search)
{
    struct jc_twig *twigs;
    struct jc_tree tree;
    const enum jc_status status = jc_tree_grow(search, INFINITY, &twigs, &tree);

    free(twigs);
    return has_finished(status, &(struct jc_path){0}, &(struct jc_route){0});
}

static void interrupt(runner *run, const struct jc_view *view, const struct jc_request *request)
{
    struct jc_plot_limits limits = LIMITS;
    struct patience patience = {.watch = jc_watch_start(&limits)};
    struct jc_rules rules;
    struct jc_error err;
    const struct jc_search search = {view, &rules, &patience.watch, &err};

    limits.cancelled = is_out_of_patience;
    limits.context = &patience;
    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, 0);
    assert_true(run(&search));

    const unsigned questions = patience.questions;

    for (unsigned cancels = 0; cancels < 2; cancels++) {
        patience = (struct patience){jc_watch_start(&limits), 0, questions, cancels};
        assert_false(run(&search));
    }
    limits = LIMITS;
    limits.memory_bytes = 3000;
    patience.watch = jc_watch_start(&limits);
    assert_false(run(&search));
}

/* At its last check, a search is past whatever it shares with the others. */
static void test_every_search_can_be_stopped_at_its_last_check(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(3, 400, 0, 110);
    add(110, 110, 110, JC_CLASS_K);

    struct jc_view *view = test_view(systems, count, 0);
    struct jc_request fixed = request_for(jc_ship_fixed(36, 4, 1.5)), fuelled = request_for(SHIP);

    fixed.greediness = fuelled.greediness = 1;
    interrupt(run_tree, view, &fixed);
    interrupt(run_exact, view, &fixed);
    for (fixed.algorithm = JC_ALGORITHM_BFS; fixed.algorithm <= JC_ALGORITHM_BIDIRECTIONAL;
         fixed.algorithm++)
        interrupt(run_named, view, &fixed);
    for (fuelled.algorithm = JC_ALGORITHM_BFS; fuelled.algorithm <= JC_ALGORITHM_GREEDY;
         fuelled.algorithm++)
        interrupt(run_named, view, &fuelled);
    jc_view_unpin(view);
}

/* Returns how many stars all the slices hold, and checks that none comes after its front. */
static size_t slice_up(struct jc_trial *trial, struct jc_slicing slicing)
{
    struct jc_sites sites = {0};
    size_t total = 0;

    while (isfinite(slicing.depth_ly)) {
        const double front_ly = jc_slicing_front_ly(&slicing);

        jc_slicing_next(&slicing, trial, NULL, &sites);
        for (size_t i = 0; i < sites.count; i++)
            assert_true(jc_distance_ly(sites.items[i].at, slicing.target) >= front_ly - 1e-6);
        total += sites.count;
    }
    free(sites.items);
    return total;
}

static void test_slices_hold_each_star_of_the_sphere_once(void **state)
{
    (void)state;
    add_cloud(4, 8000, 40000, 200);

    struct jc_view *view = test_view(systems, count, 100);
    const struct jc_request request = request_for(SHIP);
    struct jc_watch watch = jc_watch_start(&LIMITS);
    struct jc_rules rules;
    const struct jc_search search = {view, &rules, &watch, NULL};

    jc_rules_init(&rules, &request, JC_FEWEST_JUMPS, JC_IGNORE_PERMITS);
    for (uint64_t round = 0, random = 0; round < 300; round++) {
        struct jc_trial trial = jc_trial_start(&search, JC_ENDLESS_WORK);
        const struct jc_sphere sphere = {systems[round].star.at, 120 * jc_random_unit(&random)};
        struct jc_point target = systems[round + round % 2].star.at;
        size_t inside = 0;

        if (round % 3 == 0)
            target = (struct jc_point){-1300000, 50000, (int32_t)jc_random_below(&random, 2000000)};
        for (size_t i = 0; i < count; i++)
            inside += jc_distance_ly(systems[i].star.at, sphere.centre) <= sphere.radius_ly;
        assert_int_equal(slice_up(&trial, (struct jc_slicing){JC_TABLE_SYSTEMS, sphere, target, 0}),
                         inside);
    }
    jc_view_unpin(view);
}

static void test_a_long_sort_is_right_and_can_be_stopped(void **state)
{
    static struct jc_twig twigs[100000];
    struct jc_watch watch = jc_watch_start(&LIMITS);
    const struct jc_search search = {.watch = &watch};
    struct jc_trial trial = jc_trial_start(&search, JC_ENDLESS_WORK);
    uint64_t random = 7, sum = 0;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(twigs); i++) {
        const uint64_t id64 = (uint64_t)jc_random_below(&random, 50000) << i % 3 * 20;

        twigs[i] = (struct jc_twig){id64, ~id64};
        sum += id64;
    }
    jc_sort_by_id64(&trial, twigs, JC_COUNT(twigs), sizeof *twigs);
    for (size_t i = 0; i < JC_COUNT(twigs); sum -= twigs[i++].id64)
        assert_true(twigs[i].parent == ~twigs[i].id64 &&
                    (i == 0 || twigs[i - 1].id64 <= twigs[i].id64));
    assert_int_equal(sum, 0);

    watch.cancelled = true;
    jc_sort_by_id64(&trial, twigs, JC_COUNT(twigs), sizeof *twigs);
    assert_int_equal(trial.task.status, JC_E_GAVE_UP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_every_search_obeys_its_limits, empty_the_galaxy),
        cmocka_unit_test_setup(test_every_search_can_be_stopped_at_its_last_check,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_slices_hold_each_star_of_the_sphere_once, empty_the_galaxy),
        cmocka_unit_test(test_a_long_sort_is_right_and_can_be_stopped),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
