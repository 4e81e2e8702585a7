/* The refuel pass. A search stops for fuel, supercharges and injects wherever that might help; once
 * the stars are settled, only what is needed stays. */
#ifndef JC_PLAN_REFUEL_STOPS_H
#define JC_PLAN_REFUEL_STOPS_H

#include "beam/leg.h"

/* Keeps the path's stars, and lowers its cost if it can. The path must be flyable, and stays so,
 * even when the task fails. Sets the flight. */
void jc_polish(struct jc_task *task, const struct jc_rules *rules, struct jc_arrival *arrival);

#endif
