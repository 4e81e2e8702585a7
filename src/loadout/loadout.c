#include "loadout/loadout.h"

#include <strings.h>

#include "base/parse.h"

/* Far more than the game's rounding, and far less than the smallest booster. */
static const double RANGE_TOLERANCE_LY = 0.5;

enum jc_status jc_refuse_module(const char *path, const char *item, struct jc_error *err)
{
    return jc_fail(err, JC_E_REQUEST,
                   "%s: the module \"%.100s\" is not known; give the ship's figures instead", path,
                   item);
}

enum jc_status jc_settle_drive(const char *path, struct jc_ship *ship, struct jc_error *err)
{
    if (ship->fuel_power == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: it lists no frame shift drive; export the whole ship", path);
    ship->max_fuel_per_jump = fmin(ship->max_fuel_per_jump, ship->tank);
    return JC_OK;
}

const json_t *jc_loadout_modifier(const json_t *engineering, const char *label)
{
    const json_t *modifiers = json_object_get(engineering, "Modifiers");

    for (size_t i = 0; i < json_array_size(modifiers); i++)
        if (strcasecmp(jc_string_at(json_array_get(modifiers, i), "Label"), label) == 0)
            return json_array_get(modifiers, i);
    return NULL;
}

static void apply_modifier(const json_t *module, const char *label, double *figure)
{
    const json_t *modifier = jc_loadout_modifier(json_object_get(module, "Engineering"), label);

    if (modifier != NULL)
        *figure = jc_number_at(modifier, "Value");
}

static enum jc_status fit_modules(const char *path, const json_t *modules,
                                  struct jc_loadout *loadout, struct jc_error *err)
{
    struct jc_ship *ship = &loadout->bare;

    for (size_t i = 0; i < json_array_size(modules); i++) {
        const json_t *listed = json_array_get(modules, i);
        const char *item = jc_string_at(listed, "Item");
        struct jc_module module;

        if (!jc_module_parse(item, &module))
            continue;
        if (!jc_module_fit(module, ship))
            return jc_refuse_module(path, item, err);
        if (module.kind == JC_MODULE_BOOSTER) {
            loadout->booster_ly = ship->booster_ly;
            loadout->booster_is_on = !json_is_false(json_object_get(listed, "On"));
            ship->booster_ly = 0;
        } else if (module.kind == JC_MODULE_SCOOP) {
            apply_modifier(listed, "FuelScoopRate", &ship->scoop_rate);
        } else {
            loadout->drive = jc_module_drive(module);
            apply_modifier(listed, "FSDOptimalMass", &loadout->drive.optimal_mass);
            apply_modifier(listed, "MaxFuelPerJump", &ship->max_fuel_per_jump);
        }
    }
    return jc_settle_drive(path, ship, err);
}

/* The game leaves out a booster that is off, and at times one that is on. The drive's own figures
 * show which. Where they fit neither, the reading with the shorter range is taken for a booster
 * that is on, and the game's habit for one that is off. */
static bool range_includes_booster(const struct jc_loadout *loadout)
{
    const double excess_ly =
        loadout->bare.max_range - jc_drive_range(loadout->drive, &loadout->bare);

    return loadout->booster_is_on ? excess_ly > RANGE_TOLERANCE_LY
                                  : fabs(excess_ly - loadout->booster_ly) < RANGE_TOLERANCE_LY;
}

enum jc_status jc_loadout_read(const char *path, const json_t *event, struct jc_loadout *loadout,
                               struct jc_error *err)
{
    struct jc_ship *ship = &loadout->bare;

    *loadout = (struct jc_loadout){0};
    ship->dry_mass = jc_number_at(event, "UnladenMass");
    ship->tank = jc_number_at(json_object_get(event, "FuelCapacity"), "Main");
    ship->max_range = jc_number_at(event, "MaxJumpRange");
    if (ship->dry_mass == 0 || ship->tank == 0 || ship->max_range == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: it lacks UnladenMass, MaxJumpRange or FuelCapacity, as SLEF from Inara "
                       "or Coriolis does; use a journal, SLEF from EDSY, or Coriolis's JSON export",
                       path);
    JC_TRY(fit_modules(path, json_object_get(event, "Modules"), loadout, err));
    if (range_includes_booster(loadout))
        ship->max_range -= loadout->booster_ly;
    return JC_OK;
}

/* The stated range is scaled, since it is right even where the stated mass is not. */
enum jc_status jc_loadout_revise(const char *path, const json_t *modules, double added_mass,
                                 struct jc_loadout *loadout, struct jc_error *err)
{
    const double before_ly = jc_drive_range(loadout->drive, &loadout->bare);
    const bool booster_was_on = loadout->booster_is_on;

    loadout->bare.dry_mass += added_mass;
    JC_TRY(fit_modules(path, modules, loadout, err));
    loadout->bare.max_range *= jc_drive_range(loadout->drive, &loadout->bare) / before_ly;
    loadout->booster_is_on = booster_was_on;
    return JC_OK;
}

struct jc_ship jc_loadout_ship(const struct jc_loadout *loadout)
{
    struct jc_ship ship = loadout->bare;

    ship.booster_ly = loadout->booster_is_on ? loadout->booster_ly : 0;
    ship.max_range += ship.booster_ly;
    return ship;
}
