#include "wire/flight.h"

#include <stdio.h>
#include <stdlib.h>

#include "pilot/outlook.h"
#include "pilot/roster.h"
#include "wire/hop.h"
#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/request.h"

static const char JOURNAL[] = "the journal";

static enum jc_status note_event(void *target, const char *path, const json_t *value,
                                 struct jc_error *err)
{
    struct jc_roster *roster = target;
    /* Engineering is applied to the Loadout in place. */
    struct jc_pilot_event event = {JOURNAL,
                                   .members = json_is_object(value) ? (json_t *)value : NULL};
    const char *name =
        json_is_string(value) ? json_string_value(value) : jc_string_at(value, "event");

    if (name[0] == '\0' || strlen(name) >= sizeof event.name)
        return jc_fields_refuse(path, "an event, or the name of a damaged one", value, err);
    if (json_array_size(json_object_get(value, "Modules")) > JC_FLIGHT_MODULES_MAX)
        return jc_fail(err, JC_E_REQUEST, "%s: give at most %d Modules", path,
                       JC_FLIGHT_MODULES_MAX);
    snprintf(event.name, sizeof event.name, "%s", name);
    event.at_s = jc_time_at(value, "timestamp");
    JC_TRY(jc_roster_note(roster, &event, err));

    struct jc_commander *commander = jc_roster_find(roster, NULL);

    if (jc_event_is(&event, "Status") && !commander->is_in_arena)
        jc_supplies_note_status(&commander->supplies, value);
    return JC_OK;
}

/* JC_BOOSTS if there is none of that name. */
static enum jc_boost boost_named(const char *name)
{
    enum jc_boost boost = JC_BOOST_NONE;

    while (boost < JC_BOOSTS && strcmp(name, JC_BOOST_NAMES[boost]) != 0)
        boost++;
    return boost;
}

static enum jc_status check_hop(void *target, const char *path, const json_t *hop,
                                struct jc_error *err)
{
    const enum jc_boost boost = boost_named(jc_string_at(hop, "boost"));

    (void)target;
    if (boost == JC_BOOSTS || boost == JC_BOOST_GATE ||
        !json_is_number(json_object_get(hop, "distance_ly")) ||
        jc_number_at(hop, "distance_ly") < 0)
        return jc_fields_refuse(path, "a hop of a ship's route, with no gate", hop, err);
    return JC_OK;
}

static const struct jc_field FIELDS[] = {
    {"events", JC_FIELD_LIST, .most = JC_FLIGHT_EVENTS_MAX, .required = true, .read = note_event},
    {"hops", JC_FIELD_LIST, .most = JC_FLIGHT_HOPS_MAX, .read = check_hop},
    {0},
};

static enum jc_status find_ship(const struct jc_commander *commander, struct jc_named_ship *ship,
                                struct jc_error *err)
{
    if (commander == NULL || commander->whereabouts.is_damaged ||
        !json_is_integer(json_object_get(commander->whereabouts.ship, "SystemAddress")))
        return jc_fail(err, JC_E_INPUT,
                       "the journal does not say where the ship is; load the game");

    const enum jc_status status =
        jc_wire_ship_outfitted(JOURNAL, &commander->outfitting, ship, err);

    if (status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_INPUT, "the journal has no Loadout yet; board your ship");
    return status == JC_E_REQUEST ? JC_E_INPUT : status;
}

/* The drive may hold a charge that the route did not count on, or have lost one that it did. */
static enum jc_boost first_boost(const json_t *hop, const char *charge)
{
    const enum jc_boost planned = boost_named(jc_string_at(hop, "boost"));

    if (jc_hop_supercharges(hop))
        return planned;
    if (charge != NULL)
        return boost_named(charge);
    return jc_boost_is_supercharge(planned) ? JC_BOOST_NONE : planned;
}

static void read_jumps(const json_t *hops, const char *charge, const struct jc_outlook *outlook)
{
    for (size_t i = 0; i < outlook->count; i++) {
        const json_t *from = json_array_get(hops, i), *to = json_array_get(hops, i + 1);
        const enum jc_boost boost =
            i == 0 ? first_boost(from, charge) : boost_named(jc_string_at(from, "boost"));

        outlook->jumps[i] = (struct jc_jump_ahead){
            .after_refuel = jc_true_at(from, "refuel"),
            .distance_ly = jc_number_at(to, "distance_ly"),
            .factor = jc_ship_boost_factor(outlook->ship, boost),
            .seconds = jc_jump_s(&JC_USUAL_TIMES, boost, 0),
            .fuel_left = jc_number_at(from, "fuel") - jc_number_at(to, "fuel_used"),
        };
    }
}

/* NULL when memory is short. */
static json_t *describe_outlook(const struct jc_outlook *outlook)
{
    size_t failed;
    const enum jc_trouble trouble = jc_outlook_fly(outlook, &failed);
    json_t *limits = json_array();

    for (size_t i = 0; i < outlook->count; i++) {
        const struct jc_jump_ahead *jump = &outlook->jumps[i];

        /* clang-format off */
        limits = jc_wire_append(limits, json_pack("{so so}",
            "least_fuel", isfinite(jump->least_fuel) ? jc_wire_rounded(jump->least_fuel, 6)
                                                     : json_null(),
            "max_fuel", jc_wire_rounded(fmax(0, jump->max_fuel), 6)));
        /* clang-format on */
    }
    return json_pack("{so so}", "limits", limits, "trouble",
                     trouble == JC_TROUBLE_NONE
                         ? json_null()
                         : json_pack("{sI ss}", "hop", (json_int_t)failed + 1, "reason",
                                     trouble == JC_TROUBLE_RANGE ? "range" : "fuel"));
}

static enum jc_status answer(const struct jc_commander *commander, const json_t *hops,
                             json_t **reply, struct jc_error *err)
{
    struct jc_named_ship ship;

    JC_TRY(find_ship(commander, &ship, err));

    const struct jc_supplies *supplies = &commander->supplies;
    const struct jc_outlook outlook = {
        .ship = &ship.figures,
        .fuel = fmin(supplies->fuel, ship.figures.tank),
        .cargo = fmin(supplies->cargo, JC_TONNES_MAX),
        .reserve = JC_USUAL_RESERVE * ship.figures.tank,
        .margin_ly = JC_USUAL_MARGIN_LY,
        .jumps = calloc(json_array_size(hops) + 1, sizeof *outlook.jumps),
        .count = JC_MAX(json_array_size(hops), 1) - 1,
    };

    if (outlook.jumps == NULL)
        return jc_fail_nomem(err);
    read_jumps(hops, supplies->charge, &outlook);
    /* clang-format off */
    *reply = jc_wire_join(json_pack("{s{sO so sf sf so} sb}",
        "request",
            "from", json_object_get(commander->whereabouts.ship, "SystemAddress"),
            "ship", jc_wire_ship(&ship),
            "fuel", outlook.fuel,
            "cargo", outlook.cargo,
            "supercharged", supplies->charge != NULL ? json_string(supplies->charge) : json_false(),
        "fuel_is_assumed", isnan(supplies->fuel)), describe_outlook(&outlook));
    /* clang-format on */
    free(outlook.jumps);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_wire_flight(json_t *question, json_t **reply, struct jc_error *err)
{
    struct jc_roster roster = {0};
    enum jc_status status = jc_fields_read(FIELDS, "", question, &roster, err);

    *reply = NULL;
    if (status == JC_OK)
        status =
            answer(jc_roster_find(&roster, NULL), json_object_get(question, "hops"), reply, err);
    jc_roster_release(&roster);
    return status;
}
