/* The pilot's fleet carrier, and the squadron's: where each is, and with what aboard. */
#ifndef JC_PILOT_OWN_CARRIER_H
#define JC_PILOT_OWN_CARRIER_H

#include "pilot/whereabouts.h"
#include "ship/carrier.h"

enum jc_carrier_kind { JC_FLEET_CARRIER, JC_SQUADRON_CARRIER, JC_CARRIER_KINDS };

/* It starts zeroed. */
struct jc_own_carrier {
    json_int_t id;
    json_t *system; /* As in struct jc_whereabouts. */

    json_t *order; /* A CarrierJumpRequest that is still to be carried out, and when. */
    int64_t departs_s;

    bool has_stats;
    struct jc_carrier figures;  /* Tritium in the hold counts as capacity_used. */
    unsigned jumps_since_stats; /* The tank is charged the longest jump for each. */
};

/* Also moves the pilot's ship, if that is docked at a carrier that jumps. */
void jc_own_carriers_note(struct jc_own_carrier carriers[JC_CARRIER_KINDS],
                          const struct jc_pilot_event *event, struct jc_whereabouts *where);

/* Carries out the jumps that are due by then. The journal has none for a pilot who is away. */
void jc_own_carriers_advance(struct jc_own_carrier carriers[JC_CARRIER_KINDS], int64_t now_s,
                             struct jc_whereabouts *where);

void jc_own_carriers_release(struct jc_own_carrier carriers[JC_CARRIER_KINDS]);

#endif
