/* A route as Spansh exports it. Plugins match the whole header, so the columns never change. */
#ifndef JC_WIRE_ROUTE_CSV_H
#define JC_WIRE_ROUTE_CSV_H

#include <jansson.h>
#include <stdio.h>

/* Writes a reply of jc_wire_route(): in the galaxy plotter's seven columns, or for a fleet carrier
 * in that plotter's nine. */
void jc_wire_route_csv(FILE *out, const json_t *route);

#endif
