#include "plan/cost_matrix.h"

#include <stdlib.h>

#include "bound/straight_line.h"
#include "field/cost_to_go.h"
#include "plan/plot.h"

/* These are judgements, tried on bench/order.py. */
enum {
    MOST_CUBES = 1 << 15,       /* For the guesses, each stop marches over so many, */
    MOST_PLAIN_CUBES = 1 << 12, /* or so many if there are no thin sheets of boost stars to see. */
    FITTING_PASSES = 3,
    FAILURE_JUMPS = 200, /* A plot that fails is about the work of so many. */
};

static const double UNREACHED = 4 * JC_JUMPS_MAX;
static const double TIE_BREAK = 0x1p-12; /* For the distance of one longest jump. */

struct jc_matrix_leg {
    double guess, cost;
    enum { GUESSED, EVIDENT, MEASURED } source;
};

static struct jc_matrix_leg *leg_of(const struct jc_cost_matrix *matrix, size_t from, size_t to)
{
    return &matrix->legs[from * matrix->count + to];
}

/* The tritium of a carrier, which the planner takes for a fixed range, goes by the distance. */
static bool goes_by_distance(const struct jc_rules *rules)
{
    return rules->costs.free_jumps && !jc_ship_burns(rules->ship);
}

/* A jump pays for scooping what it burns, since any leg might be the one that does the scooping. */
static double price(const struct jc_rules *rules, enum jc_boost boost, uint32_t boost_ls,
                    double tonnes, double distance_ly)
{
    const struct jc_costs *costs = &rules->costs;
    const double length = distance_ly / fmax(rules->longest_ly, JC_LEAST_REACH_LY);

    if (goes_by_distance(rules))
        return length;
    return jc_cost_of_jump(costs, boost, boost_ls) + TIE_BREAK * length +
           (boost >= JC_BOOST_BASIC ? JC_ASTAR_INJECTION_COST : 0) +
           tonnes * (costs->free_jumps ? 1 / rules->ship->max_fuel_per_jump : costs->scooped_tonne);
}

static double price_hops(const struct jc_rules *rules, const struct jc_hop *first,
                         const struct jc_hop *last)
{
    double cost = 0;

    for (const struct jc_hop *hop = first; hop < last; hop++)
        cost += price(rules, hop->boost, hop->boost_ls, hop[1].fuel_used, hop[1].distance_ly);
    return cost;
}

/* Apart from the first, a stop is taken to be left with all the fuel that the ship can have. */
static double fuel_on_leaving(const struct jc_rules *rules, size_t stop)
{
    return stop > 0 && rules->scoops ? rules->ship->tank : rules->request->fuel;
}

static const struct jc_node *node_on_leaving(const struct jc_rules *rules, size_t stop)
{
    return stop == 0 ? &rules->start : &rules->stops[stop];
}

/* A leg of no jump, or of one, needs no look at the stars. */
static bool is_evident(const struct jc_rules *rules, size_t from, size_t to, double *cost)
{
    const struct jc_node *start = node_on_leaving(rules, from), *end = &rules->stops[to];
    const double fuel = fuel_on_leaving(rules, from);
    const enum jc_boost boosts[] = {JC_BOOST_NONE, start->boost};

    *cost = start->id64 == end->id64 ? 0 : INFINITY;
    for (size_t i = from == 0 && jc_starts_charged(rules); i < JC_COUNT(boosts); i++) {
        struct jc_state state = {.fuel = fuel, .topped = fuel};

        if (jc_state_jump(rules, &state, start, boosts[i], end))
            *cost = fmin(*cost, price(rules, boosts[i], start->boost_ls, state.burnt,
                                      jc_distance_ly(start->at, end->at)));
    }
    return isfinite(*cost);
}

/* The stops, and the room that a detour between them might take. */
static struct jc_extent extent_of(const struct jc_rules *rules)
{
    struct jc_vector low = jc_vector_of(rules->start.at), high = low;

    for (size_t stop = 1; stop <= rules->last_stop; stop++) {
        const struct jc_vector at = jc_vector_of(rules->stops[stop].at);

        low = (struct jc_vector){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (struct jc_vector){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
    }

    const float across = JC_NEAR_ENDS_LY + JC_STRAY_SHARE / 2 * jc_vector_distance(low, high);
    const float up = fminf(across, JC_DISC_LY);

    return (struct jc_extent){{low.x - across, low.y - up, low.z - across},
                              {high.x + across, high.y + up, high.z + across}};
}

static double cubes_in(struct jc_extent extent, unsigned level)
{
    const struct jc_vector size = jc_vector_between(extent.low, extent.high);
    const double edge_ly = jc_ly(JC_CUBE_UNITS << level);

    return (size.x / edge_ly + 3) * (size.y / edge_ly + 3) * (size.z / edge_ly + 3);
}

static bool open_grid(struct jc_task *task, struct jc_cost_field *field)
{
    const struct jc_extent extent = extent_of(task->rules);
    const double most = task->rules->star_boost != JC_BOOST_NONE ? MOST_CUBES : MOST_PLAIN_CUBES;
    unsigned level = 0;

    while (cubes_in(extent, level) > most)
        level++;
    if (!jc_grid_init(task, &field->grid, level, extent))
        return false;
    JC_FOR_EACH_CUBE (jc_grid_interior(&field->grid), x, y, z)
        field->grid.crossing[jc_grid_index(&field->grid, x, y, z)] = 1;
    return jc_grid_price(task, &field->grid, &field->speed, NULL);
}

static double guess(const struct jc_rules *rules, const struct jc_cost_field *field,
                    const struct jc_line *by_gates, const struct jc_node *from)
{
    const struct jc_vector at = jc_vector_of(from->at);
    const double straight = jc_vector_distance(at, field->goal) / by_gates->stride_ly;
    const double jump = field->speed.jump_costs[JC_BOOST_NONE];
    double cost = goes_by_distance(rules) ? straight : jc_field_value(field, at, from->boost);

    if (by_gates->count > 1 && straight > 1)
        cost *= fmin(1, jc_line_jumps(by_gates, from, by_gates->stride_ly) / straight);
    if (goes_by_distance(rules))
        return cost;

    /* Jumps come whole. With boosts the guess is too rough to tell which way it will round. */
    return jump * (rules->star_boost == JC_BOOST_NONE ? fmax(2, ceil(cost / jump))
                                                      : fmax(2, cost / jump + 0.5));
}

/* One march gives the guesses of all the legs to a stop. */
static void guess_legs_to(struct jc_cost_matrix *matrix, struct jc_task *task,
                          struct jc_cost_field *field, size_t to)
{
    const struct jc_rules *rules = task->rules;
    const size_t mark = task->allocations.count;
    const struct jc_line by_gates = jc_line_to(task, &rules->stops[to], rules->longest_ly, false);

    /* No march comes to the grid's corner, so this one covers all the rest. */
    field->goal = jc_vector_of(rules->stops[to].at);
    if (!jc_field_march(task, field, field->grid.corner))
        return;
    for (size_t from = 0; from <= rules->last_stop; from++) {
        struct jc_matrix_leg *leg = leg_of(matrix, from, to);

        leg->source = is_evident(rules, from, to, &leg->cost) ? EVIDENT : GUESSED;
        leg->guess = guess(rules, field, &by_gates, node_on_leaving(rules, from));
    }
    jc_task_free_since(task, mark);
}

bool jc_matrix_init(struct jc_cost_matrix *matrix, struct jc_task *task, bool has_free_end)
{
    const size_t stops = task->rules->last_stop + 1, count = stops + has_free_end;
    struct jc_cost_field field = {.speed = jc_speed_model_of(task->rules)};

    *matrix = (struct jc_cost_matrix){task->query, .count = count};
    matrix->legs = jc_task_alloc(task, count * count, sizeof *matrix->legs);
    matrix->costs = jc_task_alloc(task, count * count, sizeof *matrix->costs);
    if (!jc_task_goes_on(task))
        return false;
    for (size_t i = 0; i < count * count; i++)
        matrix->legs[i].source = EVIDENT;

    const size_t mark = task->allocations.count;

    for (size_t to = open_grid(task, &field) ? 1 : stops; to < stops && jc_task_check(task); to++)
        guess_legs_to(matrix, task, &field, to);
    jc_task_free_since(task, mark);
    return jc_task_goes_on(task);
}

/* Measured legs are taken to cost their guess times the scale, and so much more for leaving and for
 * entering each stop. Otherwise every way to a remote stop would look better than those tried. */
struct correction {
    double scale;
    double leaving[JC_STOPS_MAX], entering[JC_STOPS_MAX];
};

static double scale_of(const struct jc_cost_matrix *matrix)
{
    double measured = 1, guessed = 1;

    for (size_t i = 0; i < matrix->count * matrix->count; i++) {
        if (matrix->legs[i].source == MEASURED && matrix->legs[i].cost < UNREACHED) {
            measured += matrix->legs[i].cost;
            guessed += matrix->legs[i].guess;
        }
    }
    return measured / guessed;
}

static double corrected(const struct jc_cost_matrix *matrix, const struct correction *correction,
                        size_t from, size_t to)
{
    return correction->scale * leg_of(matrix, from, to)->guess + correction->leaving[from] +
           correction->entering[to];
}

/* One leg may be a fluke, so the mean error counts two more that had none. */
static void fit(const struct jc_cost_matrix *matrix, struct correction *correction, size_t stop,
                bool is_leaving)
{
    double *term = is_leaving ? &correction->leaving[stop] : &correction->entering[stop];
    double error = 0, legs = 2;

    *term = 0;
    for (size_t other = 0; other < matrix->count; other++) {
        const size_t from = is_leaving ? stop : other, to = is_leaving ? other : stop;

        if (leg_of(matrix, from, to)->source == MEASURED) {
            error += leg_of(matrix, from, to)->cost - corrected(matrix, correction, from, to);
            legs++;
        }
    }
    *term = error / legs;
}

struct jc_leg_costs jc_matrix_costs(struct jc_cost_matrix *matrix, double weight)
{
    struct correction correction = {.scale = scale_of(matrix)};

    for (unsigned pass = 0; pass < 2 * FITTING_PASSES; pass++)
        for (size_t stop = 0; stop < matrix->count; stop++)
            fit(matrix, &correction, stop, pass % 2 == 0);
    for (size_t from = 0; from < matrix->count; from++) {
        for (size_t to = 0; to < matrix->count; to++) {
            const struct jc_matrix_leg *leg = leg_of(matrix, from, to);
            const double least = correction.scale * leg->guess / 2;

            matrix->costs[from * matrix->count + to] =
                leg->source == GUESSED
                    ? weight * fmax(least, corrected(matrix, &correction, from, to))
                    : leg->cost;
        }
    }
    return (struct jc_leg_costs){matrix->costs, matrix->count};
}

bool jc_matrix_knows(const struct jc_cost_matrix *matrix, size_t from, size_t to)
{
    return leg_of(matrix, from, to)->source != GUESSED;
}

static void note(struct jc_cost_matrix *matrix, size_t from, size_t to, double cost)
{
    struct jc_matrix_leg *leg = leg_of(matrix, from, to);

    if (leg->source == GUESSED)
        *leg = (struct jc_matrix_leg){leg->guess, cost, MEASURED};
}

enum jc_status jc_matrix_measure(struct jc_cost_matrix *matrix, size_t from, size_t to,
                                 enum jc_effort effort)
{
    const struct jc_rules *rules = matrix->query->rules;
    struct jc_request leg = *rules->request;
    struct jc_route route;

    leg.stops[0] = rules->request->stops[from];
    leg.stops[1] = rules->request->stops[to];
    leg.stop_count = 2;
    leg.other_stops = rules->request->stops;
    leg.other_stop_count = rules->request->stop_count;
    leg.fuel = fuel_on_leaving(rules, from);
    leg.charge = from == 0 ? leg.charge : JC_BOOST_NONE;
    leg.effort = effort;
    leg.algorithm = JC_ALGORITHM_AUTO;

    const enum jc_status status = jc_plot_trial(matrix->query, &leg, &route);

    note(matrix, from, to,
         status == JC_OK ? price_hops(rules, route.hops, route.hops + route.jumps) : UNREACHED);
    matrix->plots++;
    matrix->jumps += status == JC_OK ? route.jumps : FAILURE_JUMPS;
    free(route.hops);
    return jc_is_verdict(status) ? JC_OK : status;
}

void jc_matrix_learn(struct jc_cost_matrix *matrix, const struct jc_stop_order *order,
                     const struct jc_request *ordered, const struct jc_route *route)
{
    uint32_t hops[JC_STOPS_MAX];
    const size_t count = jc_route_find_stops(route, ordered, hops);

    for (size_t i = 1; i < count; i++)
        note(matrix, order->stops[i - 1], order->stops[i],
             price_hops(matrix->query->rules, &route->hops[hops[i - 1]], &route->hops[hops[i]]));
}
