/* How far it is to one end of a leg as the crow flies, where the crow may take gates. */
#ifndef JC_BOUND_STRAIGHT_LINE_H
#define JC_BOUND_STRAIGHT_LINE_H

#include "graph/slices.h"

/* The end itself, or the mouth of a gate. */
struct jc_beacon {
    uint64_t id64;
    struct jc_point at;
    double jumps;  /* From here to the end. */
    uint32_t gate; /* The request's gate that is taken here, */
    uint32_t next; /* and the beacon to head for after it. */
};

/* The end is the first beacon. free(guide.items) releases it. */
struct jc_guide {
    struct jc_beacon *items;
    size_t count, capacity;
    double stride_ly;
};

/* Counts each stretch between gates in whole jumps of that stride, so with the longest that the
 * rules allow it never overestimates. A backward guide leads to where a flight comes from. */
void jc_guide_build(struct jc_guide *guide, struct jc_trial *trial, const struct jc_site *end,
                    double stride_ly, bool backward);

/* Where the chain of beacons from that point begins, by whole jumps. */
const struct jc_beacon *jc_guide_first(const struct jc_guide *guide, struct jc_point from);

struct jc_bearing {
    const struct jc_beacon *beacon;
    double jumps;       /* To the end, by that beacon, not rounded up. */
    double other_jumps; /* By the next best, or infinite. */
};

struct jc_bearing jc_guide_bearing(const struct jc_guide *guide, struct jc_point from);

/* The jumps to the end, not rounded up, if the first can be no longer than that. */
double jc_guide_jumps(const struct jc_guide *guide, const struct jc_site *from, double reach_ly);

/* The least of a bearing's jumps anywhere in the box. */
double jc_guide_box_jumps(const struct jc_guide *guide, struct jc_box box);

/* Faces the sphere towards its best beacon. */
struct jc_slicing jc_guide_slicing(const struct jc_guide *guide, enum jc_table_id table,
                                   struct jc_sphere sphere);

/* The least that jc_guide_jumps() can be for a star that is still to come. */
double jc_guide_slicing_jumps(const struct jc_guide *guide, const struct jc_slicing *slicing,
                              double reach_ly);

/* The sites at both ends of the request's gate. False if the rules bar either. */
bool jc_gate_sites(const struct jc_rules *rules, size_t gate, struct jc_site *from,
                   struct jc_site *to);

/* Finds the open gates that leave a system or, backward, that arrive there, and where each leads.
 * *gate is 0 at first. */
bool jc_gate_next(const struct jc_rules *rules, uint64_t id64, bool backward, size_t *gate,
                  struct jc_site *beyond);

#endif
