#include "plan/partial.h"

#include <stdlib.h>

#include "bound/reachability.h"
#include "graph/neighbours.h"
#include "plan/plot.h"
#include "search/astar.h"
#include "view/near.h"

/* A greedy search can spend its work in a pocket. Then plots aim at places beyond, from the stop
 * backwards, by a share of the way that is left. Stars are thickest in the galactic plane. */
static const struct aim {
    double share;
    bool in_plane;
} AIMS[] = {{0, true}, {0.125, true}, {0.125, false}, {0.25, true}, {0.5, true}, {0.5, false}};

enum { AIM_ROUNDS = 2, AIM_CANDIDATES = 16 };

/* An end that is within one part in so many of the best is not worth more plots. */
enum { END_PRECISION = 32 };

/* Of the sphere in which the far side of a gap is looked for. */
static const double FIRST_RADIUS_LY = 16, RADIUS_GROWTH = 1.25;

/* Where the partial route might end, after so many of the request's stops. */
struct end {
    uint64_t id64;
    size_t stops_before;
};

struct search {
    const struct jc_view *view;
    const struct jc_request *request;
    struct jc_trials *trials;
    struct jc_error *err;

    JC_ARRAY(struct end) ends; /* In the order in which a ship comes to them. */
    size_t ends_before_leg;    /* Those before what is left of the leg that has the gap. */
    struct jc_partial *partial;
};

/* Leaves the hops NULL if there is no route. */
static enum jc_status try_plot(const struct search *search, const struct jc_request *request,
                               struct jc_route *route)
{
    *route = (struct jc_route){0};
    if (jc_trials_are_over(search->trials))
        return JC_OK;

    const enum jc_status status =
        jc_plot(search->view, request, &search->trials->limits, route, search->err);

    return jc_is_verdict(status) ? JC_OK : status;
}

/* An ellipse is drawn around the stops, and so means nothing for others. */
static struct jc_request request_to(const struct search *search, size_t stops_before,
                                    const struct jc_star *end)
{
    struct jc_request request = *search->request;

    jc_make_brief(&request);
    request.stops[stops_before] = *end;
    request.stop_count = stops_before + 1;
    request.most_detour = 0;
    return request;
}

/* The ship as the route leaves it, bound for another system. */
static struct jc_request request_onward(struct jc_request request, const struct jc_route *route,
                                        const struct jc_star *to)
{
    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        request.injections[kind] =
            (uint16_t)(request.injections[kind] - jc_route_injections(route, &request, kind));
    if (route->jumps > 0)
        request.charge = JC_BOOST_NONE;
    request.takes_any = true;
    request.fuel = route->hops[route->jumps].fuel;
    request.stops[0] = request.stops[request.stop_count - 1];
    request.stops[1] = *to;
    request.stop_count = 2;
    return request;
}

static enum jc_status get_star(const struct search *search, uint64_t id64, struct jc_star *star)
{
    struct jc_system system;
    bool found;

    JC_TRY(jc_view_get(search->view, id64, &system, &found, search->err));
    if (!found)
        return jc_fail(search->err, JC_E_CORRUPT,
                       "the index places a system that it has no record of; run verify");
    *star = system.star;
    return JC_OK;
}

/* Whether no ship could get back from the request's end, which takes far less than a plot there. */
static bool is_trap(const struct search *search, struct jc_request request)
{
    struct jc_budget budget = jc_budget_start(&search->trials->limits);
    struct jc_rules rules;
    const struct jc_star start = request.stops[0];

    request.stops[0] = request.stops[request.stop_count - 1];
    request.stops[1] = start;
    request.stop_count = 2;
    request.fuel = request.ship.tank;
    request.top_up_safe = request.always_refuel = false;
    jc_rules_init(&rules, &request, JC_FEWEST_JUMPS, JC_USE_INJECTIONS);
    return jc_reachability(&(struct jc_query){search->view, &rules, &budget, search->err},
                           JC_FIRST_WORK, NULL) == JC_E_NO_ROUTE;
}

/* Makes it the partial route's end, if the ship can get there and back. */
static enum jc_status try_end(struct search *search, struct end end, bool *will_do)
{
    struct jc_route out, back = {0};
    struct jc_star star;

    JC_TRY(get_star(search, end.id64, &star));

    struct jc_request request = request_to(search, end.stops_before, &star);

    request.takes_any = *will_do = false;
    if (is_trap(search, request))
        return JC_OK;

    enum jc_status status = try_plot(search, &request, &out);

    if (out.hops != NULL) {
        const struct jc_request homeward = request_onward(request, &out, &request.stops[0]);

        status = try_plot(search, &homeward, &back);
    }
    *will_do = back.hops != NULL && !back.uses_reserve;
    if (*will_do) {
        free(search->partial->route.hops);
        search->partial->request = request;
        search->partial->route = out;
    } else {
        free(out.hops);
    }
    free(back.hops);
    return status;
}

/* The last few ends are the likeliest to be traps, so it steps back ever faster, and then bisects.
 * The first end is the start. */
static enum jc_status choose_end(struct search *search)
{
    size_t good = 0, bad = search->ends.count;
    bool will_do;

    JC_TRY(try_end(search, search->ends.items[0], &will_do));
    for (size_t stride = 1; bad - good > 1 + good / END_PRECISION; stride *= 2) {
        const size_t half = (bad - good) / 2, index = bad - JC_MIN(stride, half);

        JC_TRY(try_end(search, search->ends.items[index], &will_do));
        *(will_do ? &good : &bad) = index;
    }
    return JC_OK;
}

static enum jc_status add_end(struct search *search, uint64_t id64, size_t stops_before)
{
    return JC_ARRAY_PUSH(&search->ends, ((struct end){id64, stops_before}))
               ? JC_OK
               : jc_fail_nomem(search->err);
}

/* The route goes through the request's stops from that one on, as far as it gets. */
static enum jc_status add_hops(struct search *search, const struct jc_route *route, size_t stop)
{
    for (uint32_t i = 0; i <= route->jumps; i++) {
        if (i > 0)
            JC_TRY(add_end(search, route->hops[i].id64, stop));
        while (stop < search->partial->gap.stop &&
               search->request->stops[stop].id64 == route->hops[i].id64)
            stop++;
    }
    return JC_OK;
}

/* Finds the last stop that has a route, by bisection, and sets *leg to the one after. */
static enum jc_status pass_stops(struct search *search, struct jc_request *leg)
{
    const struct jc_star *stops = search->request->stops;
    size_t good = 0, bad = search->request->stop_count - 1;
    struct jc_route longest = {0};
    enum jc_status status = add_end(search, stops[0].id64, 1);

    *leg = request_to(search, 1, &stops[1]);
    while (bad - good > 1 && status == JC_OK) {
        const size_t stop = good + (bad - good) / 2;
        struct jc_request request = request_to(search, stop, &stops[stop]);
        struct jc_route route;

        request.most_detour = search->request->most_detour;
        status = try_plot(search, &request, &route);
        *(route.hops != NULL ? &good : &bad) = stop;
        if (route.hops != NULL) {
            *leg = request_onward(request, &route, &stops[stop + 1]);
            free(longest.hops);
            longest = route;
        }
    }
    leg->most_detour = search->request->most_detour;
    search->partial->gap.stop = bad;
    if (status == JC_OK && longest.hops != NULL)
        status = add_hops(search, &longest, 1);
    search->ends_before_leg = search->ends.count;
    free(longest.hops);
    return status;
}

/* Adds the ends along the way that comes nearest to the leg's stop, and moves the gap to the last.
 * Sets *is_stuck if the work ran out. */
static enum jc_status head_for_stop(struct search *search, const struct jc_request *leg,
                                    struct jc_point *reached, bool *is_stuck)
{
    struct jc_budget budget = jc_budget_start(&search->trials->limits);
    struct jc_rules rules;
    const struct jc_query query = {search->view, &rules, &budget, search->err};
    struct jc_path whole = {0}, nearest = {0};
    struct jc_astar greedy = {JC_SHEER_GREEDINESS, JC_FIRST_WORK, .nearest = &nearest};

    jc_rules_init(&rules, leg, JC_FEWEST_JUMPS, jc_flown_relaxations(leg));

    enum jc_status status = jc_astar(&query, &greedy, &whole);

    /* The leg can be flown after all, so the gap lies elsewhere. */
    if (whole.count > 0)
        search->partial->gap.stop = 0;
    *is_stuck = whole.count == 0 && greedy.spent_work;
    *reached = nearest.count > 0 ? nearest.items[nearest.count - 1].node.at : rules.start.at;
    status = jc_is_verdict(status) ? JC_OK : status;
    for (size_t i = 1; whole.count == 0 && i < nearest.count && status == JC_OK; i++)
        status = add_end(search, nearest.items[i].node.id64, search->partial->gap.stop);
    jc_path_release(&whole);
    jc_path_release(&nearest);
    return status;
}

/* A system near there that the leg may use, and that is a long jump nearer to its stop. */
static enum jc_status find_aim(const struct search *search, const struct jc_request *leg,
                               struct jc_point reached, struct aim aim, struct jc_star *star,
                               bool *found)
{
    const struct jc_point stop = leg->stops[1].at;
    const struct jc_point centre = {
        stop.x + (int32_t)(aim.share * (reached.x - stop.x)),
        aim.in_plane ? 0 : stop.y + (int32_t)(aim.share * (reached.y - stop.y)),
        stop.z + (int32_t)(aim.share * (reached.z - stop.z))};
    const double left_ly = jc_distance_ly(reached, stop);
    const struct jc_near_query query = {centre, left_ly / 4, JC_ANY_CLASS, AIM_CANDIDATES};
    struct jc_system systems[AIM_CANDIDATES];
    struct jc_rules rules;
    struct jc_node node;
    size_t count;

    JC_TRY(jc_view_near(search->view, &query, systems, &count, search->err));
    jc_rules_init(&rules, leg, JC_FEWEST_JUMPS, 0);
    *found = false;
    for (size_t i = 0; i < count && !*found; i++) {
        *star = systems[i].star;
        *found = star->id64 != leg->stops[1].id64 && jc_admit(&rules, star, &node) &&
                 (node.has_fuel || !rules.scoops) &&
                 jc_distance_ly(star->at, stop) < left_ly - rules.longest_ly;
    }
    return JC_OK;
}

/* If a plot gets to that aim, its hops replace the leg's ends, and the leg goes on from there. */
static enum jc_status try_aim(struct search *search, struct jc_request *leg,
                              struct jc_point reached, struct aim aim, bool *passed)
{
    struct jc_request request = *leg;
    struct jc_route route;

    JC_TRY(find_aim(search, leg, reached, aim, &request.stops[1], passed));
    if (!*passed)
        return JC_OK;
    JC_TRY(try_plot(search, &request, &route));
    *passed = route.hops != NULL;
    if (!*passed)
        return JC_OK;
    search->ends.count = search->ends_before_leg;

    const enum jc_status status = add_hops(search, &route, search->partial->gap.stop);

    search->ends_before_leg = search->ends.count;
    *leg = request_onward(request, &route, &leg->stops[1]);
    free(route.hops);
    return status;
}

/* The system nearest to `from` of those that are nearer to the stop, which is one of them. */
static enum jc_status find_far_side(const struct search *search, const struct jc_request *leg,
                                    struct jc_point from)
{
    const struct jc_point stop = leg->stops[1].at;
    const int64_t to_go_sq = jc_distance_sq(from, stop);
    struct jc_budget budget = jc_budget_start(&search->trials->limits);
    const struct jc_query query = {search->view, NULL, &budget, search->err};
    struct jc_task task = jc_task_start(&query, JC_ENDLESS_WORK);
    uint64_t *id64 = &search->partial->gap.to_id64;
    int64_t least_sq = to_go_sq;
    struct jc_sphere sphere = {from, FIRST_RADIUS_LY / RADIUS_GROWTH};
    struct jc_neighbours near;

    *id64 = leg->stops[1].id64;
    do {
        sphere.radius_ly *= RADIUS_GROWTH;
        jc_neighbours_in_cap(&near, &task, JC_TABLE_SYSTEMS,
                             jc_cap_towards(sphere, stop, jc_distance_ly(from, stop)));
        while (jc_neighbours_next(&near) && jc_task_spend(&task, 1)) {
            const int64_t square = jc_distance_sq(from, jc_neighbour_at(&near));

            if (jc_distance_sq(jc_neighbour_at(&near), stop) < to_go_sq &&
                (square < least_sq || (square == least_sq && jc_neighbour_id64(&near) < *id64))) {
                least_sq = square;
                *id64 = jc_neighbour_id64(&near);
            }
        }
    } while (least_sq > jc_radius_sq(sphere.radius_ly) && jc_task_goes_on(&task));

    const enum jc_status status = jc_task_finish(&task, true);

    return jc_is_verdict(status) ? JC_OK : status;
}

static enum jc_status find_gap(struct search *search)
{
    struct jc_request leg;
    struct jc_point reached;
    bool is_stuck, passed = true;

    JC_TRY(pass_stops(search, &leg));
    JC_TRY(head_for_stop(search, &leg, &reached, &is_stuck));
    for (unsigned round = 0; round < AIM_ROUNDS && is_stuck && passed; round++) {
        passed = false;
        for (size_t i = 0; i < JC_COUNT(AIMS) && !passed; i++)
            JC_TRY(try_aim(search, &leg, reached, AIMS[i], &passed));
        if (passed)
            JC_TRY(head_for_stop(search, &leg, &reached, &is_stuck));
    }
    search->partial->gap.from_id64 = search->ends.items[search->ends.count - 1].id64;
    JC_TRY(find_far_side(search, &leg, reached));

    /* A search that was stopped would put the gap where there is none. */
    if (search->trials->cut_short)
        search->partial->gap.stop = 0;
    return JC_OK;
}

enum jc_status jc_partial_find(const struct jc_view *view, const struct jc_request *request,
                               struct jc_trials *trials, struct jc_partial *partial,
                               struct jc_error *err)
{
    struct search search = {view, request, trials, err, .partial = partial};

    *partial = (struct jc_partial){0};

    enum jc_status status = find_gap(&search);

    if (status == JC_OK)
        status = choose_end(&search);
    free(search.ends.items);
    return status;
}
