/* The pilot's ship: the last Loadout, and what has happened to it since. */
#ifndef JC_PILOT_OUTFITTING_H
#define JC_PILOT_OUTFITTING_H

#include "loadout/loadout.h"
#include "pilot/supplies.h"

/* It starts zeroed. */
struct jc_outfitting {
    json_t *event; /* That Loadout, with its Modules kept current. NULL if there was none. */
    struct jc_loadout loadout;
    bool is_lost; /* It cannot be worked out until the next Loadout, */
    struct jc_error why;
    bool booster_is_in_doubt; /* or until the next jump. */
    bool has_shut_down;
};

/* The supplies are as they were before the event. Fails only for want of memory. */
JC_MUST_USE enum jc_status jc_outfitting_note(struct jc_outfitting *outfitting,
                                              const struct jc_pilot_event *event,
                                              const struct jc_supplies *supplies,
                                              struct jc_error *err);

/* Leaves the figures unchecked. Fails with JC_E_NOT_FOUND if there was no Loadout, and with
 * JC_E_REQUEST if the ship cannot be worked out. */
JC_MUST_USE enum jc_status jc_outfitting_ship(const struct jc_outfitting *outfitting,
                                              struct jc_ship *ship, struct jc_error *err);

void jc_outfitting_release(struct jc_outfitting *outfitting);

#endif
