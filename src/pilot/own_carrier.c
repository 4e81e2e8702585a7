#include "pilot/own_carrier.h"

#include <math.h>

/* For orders from before the game wrote a DepartureTime. */
enum { COUNTDOWN_S = 15 * 60 };

static uint32_t tonnes_at(const json_t *object, const char *key, uint32_t most)
{
    return (uint32_t)fmin(most, fmax(0, jc_number_at(object, key)));
}

static void take_stats(struct jc_own_carrier *carrier, const json_t *stats, bool is_squadrons)
{
    const json_t *space = json_object_get(stats, "SpaceUsage");
    const uint32_t capacity = tonnes_at(space, "TotalCapacity", JC_CARRIER_TONNES_MAX);

    carrier->has_stats = capacity > 0;
    carrier->jumps_since_stats = 0;
    carrier->figures = (struct jc_carrier){
        .mass = is_squadrons ? JC_SQUADRON_CARRIER_MASS : JC_CARRIER_MASS,
        .capacity = capacity,
        .capacity_used = capacity - tonnes_at(space, "FreeSpace", capacity),
        .fuel_loaded = tonnes_at(stats, "FuelLevel", JC_CARRIER_TANK),
    };
}

static void drop_order(struct jc_own_carrier *carrier)
{
    json_decref(carrier->order);
    carrier->order = NULL;
}

static void take_order(struct jc_own_carrier *carrier, const struct jc_pilot_event *event)
{
    const int64_t departs_s = jc_time_at(event->members, "DepartureTime");

    drop_order(carrier);
    carrier->order = json_incref(event->members);
    carrier->departs_s = departs_s != 0 ? departs_s : event->at_s + COUNTDOWN_S;
}

/* The journal does not say how far it went, so the tank is charged the most that it could burn. */
static void move(struct jc_own_carrier *carrier, json_t *system, struct jc_whereabouts *where)
{
    struct jc_carrier *figures = &carrier->figures;

    if (carrier->has_stats && carrier->system != NULL &&
        !jc_is_same_system(carrier->system, system)) {
        const uint32_t burn = jc_carrier_burn(figures, figures->fuel_loaded, JC_CARRIER_RANGE_LY);

        figures->fuel_loaded -= JC_MIN(burn, figures->fuel_loaded);
        carrier->jumps_since_stats++;
    }
    jc_hold_system(&carrier->system, system);
    jc_whereabouts_note_carrier(where, carrier->id, system);
}

void jc_own_carriers_advance(struct jc_own_carrier carriers[JC_CARRIER_KINDS], int64_t now_s,
                             struct jc_whereabouts *where)
{
    for (struct jc_own_carrier *one = carriers; one < carriers + JC_CARRIER_KINDS; one++) {
        if (one->order != NULL && now_s >= one->departs_s) {
            move(one, one->order, where);
            drop_order(one);
        }
    }
}

/* A carrier with a new id replaces the one of its kind. */
static struct jc_own_carrier *carrier_of(struct jc_own_carrier *carriers, const json_t *members)
{
    const json_int_t id = json_integer_value(json_object_get(members, "CarrierID"));
    const bool is_squadrons =
        strcmp(jc_string_at(members, "CarrierType"), "SquadronCarrier") == 0 ||
        (id != 0 && id == carriers[JC_SQUADRON_CARRIER].id);
    struct jc_own_carrier *carrier = &carriers[is_squadrons];

    if (carrier->id != id) {
        json_decref(carrier->system);
        json_decref(carrier->order);
        *carrier = (struct jc_own_carrier){.id = id};
    }
    return carrier;
}

/* What a visitor may do too: dock, ride along, and donate tritium. */
static void note_visit(struct jc_own_carrier *carrier, const struct jc_pilot_event *event,
                       struct jc_whereabouts *where)
{
    const json_t *members = event->members;

    if (JC_EVENT_IS_ANY(event, "Docked", "Location", "CarrierJump") &&
        json_integer_value(json_object_get(members, "MarketID")) == carrier->id &&
        json_object_get(members, "SystemAddress") != NULL)
        move(carrier, event->members, where);
    if (jc_event_is(event, "CarrierDepositFuel") &&
        json_integer_value(json_object_get(members, "CarrierID")) == carrier->id) {
        carrier->figures.fuel_loaded = tonnes_at(members, "Total", JC_CARRIER_TANK);
        carrier->jumps_since_stats = 0;
    }
}

void jc_own_carriers_note(struct jc_own_carrier carriers[JC_CARRIER_KINDS],
                          const struct jc_pilot_event *event, struct jc_whereabouts *where)
{
    for (size_t kind = 0; kind < JC_CARRIER_KINDS; kind++)
        if (carriers[kind].id != 0)
            note_visit(&carriers[kind], event, where);
    if (!JC_EVENT_IS_ANY(event, "CarrierStats", "CarrierLocation", "CarrierBuy",
                         "CarrierJumpRequest", "CarrierJumpCancelled"))
        return;

    struct jc_own_carrier *carrier = carrier_of(carriers, event->members);

    if (jc_event_is(event, "CarrierStats"))
        take_stats(carrier, event->members, carrier == &carriers[JC_SQUADRON_CARRIER]);
    else if (jc_event_is(event, "CarrierJumpCancelled"))
        drop_order(carrier);
    else if (json_object_get(event->members, "SystemAddress") == NULL)
        return;
    else if (jc_event_is(event, "CarrierJumpRequest"))
        take_order(carrier, event);
    else
        move(carrier, event->members, where);
}

void jc_own_carriers_release(struct jc_own_carrier carriers[JC_CARRIER_KINDS])
{
    for (size_t kind = 0; kind < JC_CARRIER_KINDS; kind++) {
        json_decref(carriers[kind].system);
        json_decref(carriers[kind].order);
    }
}
