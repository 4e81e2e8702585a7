/* The last ordinary jumps to a goal that lies in a maze of few stars, counted by a search from the
 * goal itself. A beam that comes from outside cannot tell the one trail that leads there from the
 * many that end. */
#ifndef JC_FIELD_GOAL_SEARCH_H
#define JC_FIELD_GOAL_SEARCH_H

#include "graph/hash_map.h"
#include "graph/neighbours.h"

/* A zeroed one is empty. */
struct jc_approach {
    JC_ARRAY(struct jc_approach_star {
        struct jc_point at;
        uint32_t jumps;
    })
    stars;
    struct jc_hash_map numbers; /* By id64, the place among those, plus one. */
};

/* Goes outwards until stars are plenty, or it knows about `most` of them. */
bool jc_approach_find(struct jc_approach *approach, struct jc_task *task,
                      const struct jc_rules *rules, const struct jc_site *goal, size_t most);

/* Infinite for a system that it does not know. */
float jc_approach_jumps(const struct jc_approach *approach, uint64_t id64);

void jc_approach_release(struct jc_approach *approach);

#endif
