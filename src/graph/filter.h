/* The two innermost loops of the planner. Each has a portable form and one for AVX2, which do the
 * same float operations in the same order and so keep the same stars. */
#ifndef JC_GRAPH_FILTER_H
#define JC_GRAPH_FILTER_H

#include "graph/vector.h"
#include "index/run.h"

/* Keeps what lies inside the box and both spheres. The units are the grid's. */
struct jc_cap_filter {
    struct jc_box box; /* It meets the run's bounds. */
    struct jc_point centres[2];
    float radii_sq[2];
};

/* Eight stars, or cubes of stars. An unused place has an infinite value. */
struct jc_octet {
    float x[8], y[8], z[8];
    float value[8];        /* The expected cost from there to the goal. */
    uint32_t origin[8];    /* For its owner to find it by. */
    uint8_t may_have_fuel; /* A bit for each. */
};

/* Keeps what is worth going to from the centre. What lies within the reach is judged by its value.
 * Beyond that, the stride_cost is added for each stride that it takes. */
struct jc_octet_filter {
    struct jc_vector centre;
    float half_edge; /* Of the cubes; 0 for stars. */
    float reach, farthest;
    float per_stride, stride_cost;
    float limit, fuel_limit; /* Within the reach: for any, and for those that may have fuel. */
    float far_limit;         /* All three are finite. */
};

/* Nothing of a higher value passes. */
static inline float jc_octet_filter_highest(const struct jc_octet_filter *filter)
{
    return JC_MAX(JC_MAX(filter->limit, filter->fuel_limit),
                  filter->far_limit - filter->stride_cost);
}

/* Both store the places that they keep, in order, and return how many. Octets must be in rising
 * order of value. */
struct jc_kernels {
    uint32_t (*run)(const struct jc_run *run, const struct jc_cap_filter *filter,
                    uint8_t kept[JC_RUN_MAX]);
    uint32_t (*octets)(const struct jc_octet *octets, uint32_t count,
                       const struct jc_octet_filter *filter, uint32_t *kept);
};

/* Unless portable, the fastest that this processor runs. */
const struct jc_kernels *jc_kernels_for(bool portable);

#endif
