#include "pilot/supplies.h"

#include "ship/ship.h"

/* Status.json's bits for when its fuel and cargo are not those of the pilot's own ship. */
enum { IN_FIGHTER = 1 << 25, IN_SRV = 1 << 26 };
enum { ON_FOOT = 1 << 0, IN_TAXI = 1 << 1, IN_MULTICREW = 1 << 2 };

static void take_tonnes(double *tonnes, const json_t *object, const char *key)
{
    if (json_is_number(json_object_get(object, key)))
        *tonnes = fmax(0, jc_number_at(object, key));
}

/* The other options follow a death on foot or an arrest, which leave the ship as it was. */
static bool replaces_ship(const struct jc_pilot_event *event)
{
    const char *option = jc_string_at(event->members, "Option");

    return jc_event_is(event, "Resurrect") &&
           (strcmp(option, "rebuy") == 0 || strcmp(option, "free") == 0);
}

static void note_fuel(double *fuel, const struct jc_pilot_event *event)
{
    if (jc_event_loads_ship(event) || jc_event_is(event, "FSDJump"))
        take_tonnes(fuel, event->members, "FuelLevel");
    else if (jc_event_is(event, "FuelScoop"))
        take_tonnes(fuel, event->members, "Total");
    else if (jc_event_is(event, "ReservoirReplenished"))
        take_tonnes(fuel, event->members, "FuelMain");
    else if (jc_event_is(event, "RefuelPartial"))
        *fuel += fmax(0, jc_number_at(event->members, "Amount"));
    else if (JC_EVENT_IS_ANY(event, "RefuelAll", "ShipyardNew") || replaces_ship(event))
        *fuel = INFINITY;
    else if (jc_event_is(event, "ShipyardSwap"))
        *fuel = NAN;
}

/* Until 3.3 the event had only the list. */
static void take_cargo(double *cargo, const json_t *members)
{
    const json_t *inventory = json_object_get(members, "Inventory");

    *cargo = 0;
    for (size_t i = 0; i < json_array_size(inventory); i++)
        *cargo += fmax(0, jc_number_at(json_array_get(inventory, i), "Count"));
    take_tonnes(cargo, members, "Count");
}

/* A session that starts on foot has no Cargo event. If it finds another ship, or a hold that is too
 * small, then journals are missing, and the old figure is not this ship's. */
static void check_cargo(struct jc_supplies *supplies, const json_t *loadout)
{
    const double ship_id = jc_number_at(loadout, "ShipID");
    double capacity = INFINITY;

    take_tonnes(&capacity, loadout, "CargoCapacity");
    if (islessgreater(ship_id, supplies->ship_id) || supplies->cargo > capacity)
        supplies->cargo = 0;
    supplies->ship_id = ship_id;
}

static void note_cargo(struct jc_supplies *supplies, const struct jc_pilot_event *event)
{
    if (jc_event_is(event, "Cargo") && strcmp(jc_string_at(event->members, "Vessel"), "SRV") != 0)
        take_cargo(&supplies->cargo, event->members);
    else if (jc_event_is(event, "BuyDrones")) /* A Cargo event does not always follow. */
        supplies->cargo += fmax(0, jc_number_at(event->members, "Count"));
    else if (replaces_ship(event))
        supplies->cargo = 0;
    else if (JC_EVENT_IS_ANY(event, "ShipyardSwap", "ShipyardNew") || jc_event_loads_ship(event))
        supplies->ship_id = NAN;
    else if (jc_event_is(event, "Loadout"))
        check_cargo(supplies, event->members);
}

static void set_charge(struct jc_supplies *supplies, const char *charge, double factor,
                       bool is_injected)
{
    supplies->is_injected = is_injected;
    supplies->charge = factor > 1 ? charge : NULL;
    supplies->charge_factor = factor;
}

/* A charge outlasts a new session only at times, so a route had better not count on that. An
 * injection outlasts docking. */
static void note_charge(struct jc_supplies *supplies, const struct jc_pilot_event *event)
{
    static const struct {
        const char *recipe, *charge;
        double factor;
    } INJECTIONS[] = {
        {"FSD Basic", "basic", JC_BASIC_INJECTION},
        {"FSD Standard", "standard", JC_STANDARD_INJECTION},
        {"FSD Premium", "premium", JC_PREMIUM_INJECTION},
    };
    const double factor = jc_number_at(event->members, "BoostValue");

    if (jc_event_is(event, "JetConeBoost"))
        set_charge(supplies, factor >= JC_NEUTRON_BOOST ? "neutron" : "white_dwarf", factor, false);
    for (size_t i = 0; jc_event_is(event, "Synthesis") && i < JC_COUNT(INJECTIONS); i++)
        if (strcmp(jc_string_at(event->members, "Name"), INJECTIONS[i].recipe) == 0)
            set_charge(supplies, INJECTIONS[i].charge, INJECTIONS[i].factor, true);
    if (JC_EVENT_IS_ANY(event, "FSDJump", "CarrierJump", "LoadGame", "Died", "Resurrect",
                        "ShipyardSwap", "ShipyardNew") ||
        (jc_event_is(event, "Docked") && !supplies->is_injected))
        set_charge(supplies, NULL, 1, false);
}

void jc_supplies_note(struct jc_supplies *supplies, const struct jc_pilot_event *event)
{
    note_fuel(&supplies->fuel, event);
    note_cargo(supplies, event);
    note_charge(supplies, event);
    if (JC_EVENT_IS_ANY(event, "FSDJump", "Loadout") || supplies->cargo > supplies->most_cargo)
        supplies->most_cargo = supplies->cargo;
}

void jc_supplies_note_status(struct jc_supplies *supplies, const json_t *status)
{
    const json_t *fuel = json_object_get(status, "Fuel");

    if (!json_is_number(json_object_get(fuel, "FuelMain")) ||
        (json_integer_value(json_object_get(status, "Flags")) & (IN_FIGHTER | IN_SRV)) != 0 ||
        (json_integer_value(json_object_get(status, "Flags2")) &
         (ON_FOOT | IN_TAXI | IN_MULTICREW)) != 0)
        return;
    take_tonnes(&supplies->fuel, fuel, "FuelMain");
    take_tonnes(&supplies->cargo, status, "Cargo");
    supplies->has_status = true;
}
