/* Where boost stars are rare, a route lives on a few lucky chains of them, which no density can
 * show. There the field takes the real stars into account. */
#ifndef JC_FIELD_SPARSE_BOOSTS_H
#define JC_FIELD_SPARSE_BOOSTS_H

#include "field/grid.h"

struct jc_sparse_boost {
    struct jc_vector at;
    float value;       /* The cost from there, once the march has found it. */
    float cost_per_ly; /* Of plain jumps nearby. */
    float link_ly;     /* Other boost stars so near may go straight to it. */
    uint32_t boost;
};

/* A zeroed one has none. */
struct jc_sparse_boosts {
    struct jc_sparse_boost *items;
    size_t count, capacity;
    struct jc_grid bins;
    uint32_t *firsts; /* Of each bin's stars, and one more for the end. */
};

/* The coarse grid's few_boosts: as many as leave luck a part to play for this ship, unless the open
 * cubes would then have more than `most` in all. */
float jc_sparse_boosts_limit(const struct jc_grid *coarse, const struct jc_speed_model *speed,
                             float most);

/* Far enough to take in a good choice of boost stars, at that density of them. */
float jc_link_ly(const struct jc_speed_model *speed, float density);

/* Collects them from the open cubes of the coarse grid, which all lie in the extent. */
void jc_sparse_boosts_gather(struct jc_task *task, struct jc_sparse_boosts *sparse,
                             const struct jc_grid *coarse, const struct jc_speed_model *speed,
                             struct jc_extent extent);

/* No star in the 250 ly cube around that point has a lower value. */
float jc_sparse_boosts_least(const struct jc_sparse_boosts *sparse, struct jc_vector at);

/* The cost from a point by plain jumps to the star, and on from there. */
static inline float jc_sparse_boost_via(const struct jc_sparse_boost *star, struct jc_vector at)
{
    return star->value + jc_vector_distance(at, star->at) * star->cost_per_ly;
}

/* Of those within the radius, the one for which that is least and under `most`; or NULL. */
const struct jc_sparse_boost *jc_sparse_boosts_best(const struct jc_sparse_boosts *sparse,
                                                    struct jc_vector at, float radius_ly,
                                                    float most);

/* NULL if there is none at that point. */
const struct jc_sparse_boost *jc_sparse_boost_at(const struct jc_sparse_boosts *sparse,
                                                 struct jc_vector at);

#endif
