/* A sample of the stars along a path, small enough for a search that tries every jump among them.
 * Each cube of space gives one plain star and one boost star, so sparse stars are all kept. */
#ifndef JC_SEARCH_NEAR_PATH_H
#define JC_SEARCH_NEAR_PATH_H

#include "graph/neighbours.h"

struct jc_sampling {
    double radius_ly; /* Around the path's steps. */
    double stars;     /* About the most, */
    double finest_ly; /* and the least edge of a cube. */
};

/* Appends the sample, which has none of the request's stops. It does not depend on how pages are
 * cut, and nor does its order. Each star within the radius counts as one that the task keeps. */
void jc_sample_near_path(struct jc_task *task, const struct jc_path *path,
                         struct jc_sampling sampling, struct jc_nodes *nodes);

#endif
