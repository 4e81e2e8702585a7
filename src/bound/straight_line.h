/* The jumps to one end of a leg in straight lines, by way of any gates.
 *
 * Argument: a route is stretches of jumps with gates between them. A stretch is no shorter than the
 * line between its ends, so it has at least that length over the longest jump, rounded up.
 * Assumes: no jump is longer than the stride, but for a first whose reach is given. */
#ifndef JC_BOUND_STRAIGHT_LINE_H
#define JC_BOUND_STRAIGHT_LINE_H

#include "graph/slices.h"

/* The end itself, or where a gate is entered. */
struct jc_waypoint {
    uint64_t id64;
    struct jc_point at;
    double jumps;  /* From here to the end. */
    uint32_t gate; /* The request's gate that is taken here, */
    uint32_t next; /* and the waypoint to head for after it. */
};

/* The end is the first waypoint. */
struct jc_line {
    struct jc_waypoint *items;
    size_t count, capacity;
    double stride_ly;
};

/* A backward line leads to where a ship comes from. It is of no use if the task fails. */
struct jc_line jc_line_to(struct jc_task *task, const struct jc_node *end, double stride_ly,
                          bool backward);

/* Where the best chain of waypoints from that point begins, by whole jumps. */
const struct jc_waypoint *jc_line_first(const struct jc_line *line, struct jc_point from);

/* The jumps to the end, not rounded up, if the first can be no longer than that. */
double jc_line_jumps(const struct jc_line *line, const struct jc_node *from, double reach_ly);

/* The same from anywhere in the box, with a first jump of the stride. */
double jc_line_box_jumps(const struct jc_line *line, struct jc_box box);

/* Faces the sphere towards its best waypoint. */
struct jc_slices jc_line_slices(const struct jc_line *line, enum jc_table_id table,
                                struct jc_sphere sphere);

/* The least that jc_line_jumps() can be for a star of those slices that is still to come. */
double jc_line_slices_jumps(const struct jc_line *line, const struct jc_slices *slices,
                            double reach_ly);

#endif
