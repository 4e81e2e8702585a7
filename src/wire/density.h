/* The galaxy's density in JSON, as a look-up in the manner of wire/lookup.h. */
#ifndef JC_WIRE_DENSITY_H
#define JC_WIRE_DENSITY_H

#include "wire/lookup.h"

/* By `plane`, such as "xz", and any of the bounds `x0`, `x1`, `y0`, `y1`, `z0` and `z1`. */
JC_MUST_USE jc_wire_lookup jc_wire_density;

#endif
