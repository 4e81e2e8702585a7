/* The one scan by which every search finds stars: those of a box, or of a spherical cap. */
#ifndef JC_GRAPH_NEIGHBOURS_H
#define JC_GRAPH_NEIGHBOURS_H

#include "graph/visited.h"
#include "view/scan.h"

/* The part of a sphere that a second one, coming from `aim`, cuts off to that depth: what is within
 * reach of one point and near enough to another. All in ly. */
struct jc_cap {
    struct jc_vector centre;
    float radius;
    struct jc_vector aim; /* A unit vector. */
    float focus;          /* How far away the second sphere's centre is. */
    float depth;          /* Twice the radius, or more, leaves the first sphere whole. */
};

static inline struct jc_cap jc_cap_sphere(struct jc_point centre, double radius_ly)
{
    const float radius = (float)fmax(0, radius_ly);

    return (struct jc_cap){jc_vector_of(centre), radius, {1, 0, 0}, radius, 3 * radius + 1};
}

/* Holds the part of the sphere that is within that distance of the target. */
struct jc_cap jc_cap_towards(struct jc_sphere sphere, struct jc_point target, double within_ly);

/* The depth at which a thin cap holds that many stars, at a density of stars per cubic ly. */
float jc_cap_depth_for(const struct jc_cap *cap, float stars, float density);

/* Stars come in no fixed order. A cap errs by a hair on the generous side. */
struct jc_neighbours {
    struct jc_scan scan;          /* The current star is in its run, */
    uint32_t slot;                /* at this slot. */
    struct jc_visited *visited;   /* Set it after the start, to leave those stars out. */
    struct jc_visited_page *page; /* Of the run, among those. */

    struct jc_task *task;
    struct jc_box box;
    bool is_cap;
    struct jc_cap_filter filter;
    uint32_t next, count;
    uint8_t slots[JC_RUN_MAX];
};

void jc_neighbours_in_box(struct jc_neighbours *near, struct jc_task *task, enum jc_table_id table,
                          struct jc_box box);
void jc_neighbours_in_cap(struct jc_neighbours *near, struct jc_task *task, enum jc_table_id table,
                          struct jc_cap cap);

/* Goes to the next run that has any, and lists them in `slots`. */
bool jc_neighbours_next_run(struct jc_neighbours *near);

static inline bool jc_neighbours_next(struct jc_neighbours *near)
{
    if (near->next == near->count && !jc_neighbours_next_run(near))
        return false;
    near->slot = near->slots[near->next++];
    return true;
}

/* Of the current star, in rising order of cost. The last is jc_admit(). */
static inline struct jc_point jc_neighbour_at(const struct jc_neighbours *near)
{
    return jc_run_point(&near->scan.run, near->slot);
}

static inline uint64_t jc_neighbour_id64(const struct jc_neighbours *near)
{
    return jc_run_id64(&near->scan.run, near->slot);
}

bool jc_neighbour_admit(const struct jc_neighbours *near, struct jc_node *node);

struct jc_nodes {
    struct jc_node *items;
    size_t count, capacity;
};

#endif
