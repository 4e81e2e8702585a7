/* The main search: a beam, one layer for each jump, that the field leads to the goal. Candidates
 * are only guesses; those that survive the cut are flown through real stars, so every label is
 * true. */
#ifndef JC_BEAM_BEAM_H
#define JC_BEAM_BEAM_H

#include "beam/leg.h"

struct jc_beam;

/* It is the task's, and borrows the rest. NULL if the task fails. */
struct jc_beam *jc_beam_start(struct jc_task *task, const struct jc_leg *leg,
                              const struct jc_cost_field *field, struct jc_beam_config config);

/* The layer that is next: the jumps of any arrival that it brings. */
uint32_t jc_beam_layer(const struct jc_beam *beam);

/* Goes through one layer, and adds the arrivals that beat all its earlier ones with that much
 * fuel. They outlive the task. False when there is no point in going on, or the task
 * has failed. */
bool jc_beam_advance(struct jc_beam *beam, struct jc_arrivals *arrivals);

/* Fills an empty path with the way to where it has come nearest to the goal, unless the task fails.
 */
void jc_beam_trace_nearest(const struct jc_beam *beam, struct jc_path *path);

#endif
