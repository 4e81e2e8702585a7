/* Positions. The game's are whole multiples of 1/32 ly, so integers hold them exactly. */
#ifndef JC_GALAXY_POINT_H
#define JC_GALAXY_POINT_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/macros.h"

enum {
    JC_UNITS_PER_LY = 32,
    JC_COORDINATE_MAX_LY = 1000000, /* Far outside the galaxy, and sums of two still fit. */
};

/* Grid units from Sol. */
struct jc_point {
    int32_t x, y, z;
};

/* Both corners are inside. */
struct jc_box {
    struct jc_point low, high;
};

/* Rounds to the grid. False for NaN or beyond JC_COORDINATE_MAX_LY. */
static inline bool jc_point_from_ly(double x, double y, double z, struct jc_point *point)
{
    if (!(fabs(x) <= JC_COORDINATE_MAX_LY && fabs(y) <= JC_COORDINATE_MAX_LY &&
          fabs(z) <= JC_COORDINATE_MAX_LY))
        return false;
    *point =
        (struct jc_point){(int32_t)lrint(x * JC_UNITS_PER_LY), (int32_t)lrint(y * JC_UNITS_PER_LY),
                          (int32_t)lrint(z * JC_UNITS_PER_LY)};
    return true;
}

/* The points from x0 to x1, y0 to y1 and z0 to z1, in ly. False unless each pair is in order. */
static inline bool jc_box_from_ly(const double ends[6], struct jc_box *box)
{
    int32_t units[6];

    for (int i = 0; i < 6; i++) {
        const double end = fmax(-JC_COORDINATE_MAX_LY, fmin(ends[i], JC_COORDINATE_MAX_LY));

        units[i] =
            (int32_t)(i % 2 == 0 ? ceil(end * JC_UNITS_PER_LY) : floor(end * JC_UNITS_PER_LY));
    }
    *box = (struct jc_box){{units[0], units[2], units[4]}, {units[1], units[3], units[5]}};
    return ends[0] <= ends[1] && ends[2] <= ends[3] && ends[4] <= ends[5];
}

static inline double jc_ly(int32_t units)
{
    return (double)units / JC_UNITS_PER_LY;
}

static inline bool jc_point_equal(struct jc_point a, struct jc_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* In square grid units. */
static inline int64_t jc_distance_sq(struct jc_point a, struct jc_point b)
{
    const int64_t x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;

    return x * x + y * y + z * z;
}

static inline double jc_distance_ly(struct jc_point a, struct jc_point b)
{
    return sqrt((double)jc_distance_sq(a, b)) / JC_UNITS_PER_LY;
}

/* The most that jc_distance_sq() can be within that radius. */
static inline int64_t jc_radius_sq(double radius_ly)
{
    return (int64_t)(radius_ly * radius_ly * (JC_UNITS_PER_LY * JC_UNITS_PER_LY));
}

/* The smallest box that holds the sphere. */
static inline struct jc_box jc_box_around(struct jc_point centre, double radius_ly)
{
    const int32_t r = (int32_t)(radius_ly * JC_UNITS_PER_LY) + 1;

    return (struct jc_box){{centre.x - r, centre.y - r, centre.z - r},
                           {centre.x + r, centre.y + r, centre.z + r}};
}

static inline struct jc_box jc_box_cube(struct jc_point low, int32_t edge)
{
    return (struct jc_box){low, {low.x + edge - 1, low.y + edge - 1, low.z + edge - 1}};
}

static inline struct jc_box jc_box_of(struct jc_point at)
{
    return (struct jc_box){at, at};
}

/* The smallest box that holds both. */
static inline struct jc_box jc_box_join(struct jc_box a, struct jc_box b)
{
    return (struct jc_box){
        {JC_MIN(a.low.x, b.low.x), JC_MIN(a.low.y, b.low.y), JC_MIN(a.low.z, b.low.z)},
        {JC_MAX(a.high.x, b.high.x), JC_MAX(a.high.y, b.high.y), JC_MAX(a.high.z, b.high.z)}};
}

/* Where the boxes do not meet, the result is empty. */
static inline struct jc_box jc_box_overlap(struct jc_box a, struct jc_box b)
{
    return (struct jc_box){
        {JC_MAX(a.low.x, b.low.x), JC_MAX(a.low.y, b.low.y), JC_MAX(a.low.z, b.low.z)},
        {JC_MIN(a.high.x, b.high.x), JC_MIN(a.high.y, b.high.y), JC_MIN(a.high.z, b.high.z)}};
}

static inline bool jc_box_is_empty(struct jc_box box)
{
    return box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z;
}

static inline bool jc_box_meets(struct jc_box a, struct jc_box b)
{
    return !jc_box_is_empty(jc_box_overlap(a, b));
}

static inline bool jc_box_holds(struct jc_box box, struct jc_point point)
{
    return jc_box_meets(box, jc_box_of(point));
}

/* The point of the box that is nearest to `to`. */
static inline struct jc_point jc_box_nearest(struct jc_box box, struct jc_point to)
{
    return (struct jc_point){JC_MAX(box.low.x, JC_MIN(to.x, box.high.x)),
                             JC_MAX(box.low.y, JC_MIN(to.y, box.high.y)),
                             JC_MAX(box.low.z, JC_MIN(to.z, box.high.z))};
}

#endif
