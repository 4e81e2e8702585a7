/* The hand-made sectors, such as "Col 285 Sector". Inside one, its name replaces the generated
 * sector's, and a suffix counts boxels from the lowest corner of the box around its spheres. */
#ifndef JC_GALAXY_REGIONS_H
#define JC_GALAXY_REGIONS_H

#include "galaxy/point.h"

enum { JC_REGION_SPHERE_COUNT = 482 };

struct jc_region_sphere {
    const char *name;
    struct jc_point centre;
    int32_t radius_ly;
};

/* The smallest first: where two overlap, the earlier names the systems. */
extern const struct jc_region_sphere JC_REGION_SPHERES[JC_REGION_SPHERE_COUNT];

#endif
