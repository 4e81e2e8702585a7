/* A strong lower bound on the jumps from anywhere to a leg's end.
 *
 * Argument: more stars can only shorten a route, so suppose that plain stars are everywhere. Then
 * only boost stars and gates matter, and those are few enough to search exactly.
 * Assumes: no jump is longer than bound/relaxed_fuel allows. */
#ifndef JC_BOUND_BOOST_GRAPH_H
#define JC_BOUND_BOOST_GRAPH_H

#include "bound/straight_line.h"

/* A boost star, the entry of a gate, or the end. */
struct jc_boost_vertex {
    struct jc_point at;
    uint16_t jumps; /* To the end. */
    uint8_t boost;
};

/* The vertices, in the order of the index, under a binary tree of bounding boxes. */
struct jc_boost_graph {
    struct jc_task *task;
    uint32_t most_jumps;
    double reach_ly[JC_BOOSTS];
    struct jc_line to_start, to_end;
    double head_start; /* The jumps that a charge at the start is worth. */

    JC_ARRAY(struct jc_boost_vertex) vertices;
    struct jc_boost_branch *branches;
    size_t first_leaf;
    struct jc_boost_vertex witness; /* It settled the last question, and so may settle the next. */
};

/* Considers only routes of at most that many jumps. It is of no use if the task fails. */
void jc_boost_graph_build(struct jc_boost_graph *graph, struct jc_task *task,
                          const struct jc_node *start, const struct jc_node *end,
                          uint32_t most_jumps);

/* False if no star in the box, whose own jump is no longer than that, is on such a route with so
 * few jumps to go. */
bool jc_boost_graph_allows(struct jc_boost_graph *graph, struct jc_box box, double reach_ly,
                           uint32_t jumps);

#endif
