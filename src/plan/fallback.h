/* What stands behind the beam, which is fast but can die where a route exists. */
#ifndef JC_PLAN_FALLBACK_H
#define JC_PLAN_FALLBACK_H

#include "graph/task.h"

/* Fills an empty path. Fails with JC_E_NO_ROUTE, which is a proof, with JC_E_GAVE_UP, or as a view
 * does. */
JC_MUST_USE enum jc_status jc_fallback_find(const struct jc_query *query, struct jc_path *path);

/* At `thorough` or with gates, searches a small problem to the end, and replaces the path if there
 * is a better one. Returns at once from a large problem. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_fallback_improve(const struct jc_query *query, struct jc_path *path);

#endif
