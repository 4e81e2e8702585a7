/* Where the pilot's own ship is, which is not always where the pilot is. */
#ifndef JC_PILOT_WHEREABOUTS_H
#define JC_PILOT_WHEREABOUTS_H

#include "pilot/event.h"

/* A system is held as the members of an event that gives it: SystemAddress, StarSystem or
 * SystemName, and StarPos if it is an arrival. It starts zeroed. */
struct jc_whereabouts {
    json_t *ship, *pilot;  /* NULL until one is given. */
    bool has_seen_ship;    /* Until then, the ship is only presumed to be with the pilot. */
    bool is_damaged;       /* The latest arrival could not be read. */
    bool has_left_ship;    /* In a taxi or another pilot's ship. */
    json_int_t carrier_id; /* Of the carrier at which the ship is docked, or 0. */
};

void jc_whereabouts_note(struct jc_whereabouts *where, const struct jc_pilot_event *event);

/* A carrier takes along the ships that are docked at it. */
void jc_whereabouts_note_carrier(struct jc_whereabouts *where, json_int_t carrier_id,
                                 json_t *system);

void jc_whereabouts_release(struct jc_whereabouts *where);

/* Makes *held that system. An arrival is kept against a later mention, which has no position. */
void jc_hold_system(json_t **held, json_t *system);

bool jc_is_same_system(const json_t *system, const json_t *other);

#endif
