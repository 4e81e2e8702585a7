/* A field for just the space around a known path. Neutron sheets are thinner than a cube, so their
 * density can promise a highway where there is none. Here every boost star is a real one. */
#ifndef JC_FIELD_TUBE_H
#define JC_FIELD_TUBE_H

#include "field/corridor.h"

/* To the path's end. False if the tube would hold too many boost stars, or the task has failed. */
bool jc_field_build_tube(struct jc_task *task, struct jc_cost_field *field,
                         const struct jc_path *path, struct jc_field_config config);

#endif
