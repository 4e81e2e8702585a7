/* The moves that a beam may make, by the layer at which they end and the group that they compete
 * in. Only the best of each are kept, and its limit says what is still worth putting forward. */
#ifndef JC_BEAM_CANDIDATES_H
#define JC_BEAM_CANDIDATES_H

#include "beam/lanes.h"
#include "graph/min_cache.h"

enum { JC_LAYER_RING = 16 }; /* A candidate lies fewer layers ahead than this. */

_Static_assert(JC_FILLERS_MAX + 1 < (int)JC_LAYER_RING, "a bridge must not lap the ring");

/* Labels compete only with their like. Those at boost stars are grouped by lane. Those at plain
 * stars are grouped by fuel and by whether they have used an odd number of injections, so that
 * those stuck at a gap do not crowd out those who have paid to cross it. */
enum {
    JC_FIRST_PLAIN_GROUP = JC_LANES,
    JC_GOAL_GROUP = JC_FIRST_PLAIN_GROUP + 2 * JC_PLAIN_BANDS,
    JC_GROUPS,
};

enum jc_target { JC_TARGET_BOOST, JC_TARGET_PLAIN, JC_TARGET_GOAL };

struct jc_candidate {
    float score;     /* The expected cost of the whole route. */
    uint32_t key;    /* Of the label that it leads to. Each key keeps only its best candidate. */
    uint32_t origin; /* By which the target's owner finds it. */
    uint16_t parent; /* Among the labels of the layer that it starts from. */
    uint8_t target;
    uint8_t fillers;
    uint8_t retries;
    uint8_t boost; /* How it leaves the parent. */
    bool refuel;
};

struct jc_candidate_list {
    struct jc_candidate *items;
    size_t count, capacity;
};

struct jc_candidates {
    struct jc_task *task;
    uint32_t room[JC_GROUPS]; /* The candidates that a group keeps; for the owner to set. */

    float limits[JC_LAYER_RING][JC_GROUPS];
    struct jc_candidate_list lists[JC_LAYER_RING][JC_GROUPS];
    struct jc_min_cache best;
    JC_ARRAY(uint64_t) ranks;
    struct jc_candidate_list taken;
};

/* For about that many candidates in a layer. */
bool jc_candidates_init(struct jc_candidates *all, struct jc_task *task, uint32_t width);

/* A candidate must score under this to be kept. It is infinite until the group has been full. */
static inline float jc_candidates_limit(const struct jc_candidates *all, uint32_t layer,
                                        unsigned group)
{
    return all->limits[layer % JC_LAYER_RING][group];
}

void jc_candidates_add(struct jc_candidates *all, uint32_t layer, unsigned group,
                       struct jc_candidate candidate);

/* Empties the group, and returns its candidates, best first. They last until the next call. */
const struct jc_candidate_list *jc_candidates_take(struct jc_candidates *all, uint32_t layer,
                                                   unsigned group);

bool jc_candidates_are_none(const struct jc_candidates *all);

#endif
