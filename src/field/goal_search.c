#include "field/goal_search.h"

#include "field/tuning.h"
#include "graph/id_sort.h"
#include "graph/neighbours.h"

enum { BARRED_MAX = 1 << 20 }; /* Stars to look through, around one. */

static void add(struct jc_task *task, struct jc_goal_search *search, const struct jc_node *node,
                uint32_t jumps)
{
    uint32_t *number = jc_hash_map_at(task, &search->numbers, node->id64);

    if (number != NULL && *number == 0 &&
        JC_TASK_PUSH(task, &search->stars, ((struct jc_goal_star){node->at, jumps})))
        *number = (uint32_t)search->stars.count;
}

/* Adds the star's neighbours, unless they are plenty. */
static void expand(struct jc_task *task, struct jc_goal_search *search, struct jc_goal_star star,
                   double reach_ly)
{
    struct jc_node nodes[JC_PLENTY_STARS + 1];
    struct jc_neighbours near;
    size_t count = 0;

    jc_neighbours_in_cap(&near, task, JC_TABLE_SYSTEMS, jc_cap_sphere(star.at, reach_ly));
    for (size_t seen = 1; jc_neighbours_next(&near); seen++) {
        count += jc_neighbour_admit(&near, &nodes[count]);
        if (count > JC_PLENTY_STARS || seen - count > BARRED_MAX)
            return;
    }
    jc_sort_by_id64(task, nodes, count, sizeof *nodes);
    for (size_t i = 0; i < count; i++)
        add(task, search, &nodes[i], star.jumps + 1);
}

void jc_goal_search_run(struct jc_task *task, struct jc_goal_search *search,
                        const struct jc_node *goal, size_t most)
{
    const struct jc_rules *rules = task->rules;
    const double fuel = (rules->tops_up ? 1 : JC_LAST_LOAD) * rules->ship->tank;

    add(task, search, goal, 0);
    for (size_t i = 0; i < search->stars.count && search->stars.count < most; i++)
        expand(task, search, search->stars.items[i], jc_rules_reach_ly(rules, 1, fuel));
}

float jc_goal_search_jumps(const struct jc_goal_search *search, uint64_t id64)
{
    const uint32_t number = search->stars.count > 1 ? jc_hash_map_get(&search->numbers, id64) : 0;

    return number == 0 ? INFINITY : (float)search->stars.items[number - 1].jumps;
}
