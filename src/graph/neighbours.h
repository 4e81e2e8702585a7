/* Finding the stars that lie within reach of one point and near enough to another. */
#ifndef JC_GRAPH_NEIGHBOURS_H
#define JC_GRAPH_NEIGHBOURS_H

#include "graph/task.h"
#include "model/rules.h"
#include "view/scan.h"

/* The part of a sphere that a second one, coming from `aim`, cuts off to that depth. All in ly. */
struct jc_lens {
    struct jc_vector centre;
    float radius;
    struct jc_vector aim; /* A unit vector. */
    float focus;          /* How far away the second sphere's centre is. */
    float depth;          /* Twice the radius, or more, leaves the first sphere whole. */
};

static inline struct jc_lens jc_lens_sphere(struct jc_point centre, double radius_ly)
{
    const float radius = (float)radius_ly;

    return (struct jc_lens){jc_vector_of(centre), radius, {1, 0, 0}, radius, 3 * radius + 1};
}

/* The depth at which a thin lens holds that many stars, at a density of stars per cubic ly. */
float jc_lens_depth_for(const struct jc_lens *lens, float stars, float density);

struct jc_box jc_lens_box(const struct jc_lens *lens);

/* A walk over a lens's stars, in no fixed order. It errs by a hair on the generous side. */
struct jc_sweep {
    struct jc_scan scan; /* The current star is in its run, */
    uint32_t slot;       /* at this slot. */

    struct jc_task *task;
    struct jc_box box;
    struct jc_run_mesh mesh;
    uint32_t next, count;
    uint8_t slots[JC_RUN_MAX];
};

void jc_sweep_start(struct jc_sweep *sweep, struct jc_task *task, enum jc_table_id table,
                    const struct jc_lens *lens);

bool jc_sweep_refill(struct jc_sweep *sweep);

static inline bool jc_sweep_next(struct jc_sweep *sweep)
{
    if (sweep->next == sweep->count && !jc_sweep_refill(sweep))
        return false;
    sweep->slot = sweep->slots[sweep->next++];
    return true;
}

/* jc_rules_admit() for the current star. */
bool jc_sweep_admit(const struct jc_sweep *sweep, const struct jc_rules *rules,
                    struct jc_site *site);

enum { JC_GATHER_BARRED_MAX = 1 << 20 };

struct jc_sites {
    struct jc_site *items;
    size_t count, capacity;
};

/* In order of id64. */
void jc_sites_sort(struct jc_sites *sites);

/* Replaces the sites by those that the rules admit in the sphere, in order of id64. False if there
 * are more than `most`, or too many barred ones to look through, or if the task fails. */
bool jc_gather(struct jc_task *task, const struct jc_rules *rules, enum jc_table_id table,
               struct jc_sphere sphere, size_t most, struct jc_sites *sites);

#endif
