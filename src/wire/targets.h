/* Choosing the known system at which a route stops for a place that is none. */
#ifndef JC_WIRE_TARGETS_H
#define JC_WIRE_TARGETS_H

#include "wire/trip.h"

/* Moves each such stop from the nearest system to the best one. */
JC_MUST_USE enum jc_status jc_targets_choose(const struct jc_view *view, struct jc_trip *trip,
                                             struct jc_error *err);

/* Moves the end to the best system that is well away from those which had no route, if the end is
 * such a stop and there is one. */
JC_MUST_USE enum jc_status jc_targets_move_end(const struct jc_view *view, struct jc_trip *trip,
                                               const struct jc_point *unreached, size_t count,
                                               bool *moved, struct jc_error *err);

/* Where the last stop was asked to be. */
struct jc_point jc_targets_end(const struct jc_trip *trip);

/* From the last stop to what was asked for. */
double jc_targets_short_by_ly(const struct jc_trip *trip);

#endif
