/* Directions and rough positions, in ly. A float holds any star's coordinates exactly. */
#ifndef JC_GRAPH_VECTOR_H
#define JC_GRAPH_VECTOR_H

#include "galaxy/point.h"

struct jc_vector {
    float x, y, z;
};

/* The compiler's own vectors, which give the same results on any processor. */
typedef float jc_four __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t jc_four_ints __attribute__((vector_size(sizeof(jc_four))));

static inline struct jc_vector jc_vector_of(struct jc_point at)
{
    return (struct jc_vector){(float)at.x / JC_UNITS_PER_LY, (float)at.y / JC_UNITS_PER_LY,
                              (float)at.z / JC_UNITS_PER_LY};
}

static inline struct jc_vector jc_vector_between(struct jc_vector from, struct jc_vector to)
{
    return (struct jc_vector){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline struct jc_vector jc_vector_along(struct jc_vector from, struct jc_vector direction,
                                               float length)
{
    return (struct jc_vector){from.x + direction.x * length, from.y + direction.y * length,
                              from.z + direction.z * length};
}

static inline float jc_vector_square(struct jc_vector v)
{
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

static inline float jc_vector_distance(struct jc_vector a, struct jc_vector b)
{
    return sqrtf(jc_vector_square(jc_vector_between(a, b)));
}

/* No direction at all becomes an arbitrary one. */
static inline struct jc_vector jc_vector_unit(struct jc_vector v)
{
    const float length = sqrtf(jc_vector_square(v));

    if (length < 1e-12f)
        return (struct jc_vector){1, 0, 0};
    return (struct jc_vector){v.x / length, v.y / length, v.z / length};
}

#endif
