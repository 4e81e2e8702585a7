/* The travelling salesman's problem, for costs that differ each way and a path whose ends are
 * fixed. The same costs always give the same order. */
#ifndef JC_PLAN_ORDER_SEARCH_H
#define JC_PLAN_ORDER_SEARCH_H

#include "model/request.h"

/* With no more stops than this, the ends included, every order can be looked at. */
enum { JC_FEW_STOPS = 10 };

/* The cost from stop a to stop b is items[a * count + b]. None is negative. */
struct jc_leg_costs {
    double *items;
    size_t count;
};

/* It begins with stop 0, and ends with the highest. */
struct jc_stop_order {
    uint8_t stops[JC_STOPS_MAX];
    double cost;
};

struct jc_stop_order jc_order_as_given(size_t count);
double jc_order_cost(struct jc_leg_costs costs, const struct jc_stop_order *order);

/* Leaves an order that is no worse, and sets its cost. The time grows with the kicks: tries at
 * leaving an order that no single move improves. */
void jc_order_improve(struct jc_leg_costs costs, unsigned kicks, struct jc_stop_order *order);

/* For few stops: stores the cheapest of all orders, in rising cost, and returns how many. */
size_t jc_order_list_best(struct jc_leg_costs costs, struct jc_stop_order *best, size_t most);

#endif
