/* How far a ship can go, unboosted, in so many jumps.
 *
 * Argument: a full ship is heavy, and a light one must soon refuel. So a route is runs of jumps on
 * one tank, each of which covers no more than its best use of that fuel.
 * Assumes: every refuel fills the tank. */
#ifndef JC_BOUND_FUEL_RANGE_H
#define JC_BOUND_FUEL_RANGE_H

#include "model/rules.h"

/* No n jumps in a row, anywhere in a route, cover more than n times `ly`, plus the excess. */
struct jc_stride {
    double ly, excess_ly;
};

struct jc_stride jc_fuel_range_stride(const struct jc_rules *rules);

/* The least for that distance from the start. It is 0 where fuel is no hindrance. */
double jc_fuel_range_jumps(const struct jc_rules *rules, double distance_ly);

#endif
