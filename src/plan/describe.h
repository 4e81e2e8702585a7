/* Writing a path up for the pilot. */
#ifndef JC_PLAN_DESCRIBE_H
#define JC_PLAN_DESCRIBE_H

#include "plan/fallback.h"

/* Flies the path once more, and fills in the route's hops, totals and warnings. */
JC_MUST_USE enum jc_status jc_logbook_write(const struct jc_search *search,
                                            const struct jc_path *path, struct jc_route *route);

#endif
