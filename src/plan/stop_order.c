#include "plan/stop_order.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bound/lower_bound.h"
#include "plan/cost_matrix.h"

/* These are judgements, tried on bench/order.py. Work is counted in plots and their jumps, so that
 * the order does not depend on the clock. */
enum {
    KICKS_BY_DISTANCE = 30, /* For each stop. */
    KICKS_BY_COST = 2,      /* The same, in each round. */
    MOST_ROUNDS = 40,
    FEWEST_PLOTS = 32,  /* Of single legs, that are allowed. */
    MOST_RIVALS = 24,   /* Orders of few stops that are flown whole, */
    RIVAL_JUMPS = 3000, /* in so many jumps, or at `thorough` a quarter of them. */
    LEG_JUMPS = 5000,   /* In all the plots of single legs. */
    CHEAP_JUMPS = 500,  /* Up to so many, it is not worth trusting a guess. */
};

static const double PLOTS_PER_STOP[JC_EFFORTS] = {0.5, 1.25, 6};

/* Weights of a guess. The lower, the more legs seem worth measuring. */
static const double HOPEFUL = 0.75, HOPE_PER_ROUND = 0.05, WARY = 1.05;

/* The fuel that one leg leaves to the next makes a route differ from the sum of its legs. */
static const double RIVAL_SHARE = 1.02, RIVAL_EXCESS = 2.5;

struct ordering {
    const struct jc_query *query;
    const struct jc_request *request;
    bool has_free_end;
    struct jc_cost_matrix matrix;

    struct jc_stop_order by_distance;
    struct jc_stop_order *order; /* The best so far, */
    struct jc_route *route;      /* and its route, which has no hops if there is none. */
};

struct jc_request jc_request_in_order(const struct jc_request *request,
                                      const struct jc_stop_order *order)
{
    struct jc_request ordered = *request;

    for (size_t i = 0; i < request->stop_count; i++)
        ordered.stops[i] = request->stops[order->stops[i]];
    return ordered;
}

static bool is_stopped(const struct ordering *ordering)
{
    return jc_budget_says_stop(ordering->query->budget);
}

static enum jc_status order_by_distance(struct ordering *ordering)
{
    const struct jc_star *stops = ordering->request->stops;
    const size_t real = ordering->request->stop_count, count = real + ordering->has_free_end;
    const struct jc_leg_costs distances = {calloc(count * count, sizeof(double)), count};

    if (distances.items == NULL)
        return jc_fail_nomem(ordering->query->err);
    for (size_t from = 0; from < real; from++)
        for (size_t to = 0; to < real; to++)
            distances.items[from * count + to] = jc_distance_ly(stops[from].at, stops[to].at);
    jc_order_improve(distances, KICKS_BY_DISTANCE * (unsigned)count, ordering->order);
    ordering->by_distance = *ordering->order;
    free(distances.items);
    return JC_OK;
}

/* Plots the whole of it, and keeps the better route. */
static enum jc_status fly(struct ordering *ordering, const struct jc_stop_order *order)
{
    const struct jc_request ordered = jc_request_in_order(ordering->request, order);
    struct jc_route route;

    JC_TRY(jc_plot_trial(ordering->query, &ordered, &route));
    if (ordering->route->hops != NULL &&
        !jc_route_is_better(&route, ordering->route, ordering->request)) {
        free(route.hops);
        return JC_OK;
    }
    free(ordering->route->hops);
    *ordering->route = route;
    *ordering->order = *order;
    return JC_OK;
}

static bool is_by_distance(const struct ordering *ordering, const struct jc_stop_order *order)
{
    return memcmp(order->stops, ordering->by_distance.stops, ordering->matrix.count) == 0;
}

static enum jc_status fly_rival(struct ordering *ordering, const struct jc_stop_order *order)
{
    if (is_by_distance(ordering, order) || is_stopped(ordering))
        return JC_OK;

    const enum jc_status status = fly(ordering, order);

    return jc_is_verdict(status) ? JC_OK : status;
}

static bool may_measure(const struct ordering *ordering)
{
    const struct jc_cost_matrix *matrix = &ordering->matrix;
    const bool has_boosts = ordering->query->rules->star_boost != JC_BOOST_NONE;

    /* Without boosts the guesses are good, and leave less to find. */
    const double plots =
        PLOTS_PER_STOP[ordering->request->effort] * (double)matrix->count / (has_boosts ? 1 : 2);

    return (matrix->count <= JC_FEW_STOPS || matrix->plots < fmax(plots, FEWEST_PLOTS)) &&
           matrix->jumps < LEG_JUMPS && !is_stopped(ordering);
}

/* Those of its legs that are only guessed, as far as the work allows. */
static enum jc_status measure(struct ordering *ordering, const struct jc_stop_order *order,
                              enum jc_effort effort)
{
    struct jc_cost_matrix *matrix = &ordering->matrix;

    for (const uint8_t *stop = order->stops; stop + 1 < order->stops + matrix->count; stop++)
        if (!jc_matrix_knows(matrix, stop[0], stop[1]) && may_measure(ordering))
            JC_TRY(jc_matrix_measure(matrix, stop[0], stop[1], effort));
    return JC_OK;
}

/* The orders that may turn out best when flown. */
static size_t list_rivals(struct ordering *ordering, double weight,
                          struct jc_stop_order rivals[MOST_RIVALS])
{
    const bool legs_add_up = !jc_ship_burns(&ordering->request->ship);
    size_t count = jc_order_list_best(jc_matrix_costs(&ordering->matrix, weight), rivals,
                                      legs_add_up ? 1 : MOST_RIVALS);

    while (rivals[count - 1].cost > RIVAL_SHARE * rivals[0].cost + RIVAL_EXCESS)
        count--;
    return count;
}

/* Until no leg is left whose guess, at that weight, could make a rival. */
static enum jc_status measure_rivals(struct ordering *ordering, double weight, unsigned most_jumps)
{
    const enum jc_effort effort = JC_MIN(ordering->request->effort, JC_EFFORT_NORMAL);
    const struct jc_cost_matrix *matrix = &ordering->matrix;
    struct jc_stop_order rivals[MOST_RIVALS];

    for (unsigned plots = UINT_MAX; matrix->plots != plots && matrix->jumps < most_jumps;) {
        const size_t count = list_rivals(ordering, weight, rivals);

        plots = matrix->plots;
        for (size_t i = 0; i < count && matrix->plots == plots; i++)
            JC_TRY(measure(ordering, &rivals[i], effort));
    }
    return JC_OK;
}

static enum jc_status order_few(struct ordering *ordering)
{
    const enum jc_effort effort = ordering->request->effort;
    struct jc_stop_order rivals[MOST_RIVALS];
    unsigned jumps = 0;

    JC_TRY(measure_rivals(ordering, HOPEFUL, LEG_JUMPS));
    JC_TRY(measure_rivals(ordering, 0, CHEAP_JUMPS));

    const size_t count = list_rivals(ordering, 1, rivals);

    for (size_t i = 0; i < count && jumps < RIVAL_JUMPS; i++) {
        JC_TRY(fly_rival(ordering, &rivals[i]));
        jumps += ordering->route->hops == NULL  ? RIVAL_JUMPS / 4
                 : effort == JC_EFFORT_THOROUGH ? 4 * ordering->route->jumps
                                                : ordering->route->jumps;
    }
    return JC_OK;
}

/* A loop is as short either way round. Any other order is left as it is. */
static void turn_round(const struct ordering *ordering, struct jc_stop_order *order)
{
    const struct jc_request *request = ordering->request;
    const size_t last = request->stop_count - 1;

    if (!ordering->has_free_end && request->stops[last].id64 == request->stops[0].id64)
        for (size_t i = 1; i < last; i++)
            order->stops[i] = ordering->by_distance.stops[last - i];
}

/* Measures what seems the best order, and looks again. When that brings no new leg, it hopes for
 * more from the guesses. */
static enum jc_status order_many(struct ordering *ordering)
{
    struct jc_cost_matrix *matrix = &ordering->matrix;
    const unsigned kicks = KICKS_BY_COST * (unsigned)matrix->count;
    struct jc_stop_order order = ordering->by_distance, best = order;
    double weight = 1;

    for (unsigned round = 0; round < MOST_ROUNDS && weight > HOPEFUL && may_measure(ordering);
         round++) {
        const unsigned plots = matrix->plots;

        jc_order_improve(jc_matrix_costs(matrix, weight), kicks, &order);
        JC_TRY(measure(ordering, &order, JC_EFFORT_QUICK));
        if (matrix->plots == plots)
            weight -= HOPE_PER_ROUND;

        const struct jc_leg_costs costs = jc_matrix_costs(matrix, WARY);

        if (jc_order_cost(costs, &order) < jc_order_cost(costs, &best))
            best = order;
    }
    if (!is_stopped(ordering))
        jc_order_improve(jc_matrix_costs(matrix, WARY), 2 * kicks, &best);
    if (is_by_distance(ordering, &best))
        turn_round(ordering, &best);
    return fly_rival(ordering, &best);
}

static enum jc_status order_by_cost(struct ordering *ordering)
{
    struct jc_task task = jc_task_start(ordering->query, JC_ENDLESS_WORK);
    enum jc_status status = JC_OK;

    if (jc_matrix_init(&ordering->matrix, &task, ordering->has_free_end)) {
        const struct jc_request ordered = jc_request_in_order(ordering->request, ordering->order);

        if (ordering->route->hops != NULL)
            jc_matrix_learn(&ordering->matrix, ordering->order, &ordered, ordering->route);
        status =
            ordering->matrix.count <= JC_FEW_STOPS ? order_few(ordering) : order_many(ordering);
    }

    const enum jc_status own_status = jc_task_finish(&task, true);

    return jc_is_verdict(own_status) ? status : own_status;
}

/* A route in any order is also one by way of any single `via`, provided that it may still pass
 * through the others. So if one of those has no route, no order has. */
static bool rules_out_all_orders(const struct ordering *ordering)
{
    const struct jc_request *request = ordering->request;
    const size_t ends = ordering->has_free_end ? 1 : 2, last_via = request->stop_count - ends;
    struct jc_request by_one = *request;
    enum jc_status status = JC_OK;

    by_one.stop_count = ends + 1;
    by_one.stops[2] = request->stops[request->stop_count - 1];
    by_one.other_stops = request->stops;
    by_one.other_stop_count = request->stop_count;
    by_one.most_detour = 0;
    by_one.effort = JC_EFFORT_QUICK;
    by_one.objective = JC_FEWEST_JUMPS;
    by_one.algorithm = JC_ALGORITHM_AUTO;
    for (size_t via = 1; via <= last_via && status != JC_E_NO_ROUTE && !is_stopped(ordering);
         via++) {
        struct jc_route route;

        by_one.stops[1] = request->stops[via];
        status = jc_plot_trial(ordering->query, &by_one, &route);
        free(route.hops);
    }
    return status == JC_E_NO_ROUTE;
}

/* The refusal, with its reason, is that of the order by distance. */
static enum jc_status refuse(const struct ordering *ordering)
{
    const struct jc_query *query = ordering->query;
    const struct jc_request ordered = jc_request_in_order(ordering->request, ordering->order);
    struct jc_plot_limits rest = *query->budget->limits;

    rest.time_s = query->budget->deadline_s - jc_monotonic_s();
    return jc_plot(query->view, &ordered, &rest, ordering->route, query->err);
}

static enum jc_status find_best(struct ordering *ordering)
{
    JC_TRY(order_by_distance(ordering));

    const struct jc_query *query = ordering->query;
    const enum jc_status status = fly(ordering, &ordering->by_distance);

    if (!jc_is_verdict(status) || (status == JC_E_GAVE_UP && is_stopped(ordering)) ||
        ordering->request->is_brief)
        return status;
    if (status == JC_E_NO_ROUTE && rules_out_all_orders(ordering))
        return refuse(ordering);
    JC_TRY(order_by_cost(ordering));
    if (ordering->route->hops == NULL)
        return jc_fail(query->err, JC_E_GAVE_UP,
                       "no route was found or ruled out: none of the orders that were tried has "
                       "one; give the stops in an order of your own to learn why");
    ordering->route->cut_short =
        query->budget->expired || query->budget->cancelled || query->budget->out_of_room;
    ordering->route->lower_bound = jc_lower_bound_in_any_order(ordering->request);
    assert(ordering->route->lower_bound <= ordering->route->jumps);
    return JC_OK;
}

enum jc_status jc_plot_in_best_order(const struct jc_view *view, const struct jc_request *request,
                                     bool has_free_end, const struct jc_plot_limits *limits,
                                     struct jc_stop_order *order, struct jc_route *route,
                                     struct jc_error *err)
{
    const size_t count = request->stop_count + has_free_end;
    struct jc_budget budget = jc_budget_start(limits);
    struct jc_rules rules;
    const struct jc_query query = {view, &rules, &budget, err};
    struct ordering ordering = {&query, request, has_free_end, .order = order, .route = route};

    assert(count <= JC_STOPS_MAX);
    *order = jc_order_as_given(count);
    if (count <= 3)
        return jc_plot(view, request, limits, route, err);
    *route = (struct jc_route){0};
    jc_rules_init_as_asked(&rules, request);

    const enum jc_status status = find_best(&ordering);

    if (status != JC_OK) {
        free(route->hops);
        route->hops = NULL;
    }
    return status;
}
