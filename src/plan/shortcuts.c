#include "plan/shortcuts.h"

#include <string.h>

#include "plan/refuel_stops.h"
#include "search/one_tank.h"

enum { MOST_SKIPPED = 4 }; /* Systems in a row. */

/* Of the jump between two steps and those that follow, up to the first full tank from `last`
 * on, which forgets what came before. Infinite if they cannot be flown. */
static double cost_until_refuel(const struct jc_rules *rules, struct jc_state state,
                                const struct jc_step *from, const struct jc_step *to,
                                const struct jc_step *last, const struct jc_step *end)
{
    for (; to < end; from = to++) {
        if (!jc_state_jump(rules, &state, &from->node, from->boost, &to->node))
            return INFINITY;
        if (to->refuel)
            jc_state_refuel(rules, &state, &to->node);
        if (to >= last && state.fuel >= rules->ship->tank)
            break;
    }
    return jc_state_cost(&state, JC_INJECTION_COST);
}

/* The farthest step that a jump from this one may go to, with no stop left out. */
static struct jc_step *farthest_from(const struct jc_rules *rules, struct jc_step *first,
                                     const struct jc_step *end)
{
    struct jc_step *last = first + 1;

    while (last + 1 < end && last - first <= MOST_SKIPPED &&
           !jc_is_stop(rules->request, last->node.id64))
        last++;
    return last;
}

/* For a ship that sets out from the step in that state. */
static void skip_from(const struct jc_rules *rules, struct jc_path *path, struct jc_step *first,
                      const struct jc_state *state)
{
    const struct jc_step *end = path->items + path->count;
    struct jc_step from = *first;

    if (from.boost == JC_BOOST_GATE || !jc_takes_injection(&from.node, from.boost))
        from.boost = from.node.boost;
    for (struct jc_step *last = farthest_from(rules, first, end); last > first + 1; last--) {
        const double cost = cost_until_refuel(rules, *state, &from, last, last, end);

        if (isfinite(cost) && last->node.id64 != from.node.id64 &&
            cost < cost_until_refuel(rules, *state, first, first + 1, last, end)) {
            *first = from;
            memmove(first + 1, last, (size_t)(end - last) * sizeof *last);
            path->count -= (size_t)(last - first - 1);
            return;
        }
    }
}

enum jc_status jc_take_shortcuts(const struct jc_query *query, struct jc_path *path)
{
    const struct jc_rules *rules = query->rules;
    const size_t count = path->count;
    struct jc_state state = jc_state_start(rules);

    /* On one tank the first shortcuts would take the fuel that search/one_tank spends better. */
    if (rules->costs.free_jumps ||
        (jc_one_tank_applies(rules, path) && rules->injection == JC_BOOST_NONE))
        return JC_OK;
    for (size_t i = 0; i + 2 < path->count; i++) {
        struct jc_step *step = &path->items[i];

        if ((i + 1) % JC_TURNS_PER_GIVING_WAY == 0 && jc_budget_says_stop(query->budget))
            break;
        if (step->refuel)
            jc_state_refuel(rules, &state, &step->node);
        skip_from(rules, path, step, &state);
        jc_state_jump(rules, &state, &step->node, step->boost, &step[1].node);
    }
    return path->count < count ? jc_place_refuels(query, path) : JC_OK;
}
