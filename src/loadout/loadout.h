/* A journal's Loadout event, which is also the `data` of SLEF. Figures are left unchecked. In all
 * calls `path` names the input in messages, and a failure is JC_E_REQUEST. */
#ifndef JC_LOADOUT_LOADOUT_H
#define JC_LOADOUT_LOADOUT_H

#include <jansson.h>

#include "base/status.h"
#include "ship/modules.h"

struct jc_loadout {
    struct jc_ship bare; /* As it is with no booster at work. */
    struct jc_drive drive;
    double booster_ly; /* Of one that is fitted. */
    bool booster_is_on;
};

JC_MUST_USE enum jc_status jc_loadout_read(const char *path, const json_t *event,
                                           struct jc_loadout *loadout, struct jc_error *err);

/* Takes the same ship's Modules after engineering that added so many tonnes. */
JC_MUST_USE enum jc_status jc_loadout_revise(const char *path, const json_t *modules,
                                             double added_mass, struct jc_loadout *loadout,
                                             struct jc_error *err);

struct jc_ship jc_loadout_ship(const struct jc_loadout *loadout);

/* The entry with that label among an engineered module's Modifiers, or NULL. */
const json_t *jc_loadout_modifier(const json_t *engineering, const char *label);

/* These two are shared by the readers of other formats. */
JC_MUST_USE enum jc_status jc_refuse_module(const char *path, const char *item,
                                            struct jc_error *err);

/* For when all modules are fitted. A tank that holds less than the drive would burn is its limit.
 */
JC_MUST_USE enum jc_status jc_settle_drive(const char *path, struct jc_ship *ship,
                                           struct jc_error *err);

#endif
