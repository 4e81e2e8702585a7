/* A route as a pilot reads it. */
#ifndef JC_CLI_ROUTE_TABLE_H
#define JC_CLI_ROUTE_TABLE_H

#include <jansson.h>
#include <stdio.h>

/* A row for each system, with what to do there, and then a summary. */
void jc_print_route(FILE *out, const json_t *route);

void jc_print_route_warnings(FILE *out, const json_t *route);

#endif
