/* What each effort buys: how fine a field, and which beams. */
#ifndef JC_BEAM_TUNING_H
#define JC_BEAM_TUNING_H

#include "beam/leg.h"

enum { JC_TACTICS_MAX = 2 };

/* For all the fields and beams of a leg. */
#define JC_BEAM_MEMORY_MAX ((size_t)180 << 20)

struct jc_portfolio {
    const struct jc_tactic *tactics;
    unsigned count; /* Up to JC_TACTICS_MAX. */
};

struct jc_portfolio jc_portfolio_for(enum jc_effort effort);

/* Narrows the beam for a very long journey, which must end in a few seconds too. */
struct jc_tactic jc_tactic_for_jumps(struct jc_tactic tactic, float jumps);

#endif
