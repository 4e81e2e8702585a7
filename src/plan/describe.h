/* From a path to what the pilot is given. */
#ifndef JC_PLAN_DESCRIBE_H
#define JC_PLAN_DESCRIBE_H

#include "graph/task.h"
#include "model/route.h"

/* Flies the path once more, and fills in the route's hops, totals and warnings. */
JC_MUST_USE enum jc_status jc_describe_route(const struct jc_query *query,
                                             const struct jc_path *path, struct jc_route *route);

#endif
