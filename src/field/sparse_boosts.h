/* Where boost stars are rare, a route lives on a few lucky chains of them, which no density can
 * show. There the field takes the real stars into account, and calls them outposts. */
#ifndef JC_FIELD_SPARSE_BOOSTS_H
#define JC_FIELD_SPARSE_BOOSTS_H

#include "field/grid.h"

struct jc_outpost {
    struct jc_vector at;
    float value;       /* The cost from there, once the march has found it. */
    float cost_per_ly; /* Of walking nearby. */
    uint32_t boost;
    uint64_t id64;
};

/* A zeroed one has none. */
struct jc_outposts {
    struct jc_grid bins; /* Only its layout. */
    uint32_t *firsts;    /* Of each bin's outposts, and one more for the end. */
    JC_ARRAY(struct jc_outpost) all;
};

/* Collects them from the open cubes of the coarse grid that are sparse. */
bool jc_outposts_gather(struct jc_outposts *outposts, struct jc_task *task,
                        const struct jc_rules *rules, const struct jc_grid *coarse);

/* NULL if there is none at that point. */
const struct jc_outpost *jc_outposts_at(const struct jc_outposts *outposts, struct jc_vector at);

void jc_outposts_release(struct jc_outposts *outposts);

#endif
