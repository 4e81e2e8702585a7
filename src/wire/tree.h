/* Route trees, asked for and described in JSON. The convention for replies is in wire/system.h. */
#ifndef JC_WIRE_TREE_H
#define JC_WIRE_TREE_H

#include <jansson.h>

#include "model/limits.h"
#include "view/view.h"

/* Whether a tree can be grown with that field of a route request. */
bool jc_wire_tree_takes(const char *field);

/* The request has `from`, `range` and any such fields. With no path, the file gets a name of its
 * own in the current folder. */
JC_MUST_USE enum jc_status jc_wire_tree_build(const struct jc_view *view, const json_t *request,
                                              double radius_ly, const char *path,
                                              const struct jc_plot_limits *limits, json_t **reply,
                                              struct jc_error *err);

/* A route, with a member `tree` that says what the file was built for and whether it is stale. */
JC_MUST_USE enum jc_status jc_wire_tree_route(const struct jc_view *view, const char *path,
                                              json_t *to, const struct jc_plot_limits *limits,
                                              json_t **reply, struct jc_error *err);

#endif
