/* Flies a route hop by hop, taking nothing from it but the pilot's choices. */
#ifndef JC_TESTS_REPLAY_H
#define JC_TESTS_REPLAY_H

#include "base/status.h"
#include "model/route.h"
#include "support/scenario.h"

/* Whether the route can be flown, keeps the scenario's request, and tells the truth in every
 * figure. If not, *fault says what is wrong first. */
bool replay(const struct scenario *scenario, const struct jc_route *route, struct jc_error *fault);

#endif
