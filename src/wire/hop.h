/* Questions about a route that is already in JSON. It may be another server's, so a member that
 * is missing reads as 0 or false. */
#ifndef JC_WIRE_HOP_H
#define JC_WIRE_HOP_H

#include <jansson.h>
#include <stdbool.h>

bool jc_route_is_carriers(const json_t *route);

/* In a straight line. */
double jc_hops_apart_ly(const json_t *a, const json_t *b);

bool jc_hop_leaves_with(const json_t *hop, const char *boost);

bool jc_hop_injects(const json_t *hop);

/* Whether the pilot supercharges here, and does not just bring a charge along. */
bool jc_hop_supercharges(const json_t *hop);

#endif
