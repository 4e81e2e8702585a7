/* A search refuels, supercharges and injects wherever that might help. Once the stars are settled,
 * only what is needed stays. */
#ifndef JC_PLAN_REFUEL_STOPS_H
#define JC_PLAN_REFUEL_STOPS_H

#include "graph/task.h"

/* Keeps the path's stars, and lowers its cost if it can. The path must be flyable, and stays so.
 * Fails only for want of the machine's memory. */
JC_MUST_USE enum jc_status jc_place_refuels(const struct jc_query *query, struct jc_path *path);

#endif
