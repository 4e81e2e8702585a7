/* A march over coarse cubes shows roughly where a good route lies. Only the corridor around that is
 * worth a march at full resolution. */
#ifndef JC_FIELD_CORRIDOR_H
#define JC_FIELD_CORRIDOR_H

#include "field/grid.h"

/* Makes a coarse grid, of that level or above, whose open cubes are the corridor, and sets the
 * extent of those. `breadth` is 1 as a rule. The grid must be released even on failure. */
bool jc_corridor_find(struct jc_grid *coarse, struct jc_extent *extent, struct jc_task *task,
                      const struct jc_rules *rules, const struct jc_pace *pace,
                      struct jc_vector start, struct jc_vector goal, unsigned level, float breadth);

#endif
