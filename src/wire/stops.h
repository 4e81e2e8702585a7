/* A request's stops: `from`, each `via`, and `to`. */
#ifndef JC_WIRE_STOPS_H
#define JC_WIRE_STOPS_H

#include "plan/stop_order.h"
#include "wire/reading.h"

/* The `read` of a jc_field whose target is a jc_reading. A stop that names no one system is only
 * noted, so that a list with several can be mended in one go. */
enum jc_status jc_read_stop(void *target, const char *path, const json_t *value,
                            struct jc_error *err);

/* Takes the outcome of reading every field, and returns it. If that is success but some stops were
 * noted, it fails as the first of them did, with them all in the details. */
JC_MUST_USE enum jc_status jc_reading_close_stops(struct jc_reading *reading, enum jc_status status,
                                                  struct jc_error *err);

/* Moves the stops, and all that refers to them by their place. */
void jc_trip_put_in_order(struct jc_trip *trip, const struct jc_stop_order *order);

#endif
