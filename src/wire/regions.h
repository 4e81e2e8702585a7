/* The galaxy in parts, for those who copy it. Both refuse a store that is seeding, since a copy
 * that was made equal to that would lose most of its stars. */
#ifndef JC_WIRE_REGIONS_H
#define JC_WIRE_REGIONS_H

#include "wire/lookup.h"

/* The cubes of 2,000 ly that have systems, in the order of an export. It takes no parameters. */
jc_wire_lookup jc_wire_regions;

/* Those of export/buckets.h, by `buckets` and a `box` that is no larger than a region. */
jc_wire_lookup jc_wire_digests;

#endif
