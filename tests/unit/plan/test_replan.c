/* A poor path gets better part by part, and more effort never gives a worse route. */
#include "field/tube.h"
#include "plan/guided.h"
#include "plan/legs.h"
#include "plan/plot.h"
#include "plan/refuel_stops.h"
#include "plan/replan.h"
#include "plan/shortcuts.h"
#include "search/one_tank.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "support/scenario.h"

enum { STARS = 201, VIA = 101, SPACING_LY = 10, GALAXIES = 8 };

static const struct jc_plot_limits LIMITS = {.time_s = 200, .memory_bytes = 4 << 20, .threads = 2};

/* A row of stars, every fourth with fuel, and a path that visits each though it could skip one. */
struct row {
    struct jc_system systems[STARS];
    struct jc_request request;
    struct jc_rules rules;
    struct jc_budget budget;
    struct jc_error err;
    struct jc_query query;
    struct jc_path path;
};

static void open_row(struct row *row)
{
    *row = (struct row){.budget = jc_budget_start(&LIMITS)};
    for (int32_t i = 0; i < STARS; i++)
        row->systems[i] =
            test_system((uint32_t)i, (struct jc_point){i * SPACING_LY * JC_UNITS_PER_LY, 0, 0},
                        i % 4 == 0 ? JC_CLASS_K : JC_CLASS_L);
    row->request = (struct jc_request){
        .stops = {row->systems[0].star, row->systems[VIA].star, row->systems[STARS - 1].star},
        .stop_count = 3,
        .ship = {195, 20, 5, 2, 0, 28, 4, 1.5, 1},
        .fuel = 20,
        .top_up_safe = true,
        .all_permits = true,
        .effort = JC_EFFORT_NORMAL,
        .times = JC_USUAL_TIMES};
    jc_rules_init(&row->rules, &row->request, JC_FEWEST_JUMPS, 0);
    row->query =
        (struct jc_query){test_view(row->systems, STARS, 0), &row->rules, &row->budget, &row->err};
    for (size_t i = 0; i < STARS; i++) {
        const struct jc_node node = jc_rules_node(&row->rules, &row->systems[i].star);

        assert_true(JC_ARRAY_PUSH(&row->path, ((struct jc_step){node, .refuel = node.has_fuel})));
    }
    assert_int_equal(jc_place_refuels(&row->query, &row->path), JC_OK);
}

static void check_and_close(struct row *row, uint32_t most_jumps)
{
    bool passes_via = false;

    assert_true(isfinite(jc_path_cost(&row->rules, &row->path)));
    assert_in_range(jc_path_jumps(&row->path), STARS / 2, most_jumps);
    for (size_t i = 0; i < row->path.count; i++)
        passes_via |= row->path.items[i].node.id64 == row->systems[VIA].star.id64;
    assert_true(passes_via);
    assert_int_equal(row->path.items[row->path.count - 1].node.id64, row->request.stops[2].id64);
    jc_path_release(&row->path);
    jc_view_unpin((struct jc_view *)row->query.view);
}

static void test_beams_shorten_each_leg_to_its_very_ends(void **state)
{
    static struct row row;

    (void)state;
    open_row(&row);
    assert_int_equal(jc_replan_by_beams(&row.query, NULL, &row.path), JC_OK);
    check_and_close(&row, STARS / 2 + 4);
}

/* Only even stars have fuel, so the odd stop costs a jump on each side. */
static void test_shortcuts_leave_out_all_that_they_can_but_a_stop(void **state)
{
    static struct row row;

    (void)state;
    open_row(&row);
    row.rules.fills_up = true;
    assert_int_equal(jc_take_shortcuts(&row.query, &row.path), JC_OK);
    check_and_close(&row, STARS / 2 + 4);
}

static void test_astar_shortens_a_detour_among_sparse_stars(void **state)
{
    static struct row row;

    (void)state;
    open_row(&row);
    assert_int_equal(jc_replan_detours(&row.query, &row.path), JC_OK);
    check_and_close(&row, STARS / 2 + 2);
}

static void test_a_guide_leads_a_ship_through_every_stop(void **state)
{
    static struct row row;

    (void)state;
    open_row(&row);
    jc_path_release(&row.path);
    assert_int_equal(jc_guided_find(&row.query, JC_FIRST_WORK, &row.path), JC_OK);
    check_and_close(&row, STARS - 1);
}

static void open_row_on_one_tank(struct row *row, double tank)
{
    open_row(row);
    row->request.ship = (struct jc_ship){1e6, tank, 1, 2, 0, 25, 4, 1.5, 0};
    row->request.fuel = tank;
    jc_rules_init(&row->rules, &row->request, JC_FEWEST_JUMPS, 0);
    for (size_t i = 0; i < STARS; i++)
        row->path.items[i] =
            (struct jc_step){.node = jc_rules_node(&row->rules, &row->systems[i].star)};
}

static uint32_t jumps_on_one_tank(double tank)
{
    static struct row row;

    open_row_on_one_tank(&row, tank);
    assert_int_equal(jc_one_tank_improve(&row.query, &row.path), JC_OK);

    const uint32_t jumps = jc_path_jumps(&row.path);

    check_and_close(&row, STARS - 1);
    return jumps;
}

/* The 200 jumps burn 32 t, and to leave a star out takes 0.32 t more. */
static void test_spare_fuel_is_spent_on_shortcuts(void **state)
{
    (void)state;
    assert_int_equal(jumps_on_one_tank(32.1), 200);
    assert_int_equal(jumps_on_one_tank(35.3), 190);
    assert_int_equal(jumps_on_one_tank(100), 101);
}

static void test_one_tank_gets_shortcuts_just_where_its_own_search_does_not_apply(void **state)
{
    static struct jc_gate gate;
    static struct row row;

    (void)state;
    open_row_on_one_tank(&row, 100);
    assert_int_equal(jc_take_shortcuts(&row.query, &row.path), JC_OK);
    assert_int_equal(row.path.count, STARS);

    gate = (struct jc_gate){row.systems[0].star, row.systems[1].star};
    row.request.gates = &gate;
    row.request.gate_count = 1;
    row.path.items[0].boost = JC_BOOST_GATE;
    assert_int_equal(jc_take_shortcuts(&row.query, &row.path), JC_OK);
    check_and_close(&row, STARS / 2 + 1);
}

static uint32_t jumps_by_beams(double tank)
{
    struct jc_path path = {0};
    static struct row row;

    open_row(&row);
    row.request.ship = (struct jc_ship){1e6, tank, 1, 2, 0, 100, 4, 1.5, 0};
    row.request.fuel = tank;
    jc_rules_init(&row.rules, &row.request, JC_FEWEST_JUMPS, 0);
    assert_int_equal(jc_legs_find(&row.query, &path, NULL), JC_OK);
    assert_int_equal(jc_one_tank_improve(&row.query, &path), JC_OK);
    assert_true(path.count > 0 && isfinite(jc_path_cost(&row.rules, &path)));

    const uint32_t jumps = jc_path_jumps(&path);

    jc_path_release(&path);
    jc_path_release(&row.path);
    jc_view_unpin((struct jc_view *)row.query.view);
    return jumps;
}

/* Even jumps burn least: 400 / n tonnes for n of them. */
static void test_a_ship_with_no_scoop_jumps_as_far_as_its_fuel_allows(void **state)
{
    (void)state;
    assert_int_equal(jumps_by_beams(18.1), 23);
    assert_in_range(jumps_by_beams(14.1), 29, 30);
}

static void test_a_tube_values_just_the_boost_stars_beside_a_path(void **state)
{
    const struct jc_point beside = {100 * JC_UNITS_PER_LY, 0, 0},
                          far = {1000 * JC_UNITS_PER_LY, 0, 900 * JC_UNITS_PER_LY};
    const struct jc_field_config config = {.goal_stars = 100};
    const struct jc_vector origin = {0};
    struct jc_cost_field field;
    const struct jc_sparse_boosts *sparse = &field.stars.sparse;
    static struct row row;

    (void)state;
    open_row(&row);

    struct jc_task task = jc_task_start(&row.query, JC_ENDLESS_WORK);

    assert_false(jc_field_build_tube(&task, &field, &row.path, config));
    jc_view_unpin((struct jc_view *)row.query.view);
    row.systems[10] = test_system(10, beside, JC_CLASS_NEUTRON);
    row.systems[50] = test_system(50, far, JC_CLASS_NEUTRON);
    row.query.view = task.view = test_view(row.systems, STARS, 0);
    row.request.neutrons = true;
    jc_rules_init(&row.rules, &row.request, JC_FEWEST_JUMPS, 0);

    assert_true(jc_field_build_tube(&task, &field, &row.path, config));
    assert_int_equal(sparse->count, 1);
    assert_ptr_equal(jc_sparse_boosts_best(sparse, origin, 101, JC_FAR), sparse->items);
    assert_null(jc_sparse_boosts_best(sparse, origin, 99, JC_FAR));
    assert_null(jc_sparse_boosts_best(sparse, origin, 101, sparse->items->value));
    jc_task_end(&task);
    check_and_close(&row, STARS - 1);
}

/* A range of 26 to 28 ly crosses 30 with a basic injection, and 50 only with a premium one. */
static void test_an_injection_is_the_weakest_in_stock_that_will_do(void **state)
{
    static const size_t STEPS[] = {0, 3, 8, 11};
    static struct row row;

    (void)state;
    open_row(&row);
    row.request.stops[1] = row.systems[11].star;
    row.request.stop_count = 2;
    memcpy(row.request.injections, (uint16_t[]){1, 1, 3}, sizeof row.request.injections);
    jc_rules_init(&row.rules, &row.request, JC_FEWEST_JUMPS, JC_USE_INJECTIONS);
    for (row.path.count = 0; row.path.count < JC_COUNT(STEPS); row.path.count++)
        row.path.items[row.path.count] =
            (struct jc_step){row.path.items[STEPS[row.path.count]].node, .boost = JC_BOOST_PREMIUM};
    row.path.items[3].boost = JC_BOOST_NONE;

    assert_int_equal(jc_place_refuels(&row.query, &row.path), JC_OK);
    assert_int_equal(row.path.items[0].boost, JC_BOOST_BASIC);
    assert_int_equal(row.path.items[1].boost, JC_BOOST_PREMIUM);
    assert_int_equal(row.path.items[2].boost, JC_BOOST_STANDARD);
    jc_path_release(&row.path);
    jc_view_unpin((struct jc_view *)row.query.view);
}

/* With no hops. Its jumps and seconds are infinite, or as good as, if there is no route. */
static struct jc_route plot(const struct jc_view *view, struct jc_request request,
                            enum jc_effort effort, enum jc_objective objective)
{
    struct jc_route route;
    struct jc_error err;

    request.effort = effort;
    request.objective = objective;
    if (jc_plot(view, &request, &LIMITS, &route, &err) != JC_OK)
        return (struct jc_route){.jumps = UINT32_MAX, .seconds = INFINITY};
    free(route.hops);
    route.hops = NULL;
    return route;
}

static void test_no_lesser_effort_or_other_objective_does_better(void **state)
{
    unsigned routes = 0;

    (void)state;
    for (uint64_t seed = 1; seed <= GALAXIES; seed++) {
        struct scenario scenario;

        scenario_large(&scenario, seed);
        scenario_ask(&scenario, 0);

        struct jc_view *view = test_view(scenario.systems, scenario.count, 0);
        const struct jc_request *request = &scenario.request;
        const struct jc_route quick = plot(view, *request, JC_EFFORT_QUICK, JC_FEWEST_JUMPS);

        if (isfinite(quick.seconds)) {
            const struct jc_route normal = plot(view, *request, JC_EFFORT_NORMAL, JC_FEWEST_JUMPS);

            assert_true(normal.jumps <= quick.jumps);
            assert_true(plot(view, *request, JC_EFFORT_THOROUGH, JC_FEWEST_JUMPS).jumps <=
                        normal.jumps);
            assert_true(plot(view, *request, JC_EFFORT_QUICK, JC_LEAST_TIME).seconds <=
                        quick.seconds + 1e-6);
            routes++;
        }
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    assert_true(routes >= GALAXIES / 2);
}

static void test_a_pilot_who_is_slow_to_supercharge_is_spared_much_of_it(void **state)
{
    double fewest_s = 0, fastest_s = 0;

    (void)state;
    for (uint64_t seed = 1; seed <= GALAXIES; seed++) {
        struct scenario scenario;

        scenario_large(&scenario, seed);
        scenario_ask(&scenario, 0);
        scenario.request.times.boosted = 900;

        struct jc_view *view = test_view(scenario.systems, scenario.count, 0);
        const double seconds =
            plot(view, scenario.request, JC_EFFORT_QUICK, JC_FEWEST_JUMPS).seconds;

        if (isfinite(seconds)) {
            const double fastest =
                plot(view, scenario.request, JC_EFFORT_QUICK, JC_LEAST_TIME).seconds;

            fewest_s += seconds;
            fastest_s += fastest;
            scenario.request.neutrons = scenario.request.white_dwarfs = false;
            assert_true(fastest <=
                        1.02 *
                            plot(view, scenario.request, JC_EFFORT_QUICK, JC_LEAST_TIME).seconds);
        }
        jc_view_unpin(view);
        scenario_release(&scenario);
    }
    assert_true(fastest_s < fewest_s / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_beams_shorten_each_leg_to_its_very_ends),
        cmocka_unit_test(test_shortcuts_leave_out_all_that_they_can_but_a_stop),
        cmocka_unit_test(test_astar_shortens_a_detour_among_sparse_stars),
        cmocka_unit_test(test_a_guide_leads_a_ship_through_every_stop),
        cmocka_unit_test(test_spare_fuel_is_spent_on_shortcuts),
        cmocka_unit_test(test_one_tank_gets_shortcuts_just_where_its_own_search_does_not_apply),
        cmocka_unit_test(test_a_ship_with_no_scoop_jumps_as_far_as_its_fuel_allows),
        cmocka_unit_test(test_a_tube_values_just_the_boost_stars_beside_a_path),
        cmocka_unit_test(test_an_injection_is_the_weakest_in_stock_that_will_do),
        cmocka_unit_test(test_no_lesser_effort_or_other_objective_does_better),
        cmocka_unit_test(test_a_pilot_who_is_slow_to_supercharge_is_spared_much_of_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
