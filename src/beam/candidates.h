/* The moves that a beam has been offered, by the layer at which they end and the group that they
 * compete in. Only the best of each are kept, and its limit tells scouts what is worth offering. */
#ifndef JC_BEAM_CANDIDATES_H
#define JC_BEAM_CANDIDATES_H

#include "beam/lanes.h"
#include "graph/min_cache.h"

enum { JC_LAYER_RING = 16 }; /* An offer lies fewer layers ahead than this. */

/* Labels compete only with their like. Those at boost stars are grouped by lane. Walkers, at
 * ordinary stars, are grouped by fuel and by whether they have used an odd number of injections, so
 * that those stuck at a gap do not crowd out those who have paid to cross it. */
enum {
    JC_WALK_FUEL_GROUPS = 3,
    JC_FIRST_WALK_GROUP = JC_LANES,
    JC_GOAL_GROUP = JC_FIRST_WALK_GROUP + 2 * JC_WALK_FUEL_GROUPS,
    JC_GROUPS,
};

enum jc_target { JC_TARGET_HIGHWAY, JC_TARGET_WALK, JC_TARGET_GOAL };

struct jc_offer {
    float score;     /* The expected cost of the whole route. */
    uint32_t key;    /* Of the state that it leads to. Each state keeps only its best offer. */
    uint32_t origin; /* By which the target's owner finds it. */
    uint16_t parent; /* Among the labels of the layer that it starts from. */
    uint8_t target;
    uint8_t stones; /* Ordinary stars on the way. */
    uint8_t retries;
    uint8_t boost; /* How it leaves the parent. */
    bool refuel;
};

struct jc_offers {
    struct jc_offer *items;
    size_t count, capacity;
};

struct jc_agenda {
    struct jc_task *task;
    uint32_t room[JC_GROUPS]; /* The offers that a group keeps; for the owner to set. */

    float limits[JC_LAYER_RING][JC_GROUPS];
    struct jc_offers offers[JC_LAYER_RING][JC_GROUPS];
    struct jc_marks best;
    JC_ARRAY(uint64_t) ranks;
    struct jc_offers taken;
};

/* For about that many offers in a layer. It must be released even on failure. */
bool jc_agenda_init(struct jc_agenda *agenda, struct jc_task *task, uint32_t width);

void jc_agenda_release(struct jc_agenda *agenda);

/* An offer must score under this to be kept. It is infinite until the group has been full. */
static inline float jc_agenda_limit(const struct jc_agenda *agenda, uint32_t layer, unsigned group)
{
    return agenda->limits[layer % JC_LAYER_RING][group];
}

void jc_agenda_add(struct jc_agenda *agenda, uint32_t layer, unsigned group, struct jc_offer offer);

/* Empties the group, and returns its offers, best first. They last until the next call. */
const struct jc_offers *jc_agenda_take(struct jc_agenda *agenda, uint32_t layer, unsigned group);

bool jc_agenda_is_empty(const struct jc_agenda *agenda);

#endif
