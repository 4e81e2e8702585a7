/* Breadth-first search, a layer of jumps at a time. Unless the rules are stateless, it takes every
 * jump that the ship could ever make, so its ways are only bounds. */
#ifndef JC_SEARCH_BFS_H
#define JC_SEARCH_BFS_H

#include "graph/visited.h"

/* A system that has been reached. The origin, and the far end of a gate, may come twice. */
struct jc_bfs_entry {
    uint64_t id64;
    struct jc_point at;
    uint32_t parent : 29; /* The origin is its own. */
    uint32_t boost : 3;
};

/* Whether a star in the box, whose own jump is no longer than that, may be wanted after so many
 * jumps. Once it says no, it must say no to more jumps too. */
typedef bool jc_bfs_test(const void *context, struct jc_box box, double reach_ly, uint32_t jumps);

struct jc_bfs {
    struct jc_task *task;
    bool backward;      /* It finds who can reach the origin. */
    jc_bfs_test *wants; /* May be NULL. */
    const void *context;

    JC_ARRAY(struct jc_bfs_entry) reached; /* In order of jumps. */
    size_t front;                          /* Where the last layer begins. */
    uint32_t jumps;                        /* Of that layer. */

    /* The rest is private. */
    double reach_ly[JC_BOOSTS];
    struct jc_visited visited;
    bool gates_taken[JC_GATES_MAX];
};

/* Set the first four members of a zeroed one, then start it. */
void jc_bfs_start(struct jc_bfs *bfs, const struct jc_node *origin);

/* Adds a layer. False if it is empty, or the task has failed. */
bool jc_bfs_advance(struct jc_bfs *bfs);

/* Extends a path that ends in `from` by the shortest leg that `wants` allows. False if there is
 * none, or the task fails first. */
bool jc_bfs_leg(struct jc_task *task, jc_bfs_test *wants, const void *context,
                const struct jc_node *from, const struct jc_node *to, struct jc_path *path);

/* The same, from both ends in turn. */
bool jc_bidirectional_leg(struct jc_task *task, const struct jc_node *from,
                          const struct jc_node *to, struct jc_path *path);

#endif
