/* What each effort buys: how fine a field, and which beams. */
#ifndef JC_ROUTE_PORTFOLIO_H
#define JC_ROUTE_PORTFOLIO_H

#include "route/race.h"

/* For a field and the beams over it. */
#define JC_BEAM_MEMORY_MAX ((size_t)160 << 20)

/* For the leg that ends at that stop. */
struct jc_survey jc_portfolio_survey(const struct jc_rules *rules, size_t stop);

/* Sets the race's tactics, for a journey that is expected to take so many jumps in all. */
void jc_portfolio_choose(struct jc_race *race, float jumps);

#endif
