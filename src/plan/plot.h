/* The planner: a request goes in, and a route or a refusal comes out. */
#ifndef JC_PLAN_PLOT_H
#define JC_PLAN_PLOT_H

#include "model/limits.h"
#include "model/route.h"
#include "view/view.h"

/* The result depends only on the request and on the view's cursor, unless it is cut short. Fails
 * with JC_E_NO_ROUTE, which is a proof, with JC_E_GAVE_UP, or as a view does. The caller frees
 * route->hops, which is NULL on failure. */
JC_MUST_USE enum jc_status jc_plot(const struct jc_view *view, const struct jc_request *request,
                                   const struct jc_plot_limits *limits, struct jc_route *route,
                                   struct jc_error *err);

struct jc_query;

/* One of the many plots by which a larger one makes a choice, within the budget of that. It works
 * out no lower bound, no reason for a refusal, and not whether it was cut short. */
JC_MUST_USE enum jc_status jc_plot_trial(const struct jc_query *larger,
                                         const struct jc_request *request, struct jc_route *route);

struct jc_tree;

/* The same, for the request that the tree was built for, with another end. */
JC_MUST_USE enum jc_status jc_plot_in_tree(const struct jc_view *view, const struct jc_tree *tree,
                                           const struct jc_request *request,
                                           const struct jc_plot_limits *limits,
                                           struct jc_route *route, struct jc_error *err);

#endif
