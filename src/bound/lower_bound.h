#ifndef JC_BOUND_LOWER_BOUND_H
#define JC_BOUND_LOWER_BOUND_H

#include "graph/trial.h"

/* No route for the request has fewer jumps, whatever its leeway. It takes some microseconds,
 * or at `thorough` some milliseconds. */
uint32_t jc_search_lower_bound(const struct jc_search *search);

#endif
