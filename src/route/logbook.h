/* Writing a path up for the pilot. */
#ifndef JC_ROUTE_LOGBOOK_H
#define JC_ROUTE_LOGBOOK_H

#include "search/complete.h"

/* Flies the path once more, and fills in the route's hops, totals and warnings. */
JC_MUST_USE enum jc_status jc_logbook_write(const struct jc_search *search,
                                            const struct jc_path *path, struct jc_route *route);

#endif
