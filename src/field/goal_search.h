/* The last plain jumps to a goal that lies among few stars, counted by a search from the goal
 * itself. A beam that comes from outside cannot tell the one trail that leads there from the many
 * that end. */
#ifndef JC_FIELD_GOAL_SEARCH_H
#define JC_FIELD_GOAL_SEARCH_H

#include "graph/hash_map.h"

struct jc_goal_star {
    struct jc_point at;
    uint32_t jumps;
};

/* A zeroed one is empty. */
struct jc_goal_search {
    JC_ARRAY(struct jc_goal_star) stars;
    struct jc_hash_map numbers; /* By id64, the place among those, plus one. */
};

/* Goes outwards until stars are plenty, or it knows about `most` of them. */
void jc_goal_search_run(struct jc_task *task, struct jc_goal_search *search,
                        const struct jc_node *goal, size_t most);

/* Infinite for a system that it does not know. */
float jc_goal_search_jumps(const struct jc_goal_search *search, uint64_t id64);

#endif
