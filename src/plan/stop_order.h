/* The best order of a request's stops. The shortest by distance is plotted first, and so is the one
 * to beat. Rivals come from a matrix of costs, and whichever is cheapest when flown whole wins. */
#ifndef JC_PLAN_STOP_ORDER_H
#define JC_PLAN_STOP_ORDER_H

#include "plan/order_search.h"
#include "plan/plot.h"

/* As jc_plot(), with the stops in any order but for the first and, unless the end is free, the
 * last. The lower bound and JC_E_NO_ROUTE hold for every order. Sets *order, after a failure too,
 * to the one that the route or the refusal is for. A brief request gets only the order by distance.
 */
JC_MUST_USE enum jc_status
jc_plot_in_best_order(const struct jc_view *view, const struct jc_request *request,
                      bool has_free_end, const struct jc_plot_limits *limits,
                      struct jc_stop_order *order, struct jc_route *route, struct jc_error *err);

struct jc_request jc_request_in_order(const struct jc_request *request,
                                      const struct jc_stop_order *order);

#endif
