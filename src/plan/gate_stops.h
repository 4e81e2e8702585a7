/* Gates, for a beam that knows nothing of them: their ends become stops. */
#ifndef JC_PLAN_GATE_STOPS_H
#define JC_PLAN_GATE_STOPS_H

#include "plan/fallback.h"

/* As jc_journey_find(), but it also tries the chains of gates that promise to save jumps. */
JC_MUST_USE enum jc_status jc_shortcut_find(const struct jc_search *search, struct jc_path *path,
                                            bool *cut_short);

#endif
