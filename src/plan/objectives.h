/* The best of all the attempts that a request calls for.
 *
 * A narrower beam, or one for another objective, is at times luckier. So each effort begins as the
 * one below it does, and each objective has the answers to those before it as rivals: `time` that
 * of `jumps`, and `fuel` both. */
#ifndef JC_PLAN_OBJECTIVES_H
#define JC_PLAN_OBJECTIVES_H

#include "plan/attempt.h"

/* The plot's rules are unused. Sets `rules` to those of the route, or the last that were tried. */
struct jc_attempt jc_best_attempt(const struct jc_query *plot, const struct jc_request *request,
                                  struct jc_rules *rules);

#endif
