/* How far a ship can go in so many jumps, given the weight of its fuel and that it runs short. The
 * distances are unboosted, and err in the ship's favour. */
#ifndef JC_BOUND_FUEL_RANGE_H
#define JC_BOUND_FUEL_RANGE_H

#include "model/rules.h"

/* No n jumps in a row, anywhere in a route, cover more than n times `ly`, plus the excess. */
struct jc_stride {
    double ly, excess_ly;
};

struct jc_stride jc_tankful_stride(const struct jc_rules *rules);

/* From the start. It is 0 where fuel is no hindrance. */
double jc_tankful_least_jumps(const struct jc_rules *rules, double distance_ly);

#endif
