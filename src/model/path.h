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

/* `best` wins a tie. */
void jc_path_put_cheaper_first(const struct jc_rules *rules, struct jc_path *best,
                               struct jc_path *rival);

/* Keeps the cheaper in `best`, and releases the other. */
void jc_path_keep_cheaper(const struct jc_rules *rules, struct jc_path *best,
                          struct jc_path *rival);

/* False when memory is short. */
bool jc_path_append(struct jc_path *path, const struct jc_step *steps, size_t count);

/* Leaves it zeroed. */
void jc_path_release(struct jc_path *path);

#endif
