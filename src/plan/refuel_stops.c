#include "plan/refuel_stops.h"

#include <stdlib.h>

/* Far above the jumps on any real tank. It keeps the pass from taking quadratic time. */
enum { JUMPS_PER_TANK_MAX = 256 };

/* The best way to leave a step with a full tank. */
struct refuel {
    struct jc_state state;
    uint32_t previous; /* The step of the refuel before, plus one; 0 if there is none. */
    bool reached;
};

/* Flies on from a step without refuelling, and offers each refuel that it passes, and the end. */
static void fly_on(const struct jc_rules *rules, const struct jc_path *path, uint32_t first,
                   struct jc_state state, uint32_t previous, struct refuel *refuels)
{
    const uint32_t last = jc_path_jumps(path);

    for (uint32_t i = first; i < last && (previous == 0 || i - first < JUMPS_PER_TANK_MAX); i++) {
        const struct jc_step *step = &path->items[i];
        struct refuel *next = &refuels[i + 1];

        if (!jc_state_jump(rules, &state, &step->node, step->boost, &step[1].node))
            return;

        struct jc_state filled = state;

        if (i + 1 < last)
            jc_state_refuel(rules, &filled, &step[1].node);
        if ((i + 1 == last || step[1].node.has_fuel) &&
            (!next->reached || filled.cost < next->state.cost))
            *next = (struct refuel){filled, previous, true};
    }
}

/* A full tank forgets what came before, so the cheapest set of refuels is a shortest path. Putting
 * each off as long as possible would not do: it leaves the ship heavier afterwards. */
static void choose_refuels(const struct jc_rules *rules, struct jc_path *path,
                           struct refuel *refuels)
{
    const uint32_t last = jc_path_jumps(path);
    struct jc_state state = jc_state_start(rules);

    fly_on(rules, path, 0, state, 0, refuels);
    if (jc_state_can_refuel(rules, &state, &path->items[0].node)) {
        jc_state_refuel(rules, &state, &path->items[0].node);
        refuels[0] = (struct refuel){state, 0, true};
    }
    for (uint32_t i = 0; i < last; i++)
        if (refuels[i].reached)
            fly_on(rules, path, i, refuels[i].state, i + 1, refuels);
    if (!refuels[last].reached ||
        jc_state_cost(&refuels[last].state, JC_INJECTION_COST) > jc_path_cost(rules, path))
        return;
    for (uint32_t i = 0; i <= last; i++)
        path->items[i].refuel = false;
    for (uint32_t number = refuels[last].previous; number != 0;
         number = refuels[number - 1].previous)
        path->items[number - 1].refuel = true;
}

/* Returns the path's cost, which was `cost` before. */
static double try_boost(const struct jc_rules *rules, struct jc_path *path, struct jc_step *step,
                        enum jc_boost weaker, double cost)
{
    const uint8_t boost = step->boost;

    if (jc_distance_ly(step->node.at, step[1].node.at) >
        jc_rules_reach_ly(rules, rules->factors[weaker], 0))
        return cost;
    step->boost = (uint8_t)weaker;

    const double new_cost = jc_path_cost(rules, path);

    if (new_cost >= cost)
        step->boost = boost;
    return fmin(cost, new_cost);
}

static void drop_boosts(const struct jc_rules *rules, struct jc_path *path)
{
    double cost = jc_path_cost(rules, path);

    assert(isfinite(cost));

    /* A charge that the drive already holds cannot be declined. */
    for (size_t i = jc_starts_charged(rules); i + 1 < path->count; i++) {
        struct jc_step *step = &path->items[i];

        if (step->boost >= JC_BOOST_BASIC)
            cost = try_boost(rules, path, step, step->node.boost, cost);
        if (step->boost != JC_BOOST_NONE && step->boost != JC_BOOST_GATE)
            cost = try_boost(rules, path, step, JC_BOOST_NONE, cost);
    }
}

static bool has_to_spare(const struct jc_rules *rules, const struct jc_state *at_end,
                         enum jc_boost injection)
{
    const unsigned kind = injection - JC_BOOST_BASIC;

    return at_end->injected[kind] < rules->request->injections[kind];
}

/* Every grade costs the same, but the better ones take rarer materials. */
static void weaken_injections(const struct jc_rules *rules, struct jc_path *path)
{
    struct jc_state state, tried;

    jc_path_fly(rules, path, &state);
    for (struct jc_step *step = path->items; step + 1 < path->items + path->count; step++) {
        for (enum jc_boost weaker = JC_BOOST_BASIC;
             weaker < step->boost && jc_takes_injection(&step->node, step->boost); weaker++) {
            const uint8_t boost = step->boost;

            step->boost = (uint8_t)weaker;
            if (rules->factors[weaker] > rules->factors[step->node.boost] &&
                has_to_spare(rules, &state, weaker) && jc_path_fly(rules, path, &tried) &&
                tried.cost <= state.cost)
                state = tried;
            else
                step->boost = boost;
        }
    }
}

enum jc_status jc_place_refuels(const struct jc_query *query, struct jc_path *path)
{
    if (query->rules->scoops) {
        struct refuel *refuels = calloc(path->count, sizeof *refuels);

        if (refuels == NULL)
            return jc_fail_nomem(query->err);
        choose_refuels(query->rules, path, refuels);
        free(refuels);
    }
    drop_boosts(query->rules, path);
    weaken_injections(query->rules, path);
    return JC_OK;
}
