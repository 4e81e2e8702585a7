/* A route request in JSON, answered in JSON. The convention for replies is in wire/system.h. */
#ifndef JC_WIRE_ROUTE_H
#define JC_WIRE_ROUTE_H

#include <jansson.h>

#include "plan/plot.h"

/* Reads the request, plots it and describes the route. Any number of threads may call it. */
JC_MUST_USE enum jc_status jc_wire_route(const struct jc_view *view, const json_t *request,
                                         const struct jc_plot_limits *limits, json_t **reply,
                                         struct jc_error *err);

/* The same, but taken from a tree unless that is NULL. */
JC_MUST_USE enum jc_status jc_wire_route_in(const struct jc_view *view, const struct jc_tree *tree,
                                            const json_t *request,
                                            const struct jc_plot_limits *limits, json_t **reply,
                                            struct jc_error *err);

#endif
