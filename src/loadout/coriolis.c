#include "loadout/coriolis.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "loadout/loadout.h"

static bool fit_component(const json_t *component, enum jc_module_kind kind, struct jc_ship *ship)
{
    const double size = jc_number_at(component, "class");
    const char rating = jc_string_at(component, "rating")[0];

    return size >= 0 && size <= UINT8_MAX &&
           jc_module_fit((struct jc_module){kind, (unsigned)size, (unsigned)('F' - rating)}, ship);
}

static bool fit_coriolis_drive(const json_t *drive, struct jc_ship *ship)
{
    const json_t *special = json_object_get(json_object_get(drive, "blueprint"), "special");
    const char *name = jc_string_at(drive, "name");
    const bool is_mk2 = strcasestr(name, "Mk II") != NULL || strcasestr(name, "MkII") != NULL;
    const bool is_sco = strstr(name, "SCO") != NULL;

    if (!fit_component(drive,
                       is_mk2   ? JC_MODULE_MK2_DRIVE
                       : is_sco ? JC_MODULE_SCO_DRIVE
                                : JC_MODULE_DRIVE,
                       ship))
        return false;

    /* Modifications are in hundredths of a per cent, and leave out the experimental effect. */
    ship->max_fuel_per_jump *=
        1 + jc_number_at(json_object_get(drive, "modifications"), "maxfuel") / 10000;
    if (strcmp(jc_string_at(special, "edname"), "special_fsd_fuelcapacity") == 0)
        ship->max_fuel_per_jump *= 1.1;
    return true;
}

enum jc_status jc_coriolis_read(const char *path, const json_t *build, struct jc_ship *ship,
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
        return jc_refuse_module(path, "frameShiftDrive", err);

    for (size_t i = 0; i < json_array_size(internal); i++) {
        const json_t *component = json_array_get(internal, i);
        const char *group = jc_string_at(component, "group");
        const bool is_scoop = strcasecmp(group, "Fuel Scoop") == 0;
        const bool is_booster = strcasecmp(group, "Guardian Frame Shift Drive Booster") == 0 &&
                                !json_is_false(json_object_get(component, "enabled"));

        if ((is_scoop || is_booster) &&
            !fit_component(component, is_scoop ? JC_MODULE_SCOOP : JC_MODULE_BOOSTER, ship))
            return jc_refuse_module(path, group, err);
    }
    JC_TRY(jc_settle_drive(path, ship, err));
    ship->max_range = (full_range - ship->booster_ly) * (ship->dry_mass + ship->tank) /
                          (ship->dry_mass + ship->max_fuel_per_jump) +
                      ship->booster_ly;
    return JC_OK;
}
