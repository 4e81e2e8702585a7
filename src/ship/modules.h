/* The modules that decide how far a ship goes, and a few whole ships. */
#ifndef JC_SHIP_MODULES_H
#define JC_SHIP_MODULES_H

#include "ship/ship.h"

enum jc_module_kind {
    JC_MODULE_DRIVE,
    JC_MODULE_SCO_DRIVE,
    JC_MODULE_MK2_DRIVE,
    JC_MODULE_SCOOP,
    JC_MODULE_BOOSTER
};

struct jc_module {
    enum jc_module_kind kind;
    unsigned size;
    unsigned grade; /* From 1, for rating E, to 5, for A. Boosters have none. */
};

/* Reads a journal's item name, in any case. False for any other kind of module. */
bool jc_module_parse(const char *item, struct jc_module *module);

/* Sets the figures that the module, unengineered, decides. False if the game has no such module. */
bool jc_module_fit(struct jc_module module, struct jc_ship *ship);

/* What the game works a drive's range out from, besides a ship's figures. */
struct jc_drive {
    double optimal_mass, fuel_multiplier;
};

/* For a drive that jc_module_fit() has taken. */
struct jc_drive jc_module_drive(struct jc_module module);

/* The longest jump that the drive alone gives the ship. */
static inline double jc_drive_range(struct jc_drive drive, const struct jc_ship *ship)
{
    return drive.optimal_mass / (ship->dry_mass + ship->max_fuel_per_jump) *
           pow(ship->max_fuel_per_jump / drive.fuel_multiplier, 1 / ship->fuel_power);
}

enum { JC_PRESET_COUNT = 6 };

extern const struct jc_preset {
    const char *name;
    const char *description;
    struct jc_ship ship;
} JC_PRESETS[JC_PRESET_COUNT];

#endif
