/* What the pilot's ship holds: fuel, cargo, and a charge in its drive. */
#ifndef JC_PILOT_SUPPLIES_H
#define JC_PILOT_SUPPLIES_H

#include <math.h>

#include "pilot/event.h"

struct jc_supplies {
    double fuel; /* Tonnes in the main tank: NaN if unknown, and infinite if just filled. */
    double cargo;
    double most_cargo;  /* Since the last jump or Loadout: a burn is fixed as the drive charges. */
    const char *charge; /* As a request's `supercharged` names it; NULL for none. */
    double charge_factor;
    bool is_injected;
    bool has_status; /* Fuel and cargo are from Status.json. */
    double ship_id;  /* Whose cargo it is; NaN while that goes with the pilot. */
};

#define JC_NO_SUPPLIES ((struct jc_supplies){.fuel = NAN, .ship_id = NAN})

void jc_supplies_note(struct jc_supplies *supplies, const struct jc_pilot_event *event);

/* Takes what Status.json holds, if that is about the pilot's own ship. */
void jc_supplies_note_status(struct jc_supplies *supplies, const json_t *status);

#endif
