#include "pilot/place.h"

bool jc_place_is_same(const json_t *system, const json_t *other)
{
    return json_equal(json_object_get(system, "SystemAddress"),
                      json_object_get(other, "SystemAddress"));
}

void jc_place_hold(json_t **held, json_t *system)
{
    if (json_object_get(system, "StarPos") == NULL && jc_place_is_same(*held, system))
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

static void note_berth(struct jc_place *place, const struct jc_pilot_event *event)
{
    const bool is_carrier = strstr(jc_string_at(event->members, "StationType"), "Carrier") != NULL;

    if (is_arrival(event) || JC_EVENT_IS_ANY(event, "Docked", "Undocked", "SupercruiseEntry"))
        place->carrier_id = is_carrier && !jc_event_is(event, "Undocked")
                                ? json_integer_value(json_object_get(event->members, "MarketID"))
                                : 0;
}

static void bring_ship(struct jc_place *place)
{
    if (place->pilot != NULL)
        jc_place_hold(&place->ship, place->pilot);
    place->has_left_ship = false;
}

void jc_place_note(struct jc_place *place, const struct jc_pilot_event *event)
{
    if (is_arrival(event))
        place->is_damaged = event->members == NULL;
    if (event->members == NULL)
        return;

    const bool moves = is_arrival(event) || names_system(event);

    if (moves)
        jc_place_hold(&place->pilot, event->members);
    if (is_at_ship(event))
        note_berth(place, event);
    if (jc_event_is_ride(event)) {
        place->has_left_ship = true;
    } else if (moves && is_at_ship(event)) {
        bring_ship(place);
        place->has_seen_ship = true;
    } else if (JC_EVENT_IS_ANY(event, "ShipyardSwap", "ShipyardNew") && place->has_left_ship) {
        bring_ship(place);
        place->carrier_id = 0;
    } else if (moves && (!place->has_left_ship || !place->has_seen_ship)) {
        /* On foot. A carrier moves both, and so does being sent to a prison or a rescue ship. */
        bring_ship(place);
    }
}

void jc_place_note_carrier(struct jc_place *place, json_int_t carrier_id, json_t *system)
{
    if (carrier_id == 0 || carrier_id != place->carrier_id)
        return;
    jc_place_hold(&place->ship, system);
    if (!place->has_left_ship)
        jc_place_hold(&place->pilot, system);
}

void jc_place_release(struct jc_place *place)
{
    json_decref(place->ship);
    json_decref(place->pilot);
}
