/* Why there is no route: each restriction is lifted in turn, to see whether the proof survives. */
#ifndef JC_PLAN_DIAGNOSE_H
#define JC_PLAN_DIAGNOSE_H

#include "graph/task.h"
#include "model/route.h"

/* For rules that were proved to have no route: sets the route's obstacle and min_range_ly, and
 * fails with JC_E_NO_ROUTE and a sentence for the pilot, or as a view does. */
JC_MUST_USE enum jc_status jc_diagnose(const struct jc_query *query, struct jc_route *route);

#endif
