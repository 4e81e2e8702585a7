#include "pilot/whereabouts.h"

bool jc_is_same_system(const json_t *system, const json_t *other)
{
    return json_equal(json_object_get(system, "SystemAddress"),
                      json_object_get(other, "SystemAddress"));
}

void jc_hold_system(json_t **held, json_t *system)
{
    if (json_object_get(system, "StarPos") == NULL && jc_is_same_system(*held, system))
        return;
    json_incref(system);
    json_decref(*held);
    *held = system;
}

static bool is_arrival(const struct jc_pilot_event *event)
{
    return JC_EVENT_IS_ANY(event, "FSDJump", "Location", "CarrierJump");
}

/* These show a move that no arrival was written for. */
static bool names_system(const struct jc_pilot_event *event)
{
    return JC_EVENT_IS_ANY(event, "Docked", "SupercruiseEntry", "SupercruiseExit", "Embark",
                           "Disembark", "Touchdown", "Liftoff", "DropshipDeploy") &&
           json_is_integer(json_object_get(event->members, "SystemAddress"));
}

/* Whether it shows the pilot in the ship, or in its SRV. */
static bool is_at_ship(const struct jc_pilot_event *event)
{
    return !jc_event_is_ride(event) && !jc_true_at(event->members, "OnFoot") &&
           !jc_event_is(event, "DropshipDeploy");
}

static void note_berth(struct jc_whereabouts *where, const struct jc_pilot_event *event)
{
    const bool is_carrier = strstr(jc_string_at(event->members, "StationType"), "Carrier") != NULL;

    if (is_arrival(event) || JC_EVENT_IS_ANY(event, "Docked", "Undocked", "SupercruiseEntry"))
        where->carrier_id = is_carrier && !jc_event_is(event, "Undocked")
                                ? json_integer_value(json_object_get(event->members, "MarketID"))
                                : 0;
}

static void bring_ship(struct jc_whereabouts *where)
{
    if (where->pilot != NULL)
        jc_hold_system(&where->ship, where->pilot);
    where->has_left_ship = false;
}

void jc_whereabouts_note(struct jc_whereabouts *where, const struct jc_pilot_event *event)
{
    if (is_arrival(event))
        where->is_damaged = event->members == NULL;
    if (event->members == NULL)
        return;

    const bool moves = is_arrival(event) || names_system(event);

    if (moves)
        jc_hold_system(&where->pilot, event->members);
    if (is_at_ship(event))
        note_berth(where, event);
    if (jc_event_is_ride(event)) {
        where->has_left_ship = true;
    } else if (moves && is_at_ship(event)) {
        bring_ship(where);
        where->has_seen_ship = true;
    } else if (JC_EVENT_IS_ANY(event, "ShipyardSwap", "ShipyardNew") && where->has_left_ship) {
        bring_ship(where);
        where->carrier_id = 0;
    } else if (moves && (!where->has_left_ship || !where->has_seen_ship)) {
        /* On foot. A carrier moves both, and so does being sent to a prison or a rescue ship. */
        bring_ship(where);
    }
}

void jc_whereabouts_note_carrier(struct jc_whereabouts *where, json_int_t carrier_id,
                                 json_t *system)
{
    if (carrier_id == 0 || carrier_id != where->carrier_id)
        return;
    jc_hold_system(&where->ship, system);
    if (!where->has_left_ship)
        jc_hold_system(&where->pilot, system);
}

void jc_whereabouts_release(struct jc_whereabouts *where)
{
    json_decref(where->ship);
    json_decref(where->pilot);
}
