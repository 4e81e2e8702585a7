#include "field/goal_search.h"

#include <stdlib.h>

#include "model/state.h"

/* With more stars than this in reach, density tells enough. */
static const float PLENTY = 12;

/* The share of the tank that the ship is taken to hold, unless its pilot tops up. */
static const float LOAD = 0.7f;

static void add(struct jc_approach *approach, struct jc_task *task, const struct jc_site *site,
                uint32_t jumps)
{
    uint32_t *number = jc_hash_map_at(task, &approach->numbers, site->id64);

    if (number != NULL && *number == 0 &&
        JC_TASK_PUSH(task, &approach->stars, ((struct jc_approach_star){site->at, jumps})))
        *number = (uint32_t)approach->stars.count;
}

bool jc_approach_find(struct jc_approach *approach, struct jc_task *task,
                      const struct jc_rules *rules, const struct jc_site *goal, size_t most)
{
    const struct jc_request *request = rules->request;
    const double load = request->top_up_safe || request->always_refuel ? 1 : LOAD;
    const double reach_ly = jc_flight_range(rules, load * rules->ship->tank) - request->margin_ly;
    struct jc_sites near = {0};

    add(approach, task, goal, 0);
    for (size_t i = 0; i < approach->stars.count && approach->stars.count < most; i++) {
        const struct jc_approach_star star = approach->stars.items[i];

        if (jc_gather(task, rules, JC_TABLE_SYSTEMS, (struct jc_sphere){star.at, reach_ly},
                      (size_t)PLENTY, &near))
            for (size_t k = 0; k < near.count; k++)
                add(approach, task, &near.items[k], star.jumps + 1);
    }
    free(near.items);
    return task->status == JC_OK;
}

float jc_approach_jumps(const struct jc_approach *approach, uint64_t id64)
{
    const uint32_t number =
        approach->stars.count > 1 ? jc_hash_map_get(&approach->numbers, id64) : 0;

    return number == 0 ? INFINITY : (float)approach->stars.items[number - 1].jumps;
}

void jc_approach_release(struct jc_approach *approach)
{
    free(approach->stars.items);
    free(approach->numbers.entries);
    *approach = (struct jc_approach){0};
}
