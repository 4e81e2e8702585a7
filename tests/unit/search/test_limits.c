/* Time, memory and cancellation, and a search that outgrows its first allowance of work. */
#include <unistd.h>

#include "bound/reachability.h"
#include "search/exact.h"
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

/* Lets a search run until its budget has asked so many questions. */
struct patience {
    struct jc_budget budget;
    unsigned questions, last_question;
    bool cancels; /* If not, the time runs out. */
};

static bool is_out_of_patience(void *context)
{
    struct patience *patience = context;

    /* After this pause the budget asks at its very next check, however fast the machine is. */
    usleep(3100);
    if (++patience->questions != patience->last_question)
        return false;
    patience->budget.expired = !patience->cancels;
    return patience->cancels;
}

/* Whether the search got to its end. */
typedef bool runner(const struct jc_query *query);

static bool has_finished(const struct jc_query *query, enum jc_status status, struct jc_path *path,
                         uint32_t proved)
{
    const struct jc_budget *budget = query->budget;
    const bool is_proof = jc_rules_are_stateless(query->rules) &&
                          query->rules->request->algorithm != JC_ALGORITHM_GREEDY;
    const bool finished = status == JC_OK && (is_proof ? proved == jc_path_jumps(path)
                                                       : !budget->expired && !budget->cancelled &&
                                                             !budget->out_of_room);

    assert_true(status == JC_OK || status == JC_E_GAVE_UP);
    jc_path_release(path);
    return finished;
}

static bool run_named(const struct jc_query *query)
{
    struct jc_path path = {0};
    uint32_t proved = 0;
    const enum jc_status status = jc_named_search(query, &path, &proved);

    return has_finished(query, status, &path, proved);
}

static bool run_exact(const struct jc_query *query)
{
    struct jc_budget idle = jc_budget_start(&LIMITS);
    const struct jc_query unhurried = {query->view, query->rules, &idle, query->err};
    struct jc_path path = {0};
    uint32_t proved = 0;

    assert_int_equal(jc_reachability(&unhurried, JC_ENDLESS_WORK, &path), JC_OK);

    const enum jc_status status = jc_exact(query, &path, &proved);

    return has_finished(query, status, &path, proved);
}

static bool run_tree(const struct jc_query *query)
{
    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);
    struct jc_tree tree;
    const enum jc_status status = jc_tree_build(&task, INFINITY, &tree);

    jc_task_end(&task);
    assert_true(status == JC_OK || status == JC_E_GAVE_UP);
    return status == JC_OK;
}

static void interrupt(runner *run, const struct jc_view *view, const struct jc_request *request)
{
    struct jc_plot_limits limits = LIMITS;
    struct patience patience = {.budget = jc_budget_start(&limits)};
    struct jc_rules rules;
    struct jc_error err;
    const struct jc_query query = {view, &rules, &patience.budget, &err};

    limits.cancelled = is_out_of_patience;
    limits.context = &patience;
    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, 0);
    assert_true(run(&query));

    const unsigned questions = patience.questions;

    for (unsigned cancels = 0; cancels < 2; cancels++) {
        patience = (struct patience){jc_budget_start(&limits), 0, questions, cancels};
        assert_false(run(&query));
    }
    limits = LIMITS;
    limits.memory_bytes = 3000;
    patience.budget = jc_budget_start(&limits);
    assert_false(run(&query));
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

/* The estimate allows for boosts, so it lets most of the cloud in: too much for the heap. */
static void test_a_large_astar_still_has_the_fewest_jumps(void **state)
{
    (void)state;
    add(0, 0, 0, JC_CLASS_K);
    add_cloud(6, 19000, 0, 400);
    for (unsigned i = 1; i < 19000; i += 300)
        systems[i].star.star_class = JC_CLASS_NEUTRON;
    add(400, 400, 400, JC_CLASS_K);

    struct jc_request request = request_for(jc_ship_fixed(32, 4, 1.5));

    request.algorithm = JC_ALGORITHM_BFS;

    const uint32_t fewest = plot(&request, JC_OK).jumps;

    request.algorithm = JC_ALGORITHM_ASTAR;
    request.greediness = 6;
    assert_true(plot(&request, JC_OK).jumps > fewest);
    request.greediness = 0.5;

    const struct jc_route route = plot(&request, JC_OK);

    assert_true(route.jumps == fewest && route.lower_bound == fewest && !route.cut_short);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_every_search_obeys_its_limits, empty_the_galaxy),
        cmocka_unit_test_setup(test_every_search_can_be_stopped_at_its_last_check,
                               empty_the_galaxy),
        cmocka_unit_test_setup(test_a_large_astar_still_has_the_fewest_jumps, empty_the_galaxy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
