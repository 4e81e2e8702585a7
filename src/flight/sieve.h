/* The two innermost loops of the planner. Each has a portable form and one for AVX2, which do the
 * same float operations in the same order and so keep the same stars. */
#ifndef JC_FLIGHT_SIEVE_H
#define JC_FLIGHT_SIEVE_H

#include "flight/vector.h"
#include "index/run.h"

/* Keeps what lies inside both spheres. The units are the grid's. */
struct jc_run_mesh {
    struct jc_point centres[2];
    float radii_sq[2];
};

/* Eight boost stars. An unused place has an infinite value. */
struct jc_octet {
    float x[8], y[8], z[8];
    float value[8];        /* Expected jumps from there to the goal. */
    uint32_t origin[8];    /* For the highway to find the star's record. */
    uint32_t node[8];      /* For the search to remember it by; 0 at first. */
    uint8_t may_have_fuel; /* A bit for each. */
};

/* Keeps what lies in a shell and has value + thrift * distance squared within a limit. */
struct jc_octet_mesh {
    struct jc_vector centre;
    float inner_sq, outer_sq;
    float thrift;
    float limit;      /* For any star. Finite, as is the next. */
    float fuel_limit; /* For those that may have fuel. */
};

/* Both store the places that they keep, in order, and return how many. */
struct jc_sieve {
    uint32_t (*run)(const struct jc_run *run, const struct jc_run_mesh *mesh,
                    uint8_t kept[JC_RUN_MAX]);
    uint32_t (*octets)(const struct jc_octet *octets, uint32_t count,
                       const struct jc_octet_mesh *mesh, uint32_t *kept);
};

extern const struct jc_sieve JC_SIEVE_PORTABLE;

/* The fastest that this processor runs. */
const struct jc_sieve *jc_sieve_fastest(void);

#endif
