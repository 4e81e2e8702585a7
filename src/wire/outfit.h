/* The outfitting of a ship, as the game and the shipyard sites write it. Both readers leave the
 * figures unchecked, and fail with JC_E_REQUEST. */
#ifndef JC_WIRE_OUTFIT_H
#define JC_WIRE_OUTFIT_H

#include <jansson.h>

#include "base/status.h"
#include "ship/ship.h"

/* A journal's Loadout event, which is also the `data` of SLEF. */
JC_MUST_USE enum jc_status jc_outfit_loadout(const char *path, const json_t *loadout,
                                             struct jc_ship *ship, struct jc_error *err);

/* What Coriolis exports as JSON. */
JC_MUST_USE enum jc_status jc_outfit_coriolis(const char *path, const json_t *build,
                                              struct jc_ship *ship, struct jc_error *err);

#endif
