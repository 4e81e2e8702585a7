/* What a search finds: the systems in order, and what the pilot does in each. */
#ifndef JC_MODEL_PATH_H
#define JC_MODEL_PATH_H

#include "model/state.h"

struct jc_step {
    struct jc_node node;
    uint8_t boost; /* How the ship leaves: the node's own boost, a weaker one, or an injection. */
    bool refuel;
};

/* From the rules' start onwards. A zeroed one is none. */
struct jc_path {
    struct jc_step *items;
    size_t count, capacity;
};

static inline uint32_t jc_path_jumps(const struct jc_path *path)
{
    return (uint32_t)path->count - 1;
}

/* Flies the whole path. False if there is none, or the rules forbid one of its jumps. */
bool jc_path_fly(const struct jc_rules *rules, const struct jc_path *path, struct jc_state *state);

/* By which whole routes are compared. Infinite if it cannot be flown. */
double jc_path_cost(const struct jc_rules *rules, const struct jc_path *path);

/* Keeps the cheaper in `best`, which also wins a tie, and releases the other. */
void jc_path_keep_cheaper(const struct jc_rules *rules, struct jc_path *best,
                          struct jc_path *rival);

/* Leaves it zeroed. */
void jc_path_release(struct jc_path *path);

#endif
