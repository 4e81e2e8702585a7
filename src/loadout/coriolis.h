/* The JSON that the shipyard site Coriolis exports. */
#ifndef JC_LOADOUT_CORIOLIS_H
#define JC_LOADOUT_CORIOLIS_H

#include <jansson.h>

#include "base/status.h"
#include "ship/ship.h"

/* Leaves the figures unchecked. `path` names it in messages. Fails with JC_E_REQUEST. */
JC_MUST_USE enum jc_status jc_coriolis_read(const char *path, const json_t *build,
                                            struct jc_ship *ship, struct jc_error *err);

#endif
