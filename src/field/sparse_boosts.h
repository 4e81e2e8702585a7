/* Where boost stars are rare, a route lives on a few lucky chains of them, which no density can
 * show. There the field takes the real stars into account. */
#ifndef JC_FIELD_SPARSE_BOOSTS_H
#define JC_FIELD_SPARSE_BOOSTS_H

#include "field/grid.h"

struct jc_sparse_boost {
    uint64_t id64;
    struct jc_vector at;
    float value;       /* The cost from there, once the march has found it. */
    float cost_per_ly; /* Of plain jumps nearby. */
    uint32_t boost;
};

/* A zeroed one has none. */
struct jc_sparse_boosts {
    struct jc_sparse_boost *items;
    size_t count, capacity;
    struct jc_grid bins;
    uint32_t *firsts; /* Of each bin's stars, and one more for the end. */
};

/* Collects them from the open cubes of the coarse grid that are sparse, and bins them by that. */
void jc_sparse_boosts_gather(struct jc_task *task, struct jc_sparse_boosts *sparse,
                             const struct jc_grid *coarse);

/* NULL if there is none at that point. */
const struct jc_sparse_boost *jc_sparse_boost_at(const struct jc_sparse_boosts *sparse,
                                                 struct jc_vector at);

#endif
