/* Beams from the start, through each stop in turn, to the end. */
#ifndef JC_PLAN_LEGS_H
#define JC_PLAN_LEGS_H

#include "plan/fallback.h"

/* Leaves the path empty if the beams die, which proves nothing. Sets *cut_short if a limit ended
 * any of them. Fails only as a view does, or for want of the machine's memory. */
JC_MUST_USE enum jc_status jc_journey_find(const struct jc_search *search, struct jc_path *path,
                                           bool *cut_short);

/* Replaces a path of the fewest jumps by one that burns less, if it finds one within the jumps that
 * the rules allow. */
JC_MUST_USE enum jc_status jc_journey_save_fuel(const struct jc_search *search,
                                                struct jc_path *path, bool *cut_short);

#endif
