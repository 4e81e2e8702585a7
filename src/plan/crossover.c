#include "plan/crossover.h"

#include "plan/section.h"

enum { MOST_DRIFT = 64 }; /* Jumps that one path may gain on the other, between two meetings. */

static const double LEAST_GAIN = 0.01; /* A stretch that only wins a tie is not worth a splice. */

/* A system that both paths pass, by its step in each. */
struct meeting {
    size_t best, rival;
};

/* The one before. Both paths begin in the same system, so there is one. */
static struct meeting meeting_before(const struct jc_path *best, const struct jc_path *rival,
                                     struct meeting later)
{
    for (size_t back = 1; back < later.best; back++) {
        const size_t most = JC_MIN(back + MOST_DRIFT, later.rival - 1);

        for (size_t other = back > MOST_DRIFT ? back - MOST_DRIFT : 1; other <= most; other++)
            if (best->items[later.best - back].node.id64 ==
                rival->items[later.rival - other].node.id64)
                return (struct meeting){later.best - back, later.rival - other};
    }
    return (struct meeting){0, 0};
}

/* A stop must not be left out, and the stock may have no more injections. */
static bool may_swap(const struct jc_rules *rules, const struct jc_path *best,
                     const struct jc_path *rival, struct meeting from, struct meeting to)
{
    for (size_t i = from.best + 1; i < to.best; i++)
        if (jc_is_stop(rules->request, best->items[i].node.id64))
            return false;
    for (const struct jc_step *step = &rival->items[from.rival]; step < &rival->items[to.rival];
         step++)
        if (jc_takes_injection(&step->node, step->boost))
            return false;
    return true;
}

/* Roughly, since the refuels are placed afresh after a swap. */
static double cost_of_jumps(const struct jc_rules *rules, const struct jc_path *path, size_t first,
                            size_t last)
{
    const struct jc_ship *ship = rules->ship;
    const double tonne = rules->costs.burnt_tonne + rules->costs.scooped_tonne;
    double cost = 0;

    for (const struct jc_step *step = &path->items[first]; step < &path->items[last]; step++) {
        const double distance_ly = jc_distance_ly(step->node.at, step[1].node.at);

        cost += jc_cost_of_jump(&rules->costs, step->boost, step->node.boost_ls);
        if (tonne > 0 && step->boost != JC_BOOST_GATE)
            cost += tonne * jc_ship_burn(ship, rules->request->cargo, ship->tank,
                                         distance_ly / rules->factors[step->boost]);
    }
    return cost;
}

static bool may_gain(const struct jc_rules *rules, const struct jc_path *best,
                     const struct jc_path *rival, struct meeting from, struct meeting to)
{
    return jc_path_jumps(best) - (to.best - from.best) + (to.rival - from.rival) <=
               rules->most_jumps &&
           cost_of_jumps(rules, rival, from.rival, to.rival) + LEAST_GAIN <
               cost_of_jumps(rules, best, from.best, to.best);
}

enum jc_status jc_cross_over(const struct jc_query *query, struct jc_path *best,
                             struct jc_path *rival)
{
    enum jc_status status = JC_OK;

    jc_path_put_cheaper_first(query->rules, best, rival);
    if (best->count > 0 && rival->count > 0) {
        struct meeting to = {jc_path_jumps(best), jc_path_jumps(rival)};

        /* From the end, so that the numbers of the steps that are left hold. */
        while (to.best > 0 && to.rival > 0 && status == JC_OK) {
            const struct meeting from = meeting_before(best, rival, to);
            const struct jc_path stretch = {rival->items + from.rival,
                                            .count = to.rival - from.rival + 1};

            if (may_gain(query->rules, best, rival, from, to) &&
                may_swap(query->rules, best, rival, from, to))
                status = jc_splice(query, best, from.best, to.best, &stretch);
            to = from;
        }
    }
    jc_path_release(rival);
    return status;
}
