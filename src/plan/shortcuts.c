#include "plan/shortcuts.h"

#include <string.h>

/* As heavy as it set out. Infinite for a jump beyond its reach. */
static double burn(const struct jc_rules *rules, const struct jc_step *from,
                   const struct jc_step *to)
{
    const struct jc_request *request = rules->request;
    const double factor = rules->factors[from->boost];
    const double distance_ly = jc_distance_ly(from->node.at, to->node.at);

    if (distance_ly == 0 || distance_ly > jc_rules_reach_ly(rules, factor, request->fuel))
        return INFINITY;
    return jc_ship_burn(rules->ship, request->cargo, request->fuel, distance_ly / factor);
}

/* NULL if none can be left out. */
static struct jc_step *cheapest_to_skip(const struct jc_rules *rules, const struct jc_path *path)
{
    struct jc_step *cheapest = NULL;
    double least = INFINITY;

    for (struct jc_step *step = path->items + 1; step + 1 < path->items + path->count; step++) {
        const double direct = burn(rules, step - 1, step + 1);

        if (isinf(direct) || step[-1].boost == JC_BOOST_GATE || step->boost == JC_BOOST_GATE ||
            jc_is_stop(rules->request, step->node.id64))
            continue;

        const double added =
            fmax(0, direct - burn(rules, step - 1, step) - burn(rules, step, step + 1));

        if (added < least) {
            cheapest = step;
            least = added;
        }
    }
    return cheapest;
}

void jc_take_shortcuts(const struct jc_rules *rules, struct jc_path *path)
{
    if (!jc_ship_burns(rules->ship) || rules->scoops)
        return;
    for (struct jc_step *step; (step = cheapest_to_skip(rules, path)) != NULL;) {
        const double cost = jc_path_cost(rules, path);
        const struct jc_step skipped = *step;
        const size_t after = (size_t)(path->items + --path->count - step);

        memmove(step, step + 1, after * sizeof *step);
        if (jc_path_cost(rules, path) >= cost) {
            memmove(step + 1, step, after * sizeof *step);
            *step = skipped;
            path->count++;
            return;
        }
    }
}
