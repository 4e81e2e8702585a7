/* Several beams search one leg, each with a field of its own, on as many threads as there are. Once
 * one has arrived, all but the first get a grace that is counted in layers, and what they find
 * later is dropped even if there was time to. So the result does not depend on who ran when. */
#ifndef JC_BEAM_PARALLEL_H
#define JC_BEAM_PARALLEL_H

#include "beam/leg.h"

/* Stores the best arrival with each load of fuel, if any, and the jumps that the first field
 * expects. The caller releases the arrivals, on failure too. JC_E_GAVE_UP says only
 * that a limit stopped some beam. Fails otherwise as a view does. */
JC_MUST_USE enum jc_status jc_beams_run(const struct jc_query *query, const struct jc_leg *leg,
                                        struct jc_arrivals *arrivals, float *expected);

/* Only the expected jumps, unless the task fails. */
JC_MUST_USE enum jc_status jc_beams_expect(const struct jc_query *query, const struct jc_leg *leg,
                                           float *expected);

#endif
