#include "wire/outfit.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "ship/parts.h"
#include "wire/json.h"

static enum jc_status unknown_part(const char *path, const char *item, struct jc_error *err)
{
    return jc_fail(err, JC_E_REQUEST,
                   "%s: the module \"%.100s\" is not known; give the ship's figures instead", path,
                   item);
}

/* A tank that is smaller than the drive's appetite is what limits the stated range. */
static enum jc_status finish(const char *path, struct jc_ship *ship, struct jc_error *err)
{
    if (ship->fuel_power == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: it lists no frame shift drive; export the whole ship", path);
    ship->max_fuel_per_jump = fmin(ship->max_fuel_per_jump, ship->tank);
    return JC_OK;
}

static void apply_modifier(const json_t *module, const char *label, double *figure)
{
    const json_t *modifiers = json_object_get(json_object_get(module, "Engineering"), "Modifiers");

    for (size_t i = 0; i < json_array_size(modifiers); i++) {
        const json_t *modifier = json_array_get(modifiers, i);

        if (strcasecmp(jc_string_at(modifier, "Label"), label) == 0)
            *figure = jc_number_at(modifier, "Value");
    }
}

enum jc_status jc_outfit_loadout(const char *path, const json_t *loadout, struct jc_ship *ship,
                                 struct jc_error *err)
{
    const json_t *modules = json_object_get(loadout, "Modules");

    *ship = (struct jc_ship){
        .dry_mass = jc_number_at(loadout, "UnladenMass"),
        .tank = jc_number_at(json_object_get(loadout, "FuelCapacity"), "Main"),
        .max_range = jc_number_at(loadout, "MaxJumpRange"),
    };
    if (ship->dry_mass == 0 || ship->tank == 0 || ship->max_range == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: it lacks UnladenMass, MaxJumpRange or FuelCapacity, as SLEF from "
                       "Coriolis does; use Coriolis's JSON export, SLEF from EDSY, or a journal",
                       path);

    for (size_t i = 0; i < json_array_size(modules); i++) {
        const json_t *module = json_array_get(modules, i);
        const char *item = jc_string_at(module, "Item");
        struct jc_part part;

        if (!jc_part_parse(item, &part))
            continue;
        if (!jc_part_fit(part, ship))
            return unknown_part(path, item, err);
        apply_modifier(module, "MaxFuelPerJump", &ship->max_fuel_per_jump);
        apply_modifier(module, "FuelScoopRate", &ship->scoop_rate);
    }
    return finish(path, ship, err);
}

static bool fit_component(const json_t *component, enum jc_part_kind kind, struct jc_ship *ship)
{
    const double size = jc_number_at(component, "class");
    const char rating = jc_string_at(component, "rating")[0];

    return size >= 0 && size <= UINT8_MAX &&
           jc_part_fit((struct jc_part){kind, (unsigned)size, (unsigned)('F' - rating)}, ship);
}

static bool fit_coriolis_drive(const json_t *drive, struct jc_ship *ship)
{
    const json_t *special = json_object_get(json_object_get(drive, "blueprint"), "special");
    const char *name = jc_string_at(drive, "name");
    const bool is_mk2 = strcasestr(name, "Mk II") != NULL || strcasestr(name, "MkII") != NULL;
    const bool is_sco = strstr(name, "SCO") != NULL;

    if (!fit_component(drive,
                       is_mk2   ? JC_PART_MK2_DRIVE
                       : is_sco ? JC_PART_SCO_DRIVE
                                : JC_PART_DRIVE,
                       ship))
        return false;

    /* Modifications are in hundredths of a per cent, and leave out the experimental effect. */
    ship->max_fuel_per_jump *=
        1 + jc_number_at(json_object_get(drive, "modifications"), "maxfuel") / 10000;
    if (strcmp(jc_string_at(special, "edname"), "special_fsd_fuelcapacity") == 0)
        ship->max_fuel_per_jump *= 1.1;
    return true;
}

enum jc_status jc_outfit_coriolis(const char *path, const json_t *build, struct jc_ship *ship,
                                  struct jc_error *err)
{
    const json_t *components = json_object_get(build, "components");
    const json_t *drive =
        json_object_get(json_object_get(components, "standard"), "frameShiftDrive");
    const json_t *internal = json_object_get(components, "internal");
    const json_t *stats = json_object_get(build, "stats");
    const double full_range = jc_number_at(stats, "fullTankRange");

    *ship = (struct jc_ship){
        .dry_mass = jc_number_at(stats, "dryMass"),
        .tank = jc_number_at(stats, "fuelCapacity"),
    };
    /* What "unladen" means, for mass and for range, depends on the version of Coriolis. */
    if (ship->dry_mass == 0)
        ship->dry_mass =
            jc_number_at(stats, "ladenMass") - ship->tank - jc_number_at(stats, "cargoCapacity");
    if (ship->dry_mass <= 0 || ship->tank == 0 || full_range == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: its stats lack dryMass, fuelCapacity or fullTankRange; export it again",
                       path);
    if (drive != NULL && !fit_coriolis_drive(drive, ship))
        return unknown_part(path, "frameShiftDrive", err);

    for (size_t i = 0; i < json_array_size(internal); i++) {
        const json_t *component = json_array_get(internal, i);
        const char *group = jc_string_at(component, "group");
        const bool is_scoop = strcasecmp(group, "Fuel Scoop") == 0;
        const bool is_booster = strcasecmp(group, "Guardian Frame Shift Drive Booster") == 0 &&
                                !json_is_false(json_object_get(component, "enabled"));

        if ((is_scoop || is_booster) &&
            !fit_component(component, is_scoop ? JC_PART_SCOOP : JC_PART_BOOSTER, ship))
            return unknown_part(path, group, err);
    }
    JC_TRY(finish(path, ship, err));
    ship->max_range = (full_range - ship->booster_ly) * (ship->dry_mass + ship->tank) /
                          (ship->dry_mass + ship->max_fuel_per_jump) +
                      ship->booster_ly;
    return JC_OK;
}
