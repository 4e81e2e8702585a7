/* Lanes run side by side along a leg, and each gets a share of the beam. They keep a way alive that
 * the field thinks a little worse, such as the other side of a gap, for the field may be wrong. */
#ifndef JC_BEAM_LANES_H
#define JC_BEAM_LANES_H

#include "beam/tuning.h"

enum { JC_LANES = JC_LANES_ABREAST * JC_LANES_DEEP };

/* A zeroed one is a single lane. */
struct jc_lanes {
    struct jc_vector origin;
    struct jc_vector per_ly; /* Lanes: across the leg by x and z, and upwards by y. */
};

static inline struct jc_lanes jc_lanes_along(struct jc_point from, struct jc_point to)
{
    const struct jc_vector along = jc_vector_between(jc_vector_of(from), jc_vector_of(to));
    const struct jc_vector across = jc_vector_unit((struct jc_vector){along.z, 0, -along.x});

    return (struct jc_lanes){{jc_vector_of(to).x, -JC_LANE_LY / 2.0f, jc_vector_of(to).z},
                             {across.x / JC_LANE_LY, 1.0f / JC_LANE_LY, across.z / JC_LANE_LY}};
}

static inline unsigned jc_lane_of(const struct jc_lanes *lanes, struct jc_vector at)
{
    const float beyond_galaxy = 100 * JC_LANES;
    const struct jc_vector offset = jc_vector_between(lanes->origin, at);
    const float aside = offset.x * lanes->per_ly.x + offset.z * lanes->per_ly.z;
    const float above = offset.y * lanes->per_ly.y;

    return (unsigned)(beyond_galaxy + aside) % JC_LANES_ABREAST * JC_LANES_DEEP +
           (unsigned)(beyond_galaxy + above) % JC_LANES_DEEP;
}

#endif
