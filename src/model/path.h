/* What a search finds: the systems in order, and what the pilot does in each. */
#ifndef JC_MODEL_PATH_H
#define JC_MODEL_PATH_H

#include "model/state.h"

struct jc_step {
    struct jc_site site;
    uint8_t boost; /* How the ship leaves: the site's own boost, a weaker one, or an injection. */
    bool refuel;
};

/* From the rules' start to their last stop. A zeroed one is none. */
struct jc_path {
    struct jc_step *items;
    size_t count, capacity;
};

/* Flies the whole path. False if the rules forbid one of its jumps. */
bool jc_path_fly(const struct jc_rules *rules, const struct jc_path *path,
                 struct jc_flight *flight);

/* Leaves it zeroed. */
void jc_path_release(struct jc_path *path);

#endif
