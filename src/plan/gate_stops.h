/* Gates, for a beam that knows nothing of them: their ends become stops. */
#ifndef JC_PLAN_GATE_STOPS_H
#define JC_PLAN_GATE_STOPS_H

#include "graph/task.h"

/* As jc_legs_find(), but it also tries the chains of gates that promise to save jumps. */
JC_MUST_USE enum jc_status jc_gate_stops_find(const struct jc_query *query, struct jc_path *path,
                                              struct jc_path *partial);

#endif
