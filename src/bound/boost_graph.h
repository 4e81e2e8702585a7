/* A strong lower bound on the jumps to a leg's end, at a fixed range. If ordinary stars were
 * everywhere, only boost stars and gates would matter. Those are few enough to search exactly. */
#ifndef JC_BOUND_BOOST_GRAPH_H
#define JC_BOUND_BOOST_GRAPH_H

#include "bound/straight_line.h"

/* A boost star, the mouth of a gate, or the end. */
struct jc_joint {
    struct jc_point at;
    uint16_t jumps; /* To the end. */
    uint8_t boost;
};

/* The boost stars, in the order of the index, under a binary tree of bounding boxes. */
struct jc_skeleton {
    struct jc_trial *trial;
    uint32_t most_jumps;
    double reach_ly[JC_BOOSTS];
    struct jc_guide to_start, to_end;
    double head_start; /* The jumps that a charge at the start is worth. */

    JC_ARRAY(struct jc_joint) joints;
    struct jc_limb *limbs;
    size_t first_leaf;
    struct jc_joint witness; /* It settled the last question, and so may settle the next. */
};

/* Considers only routes of at most that many jumps. Release it even if the trial fails. */
void jc_skeleton_build(struct jc_skeleton *skeleton, struct jc_trial *trial,
                       const struct jc_site *start, const struct jc_site *end, uint32_t most_jumps);

/* False if no star in the box, whose own jump is no longer than that, is on such a route with so
 * few jumps to go. */
bool jc_skeleton_allows(struct jc_skeleton *skeleton, struct jc_box box, double reach_ly,
                        uint32_t jumps);

void jc_skeleton_release(struct jc_skeleton *skeleton);

#endif
