#include "wire/targets.h"

#include <stdlib.h>

#include "model/access.h"
#include "view/near.h"
#include "wire/system.h"

enum { CANDIDATES_MAX = 256, LATER_CANDIDATES_MAX = 4096 };

/* A candidate costs its distance to the target, in ly, and these, which outweigh all else. */
enum { DEAD_END_LY = 5 * JC_SHORT_BY_MAX_LY, BARRED_LY = 2 * DEAD_END_LY };

struct choice {
    const struct jc_view *view;
    const struct jc_stop_target *target;
    const struct jc_point *unreached;
    size_t unreached_count;
    struct jc_rules rules;
    double range_ly; /* On a full tank. */
};

static enum jc_status can_go_on(const struct choice *choice, const struct jc_node *node, bool *can,
                                struct jc_error *err)
{
    const struct jc_rules *rules = &choice->rules;
    const struct jc_near_query query = {node->at, choice->range_ly * rules->factors[node->boost],
                                        JC_ANY_CLASS, 2};
    struct jc_system itself_and_another[2];
    size_t count;

    if (rules->scoops && !node->has_fuel)
        return jc_view_any_fuel(choice->view, node->at, query.radius_ly,
                                rules->request->max_companion_ls, can, err);
    JC_TRY(jc_view_near(choice->view, &query, itself_and_another, &count, err));
    *can = count == query.limit;
    return JC_OK;
}

/* A full tank before the unknown is worth stopping a jump sooner. */
static enum jc_status add_drawbacks(const struct choice *choice, const struct jc_star *star,
                                    double *cost_ly, struct jc_error *err)
{
    struct jc_node node;
    bool can;

    if (!jc_admit(&choice->rules, star, &node))
        *cost_ly += BARRED_LY;
    if (choice->rules.scoops && !node.has_fuel)
        *cost_ly += fmin(choice->range_ly, JC_SHORT_BY_MAX_LY);
    JC_TRY(can_go_on(choice, &node, &can, err));
    *cost_ly += can ? 0 : DEAD_END_LY;
    return JC_OK;
}

/* What lies around a system that had no route is likely cut off with it. The berth that it is given
 * starts at one jump, and doubles with each failure. */
static bool is_ruled_out(const struct choice *choice, struct jc_point at)
{
    for (size_t i = 0; i < choice->unreached_count; i++)
        if (jc_distance_ly(at, choice->unreached[i]) <= ldexp(choice->range_ly, (int)i))
            return true;
    return false;
}

/* The candidates are nearest first. Only the first may be no nearer than the stop before. */
static enum jc_status find_cheapest(const struct choice *choice, struct jc_point before,
                                    const struct jc_system *candidates, size_t count,
                                    const struct jc_star **best, struct jc_error *err)
{
    const double before_ly = jc_distance_ly(before, choice->target->at);
    double least_ly = INFINITY;

    for (size_t i = 0; i < count; i++) {
        const struct jc_star *star = &candidates[i].star;
        double cost_ly = jc_distance_ly(star->at, choice->target->at);

        if (cost_ly >= least_ly || (i > 0 && cost_ly >= before_ly))
            break;
        if (is_ruled_out(choice, star->at))
            continue;
        if (choice->unreached_count > 0) /* The way in is likeliest on the near side. */
            cost_ly += jc_distance_ly(before, star->at) + cost_ly - before_ly;
        JC_TRY(add_drawbacks(choice, star, &cost_ly, err));
        if (cost_ly < least_ly) {
            least_ly = cost_ly;
            *best = star;
        }
    }
    return JC_OK;
}

static enum jc_status choose(struct choice *choice, struct jc_request *request, bool *chosen,
                             struct jc_error *err)
{
    const struct jc_near_query query = {choice->target->at, JC_SHORT_BY_MAX_LY, JC_ANY_CLASS,
                                        choice->unreached_count == 0 ? CANDIDATES_MAX
                                                                     : LATER_CANDIDATES_MAX};
    struct jc_star *stop = &request->stops[choice->target->stop];
    struct jc_system *candidates = reallocarray(NULL, query.limit, sizeof *candidates);
    const struct jc_star *best = NULL;
    size_t count;

    if (candidates == NULL)
        return jc_fail_nomem(err);

    /* The rules let any stop in, and the ellipse will follow the choice. */
    struct jc_request from_start = *request;
    from_start.stops[1] = from_start.stops[0];
    from_start.stop_count = 2;
    from_start.most_detour = 0;
    jc_rules_init(&choice->rules, &from_start, JC_FEWEST_JUMPS, 0);
    choice->range_ly = fmax(0, jc_ship_range(&request->ship, request->cargo, request->ship.tank) -
                                   request->margin_ly);

    enum jc_status status = jc_view_near(choice->view, &query, candidates, &count, err);
    if (status == JC_OK)
        status = find_cheapest(choice, stop[-1].at, candidates, count, &best, err);
    *chosen = best != NULL;
    if (*chosen)
        *stop = *best;
    free(candidates);
    return status;
}

enum jc_status jc_targets_choose(const struct jc_view *view, struct jc_trip *trip,
                                 struct jc_error *err)
{
    for (size_t i = 0; i < trip->targets.count; i++) {
        struct choice choice = {.view = view, .target = &trip->targets.items[i]};
        bool chosen;

        if (!choice.target->is_settled)
            JC_TRY(choose(&choice, &trip->request, &chosen, err));
    }
    return JC_OK;
}

static const struct jc_stop_target *end_target(const struct jc_trip *trip)
{
    const size_t count = trip->targets.count;

    return count > 0 && trip->targets.items[count - 1].stop == trip->request.stop_count - 1
               ? &trip->targets.items[count - 1]
               : NULL;
}

enum jc_status jc_targets_move_end(const struct jc_view *view, struct jc_trip *trip,
                                   const struct jc_point *unreached, size_t count, bool *moved,
                                   struct jc_error *err)
{
    struct choice choice = {
        .view = view, .target = end_target(trip), .unreached = unreached, .unreached_count = count};

    *moved = false;
    if (choice.target == NULL || choice.target->is_settled)
        return JC_OK;
    return choose(&choice, &trip->request, moved, err);
}

struct jc_point jc_targets_end(const struct jc_trip *trip)
{
    const struct jc_stop_target *target = end_target(trip);

    return target != NULL ? target->at : trip->request.stops[trip->request.stop_count - 1].at;
}

double jc_targets_short_by_ly(const struct jc_trip *trip)
{
    return jc_distance_ly(trip->request.stops[trip->request.stop_count - 1].at,
                          jc_targets_end(trip));
}
