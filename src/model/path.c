#include "model/path.h"

#include <stdlib.h>

#include "base/array.h"

bool jc_path_fly(const struct jc_rules *rules, const struct jc_path *path, struct jc_state *state)
{
    *state = jc_state_start(rules);
    for (size_t i = 0; i + 1 < path->count; i++) {
        const struct jc_step *step = &path->items[i];

        if (step->refuel)
            jc_state_refuel(rules, state, &step->node);
        if (!jc_state_jump(rules, state, &step->node, step->boost, &step[1].node))
            return false;
    }
    return path->count > 0;
}

double jc_path_cost(const struct jc_rules *rules, const struct jc_path *path)
{
    struct jc_state state;

    return jc_path_fly(rules, path, &state) ? jc_state_cost(&state, JC_INJECTION_COST) : INFINITY;
}

void jc_path_put_cheaper_first(const struct jc_rules *rules, struct jc_path *best,
                               struct jc_path *rival)
{
    if (jc_path_cost(rules, rival) < jc_path_cost(rules, best)) {
        const struct jc_path beaten = *best;

        *best = *rival;
        *rival = beaten;
    }
}

void jc_path_keep_cheaper(const struct jc_rules *rules, struct jc_path *best, struct jc_path *rival)
{
    jc_path_put_cheaper_first(rules, best, rival);
    jc_path_release(rival);
}

bool jc_path_append(struct jc_path *path, const struct jc_step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!JC_ARRAY_PUSH(path, steps[i]))
            return false;
    return true;
}

void jc_path_release(struct jc_path *path)
{
    free(path->items);
    *path = (struct jc_path){0};
}
