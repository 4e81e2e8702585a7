/* Where the twin galaxy's stars are: their density, and the random streams that place them. */
#ifndef JC_DEMO_TWIN_SHAPE_H
#define JC_DEMO_TWIN_SHAPE_H

#include "base/random.h"

enum { JC_TWIN_CUBE_LY = 160 }; /* The density is even within such a cube. */

/* Light years from Sol. */
struct jc_twin_place {
    double x, y, z;
};

static const struct jc_twin_place JC_TWIN_CENTRE = {25, -21, 25900};
static const int JC_TWIN_CORNER_LY[3] = {-49985, -40985, -24105};

enum jc_twin_purpose {
    JC_TWIN_WIDE_PATCHES = 1,
    JC_TWIN_NARROW_PATCHES,
    JC_TWIN_LANDMARK_TRAIL,
    JC_TWIN_RIM_TRAIL,
    JC_TWIN_CUBE,
    JC_TWIN_PLACED,
};

/* A state for jc_random(). Each part of the galaxy has its own, so a cut can leave parts out. */
static inline uint64_t jc_twin_stream(uint64_t seed, enum jc_twin_purpose purpose, int64_t a,
                                      int64_t b, int64_t c)
{
    const uint64_t start = jc_mix(seed * 64 + purpose);

    return jc_mix(jc_mix(jc_mix(start + (uint64_t)a) + (uint64_t)b) + (uint64_t)c);
}

static inline double jc_twin_square(double value)
{
    return value * value;
}

struct jc_twin_density {
    double ordinary, boosts;
};

/* The numbers of stars to expect in the cube around that place. */
struct jc_twin_density jc_twin_expect(uint64_t seed, struct jc_twin_place p);

/* The share of the expected boost stars that exist at that place. */
double jc_twin_boost_survival(struct jc_twin_place p);

#endif
