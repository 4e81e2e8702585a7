/* Breadth-first search at a fixed range, a layer of jumps at a time. */
#ifndef JC_SEARCH_BFS_H
#define JC_SEARCH_BFS_H

#include "graph/trial.h"
#include "graph/visited.h"

/* A system that the flood has reached. The origin, and the far end of a gate, may come twice. */
struct jc_spot {
    uint64_t id64;
    struct jc_point at;
    uint32_t parent : 29; /* The origin is its own. */
    uint32_t boost : 3;
};

/* Whether a star in the box, whose own jump is no longer than that, may be wanted after so many
 * jumps. Once it says no, it must say no to more jumps too. */
typedef bool jc_flood_filter(const void *context, struct jc_box box, double reach_ly,
                             uint32_t jumps);

struct jc_flood {
    struct jc_trial *trial;
    bool backward;           /* It finds who can reach the origin. */
    jc_flood_filter *filter; /* May be NULL. */
    const void *context;

    JC_ARRAY(struct jc_spot) spots; /* In order of jumps. */
    size_t front;                   /* Where the last layer begins. */
    uint32_t jumps;                 /* Of that layer. */

    /* The rest is private. */
    double reach_ly[JC_BOOSTS];
    struct jc_checklist done;
    bool gates_taken[JC_GATES_MAX];
};

/* Set the first four members of a zeroed flood, then start it. Release it even after a failure. */
void jc_flood_start(struct jc_flood *flood, const struct jc_site *origin);
void jc_flood_release(struct jc_flood *flood);

/* Adds a layer. False if it is empty, or the trial has failed. */
bool jc_flood_spread(struct jc_flood *flood);

/* Extends the path from the origin to the spot or, backward, from the spot to the origin. The path
 * already ends in the first of those. */
void jc_flood_trace(struct jc_flood *flood, uint32_t spot, struct jc_path *path);

/* Extends the path by the shortest leg that the filter allows, and returns its jumps; 0 if there is
 * none, or the trial fails first. */
uint32_t jc_flood_leg(struct jc_trial *trial, jc_flood_filter *filter, const void *context,
                      const struct jc_site *from, const struct jc_site *to, struct jc_path *path);

#endif
