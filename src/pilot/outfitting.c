#include "pilot/outfitting.h"

#include <stdio.h>
#include <strings.h>

#define FOR_A_FRESH_LOADOUT "exit to the main menu and load the game, which writes a fresh Loadout"

/* Scooping while the drive charges moves a burn by up to this share, and a booster by far more. */
static const double BURN_TOLERANCE = 0.05;

/* Below this the game's six decimals and the rounded distance blur a burn. */
static const double LEAST_TELLING_BURN = 0.001;

static void lose(struct jc_outfitting *outfitting, const struct jc_pilot_event *event,
                 const char *cause)
{
    char place[32] = "";

    if (event->line > 0)
        snprintf(place, sizeof place, " on line %zu", event->line);
    if (!outfitting->is_lost)
        jc_error_set(&outfitting->why,
                     "%s: the ship cannot be worked out, since the %s%s %s; " FOR_A_FRESH_LOADOUT,
                     event->file, event->name, place, cause);
    outfitting->is_lost = true;
}

static void take_loadout(struct jc_outfitting *outfitting, const struct jc_pilot_event *event)
{
    json_decref(outfitting->event);
    *outfitting = (struct jc_outfitting){.event = json_incref(event->members)};
    if (event->members == NULL)
        lose(outfitting, event, "is damaged");
    else
        outfitting->is_lost = jc_loadout_read(event->file, event->members, &outfitting->loadout,
                                              &outfitting->why) != JC_OK;
}

static json_t *module_in(const json_t *modules, const char *slot)
{
    for (size_t i = 0; i < json_array_size(modules); i++)
        if (strcasecmp(jc_string_at(json_array_get(modules, i), "Slot"), slot) == 0)
            return json_array_get(modules, i);
    return NULL;
}

static double added_mass(const json_t *engineering)
{
    const json_t *mass = jc_loadout_modifier(engineering, "Mass");

    return jc_number_at(mass, "Value") - jc_number_at(mass, "OriginalValue");
}

/* The event lists all of the module's modifiers, as a Loadout's Engineering would. */
static enum jc_status engineer(struct jc_outfitting *outfitting, const struct jc_pilot_event *event,
                               struct jc_error *err)
{
    json_t *modules = json_object_get(outfitting->event, "Modules"), *craft = event->members;
    const char *slot = jc_string_at(craft, "Slot");
    json_t *module = module_in(modules, slot);

    if (slot[0] == '\0' || !json_is_array(json_object_get(craft, "Modifiers"))) {
        lose(outfitting, event, "does not say what it changed");
        return JC_OK;
    }
    if (module == NULL) {
        module = json_pack("{ss ss}", "Slot", slot, "Item", jc_string_at(craft, "Module"));
        if (json_array_append_new(modules, module) != 0)
            return jc_fail_nomem(err);
    }

    const double tonnes = added_mass(craft) - added_mass(json_object_get(module, "Engineering"));
    if (json_object_set(module, "Engineering", craft) != 0)
        return jc_fail_nomem(err);
    outfitting->is_lost = jc_loadout_revise(event->file, modules, tonnes, &outfitting->loadout,
                                            &outfitting->why) != JC_OK;
    return JC_OK;
}

/* No figure changes, but later engineering goes by slot. */
static enum jc_status swap_slots(const struct jc_outfitting *outfitting, const json_t *swap,
                                 struct jc_error *err)
{
    const json_t *modules = json_object_get(outfitting->event, "Modules");
    const char *from = jc_string_at(swap, "FromSlot"), *to = jc_string_at(swap, "ToSlot");
    json_t *moved = module_in(modules, from), *displaced = module_in(modules, to);

    if ((moved != NULL && json_object_set_new(moved, "Slot", json_string(to)) != 0) ||
        (displaced != NULL && json_object_set_new(displaced, "Slot", json_string(from)) != 0))
        return jc_fail_nomem(err);
    return JC_OK;
}

static double burn_of(struct jc_loadout loadout, bool booster_is_on, const json_t *jump,
                      double cargo)
{
    loadout.booster_is_on = booster_is_on;

    const struct jc_ship ship = jc_loadout_ship(&loadout);
    const double fuel = jc_number_at(jump, "FuelLevel") + jc_number_at(jump, "FuelUsed");

    return jc_ship_burn(&ship, cargo, fuel, jc_number_at(jump, "JumpDist"));
}

/* A booster that drops out for one jump is as often back for the next, so that takes two. */
static void infer_booster(struct jc_outfitting *outfitting, bool is_on)
{
    outfitting->booster_is_in_doubt = !is_on && outfitting->loadout.booster_is_on;
    outfitting->loadout.booster_is_on = is_on;
}

/* Adds the mass with which the jump would have taken that many times the fuel. */
static void add_hidden_mass(struct jc_loadout *loadout, double load, double thirst)
{
    const struct jc_ship ship = jc_loadout_ship(loadout);
    const double range_ly = jc_ship_full_range(&ship, load) / pow(thirst, 1 / ship.fuel_power);
    const double tonnes = jc_ship_load_for(&ship, range_ly) - load;
    const double lightest = ship.dry_mass + ship.max_fuel_per_jump;

    if (!isfinite(tonnes))
        return;
    loadout->bare.dry_mass += tonnes;
    loadout->bare.max_range *= lightest / (lightest + tonnes);
}

/* An unboosted jump shows what no event tells: that a booster was switched or lost its power, or
 * that the ship is heavier than the journal says. */
static void check_against_jump(struct jc_outfitting *outfitting, const json_t *jump,
                               const struct jc_supplies *supplies)
{
    struct jc_loadout *loadout = &outfitting->loadout;
    const double used = jc_number_at(jump, "FuelUsed");

    if (used < LEAST_TELLING_BURN || json_object_get(jump, "BoostUsed") != NULL)
        return;
    for (unsigned is_on = 0; loadout->booster_ly > 0 && is_on < 2; is_on++) {
        if (fabs(burn_of(*loadout, is_on, jump, supplies->cargo) / used - 1) < BURN_TOLERANCE) {
            infer_booster(outfitting, is_on);
            return;
        }
    }

    const double thirst =
        used / burn_of(*loadout, loadout->booster_is_on, jump, supplies->most_cargo);
    if (thirst > 1 + BURN_TOLERANCE)
        add_hidden_mass(loadout, supplies->most_cargo + jc_number_at(jump, "FuelLevel") + used,
                        thirst);
}

static bool loads_another_ship(const struct jc_outfitting *outfitting,
                               const struct jc_pilot_event *event)
{
    return jc_event_loads_ship(event) &&
           jc_number_at(event->members, "ShipID") != jc_number_at(outfitting->event, "ShipID");
}

enum jc_status jc_outfitting_note(struct jc_outfitting *outfitting,
                                  const struct jc_pilot_event *event,
                                  const struct jc_supplies *supplies, struct jc_error *err)
{
    const struct jc_loadout *loadout = &outfitting->loadout;

    if (jc_event_is(event, "Loadout"))
        take_loadout(outfitting, event);
    if (outfitting->event == NULL || outfitting->is_lost)
        return JC_OK;
    if (JC_EVENT_IS_ANY(event, "Shutdown", "LoadGame"))
        outfitting->has_shut_down = jc_event_is(event, "Shutdown");

    if (JC_EVENT_IS_ANY(event, "EngineerCraft", "EngineerLegacyConvert", "EngineerApply"))
        return jc_true_at(event->members, "IsPreview") ? JC_OK : engineer(outfitting, event, err);
    if (jc_event_is(event, "ModuleSwap"))
        return swap_slots(outfitting, event->members, err);
    if (JC_EVENT_IS_ANY(event, "ModuleBuy", "ModuleSell", "ModuleStore", "ModuleRetrieve",
                        "MassModuleStore"))
        lose(outfitting, event, "changed its mass");
    else if (JC_EVENT_IS_ANY(event, "ShipyardSwap", "ShipyardNew") ||
             loads_another_ship(outfitting, event))
        lose(outfitting, event, "brought another");
    else if (JC_EVENT_IS_ANY(event, "StartJump", "FSDJump") && outfitting->has_shut_down)
        lose(outfitting, event, "is of a session whose start is missing");
    else if (jc_event_is(event, "FSDJump"))
        check_against_jump(outfitting, event->members, supplies);
    else if (jc_event_is(event, "ModuleInfo")) /* The panel in which a pilot switches it on. */
        outfitting->booster_is_in_doubt = loadout->booster_ly > 0 && !loadout->booster_is_on;
    return JC_OK;
}

enum jc_status jc_outfitting_ship(const struct jc_outfitting *outfitting, struct jc_ship *ship,
                                  struct jc_error *err)
{
    if (outfitting->is_lost) {
        *err = outfitting->why;
        return JC_E_REQUEST;
    }
    if (outfitting->event == NULL)
        return jc_fail(err, JC_E_NOT_FOUND, "the journal has no Loadout");
    if (outfitting->booster_is_in_doubt)
        return jc_fail(err, JC_E_REQUEST,
                       "the ship cannot be worked out, since its Guardian booster was off, and may "
                       "be on again; make a jump, or " FOR_A_FRESH_LOADOUT);
    *ship = jc_loadout_ship(&outfitting->loadout);
    return JC_OK;
}

void jc_outfitting_release(struct jc_outfitting *outfitting)
{
    json_decref(outfitting->event);
}
