/* The modules' figures are the game's, as collected by the Elite Dangerous Almanac
 * (DarkSession/Elite-Dangerous-Almanac, MIT). */
#include "ship/modules.h"

#include <string.h>
#include <strings.h>

#include "base/macros.h"
#include "base/text.h"

enum { SIZES = 8, GRADES = 5, SMALLEST_DRIVE = 2 };

/* By size, from the smallest. A drive's fuel is the most that a jump may burn, by grade. */
static const struct {
    double power, fuel[GRADES], sco_fuel[GRADES];
} DRIVES[] = {
    {2.00, {0.6, 0.6, 0.6, 0.8, 0.9}, {0.6, 0.9, 0.9, 0.9, 1.0}},
    {2.15, {1.2, 1.2, 1.2, 1.5, 1.8}, {1.2, 1.8, 1.8, 1.8, 1.9}},
    {2.30, {2.0, 2.0, 2.0, 2.5, 3.0}, {2.0, 3.0, 3.0, 3.0, 3.2}},
    {2.45, {3.3, 3.3, 3.3, 4.1, 5.0}, {3.3, 5.0, 5.0, 5.0, 5.2}},
    {2.60, {5.3, 5.3, 5.3, 6.6, 8.0}, {5.3, 8.0, 8.0, 8.0, 8.3}},
    {2.75, {8.5, 8.5, 8.5, 10.6, 12.8}, {8.5, 12.8, 12.8, 12.8, 13.1}},
    {2.90, {13.6, 13.6, 13.6, 17.0, 20.4}, {13.6, 20.4, 20.4, 20.4, 20.7}},
};

/* A drive's optimal mass in tonnes, by size and grade as above. */
static const struct {
    double plain[GRADES], sco[GRADES];
} OPTIMAL_MASSES[] = {
    {{48, 54, 60, 75, 90}, {60, 90, 90, 90, 100}},
    {{80, 90, 100, 125, 150}, {100, 150, 150, 150, 167}},
    {{280, 315, 350, 438, 525}, {350, 525, 525, 525, 585}},
    {{560, 630, 700, 875, 1050}, {700, 1050, 1050, 1050, 1175}},
    {{960, 1080, 1200, 1500, 1800}, {1200, 1800, 1800, 1800, 2000}},
    {{1440, 1620, 1800, 2250, 2700}, {1800, 2700, 2700, 2700, 3000}},
    {{2240, 2520, 2800, 3500, 4200}, {2800, 4200, 4200, 4200, 4670}},
};

static const double FUEL_MULTIPLIERS[GRADES] = {0.011, 0.010, 0.008, 0.010, 0.012};
static const double SCO_FUEL_MULTIPLIERS[GRADES] = {0.008, 0.012, 0.012, 0.012, 0.013};

static const unsigned SCOOP_KG_PER_S[SIZES][GRADES] = {
    {18, 24, 30, 36, 42},        {32, 43, 54, 65, 75},         {75, 100, 126, 151, 176},
    {147, 196, 245, 294, 343},   {247, 330, 412, 494, 577},    {376, 502, 627, 752, 878},
    {534, 712, 890, 1068, 1245}, {720, 960, 1200, 1440, 1680},
};

static const double BOOSTER_LY[] = {4, 6, 7.75, 9.25, 10.5};

const struct jc_preset JC_PRESETS[JC_PRESET_COUNT] = {
    {"explorer", "Caspian Explorer", {1323.3, 128, 6.8, 2.5025, 10.5, 77.81, 6, 3, 1.245}},
    {"mandalay", "Mandalay, engineered", {319.2, 32, 5, 2.45, 10.5, 77.86, 4, 1.5, 0.577}},
    {"asp", "Asp Explorer, engineered", {369, 32, 5, 2.45, 10.5, 68.6, 4, 1.5, 0.752}},
    {"phantom", "Krait Phantom, engineered", {353, 32, 5, 2.45, 10.5, 71.3, 4, 1.5, 0.878}},
    {"anaconda", "Anaconda, armed", {1184, 32, 8.3, 2.6, 10.5, 41.6, 4, 1.5, 0.878}},
    {"viper", "Viper Mk IV, unengineered", {260.8, 16, 3, 2.3, 0, 21.9, 4, 1.5, 0.196}},
};

/* Steps over the word and the digit after it. */
static bool take(const char **text, const char *word, unsigned *digit)
{
    const size_t length = strlen(word);

    if (strncasecmp(*text, word, length) != 0 || !jc_is_digit((*text)[length]))
        return false;
    *digit = (unsigned)((*text)[length] - '0');
    *text += length + 1;
    return true;
}

bool jc_module_parse(const char *item, struct jc_module *module)
{
    static const struct {
        const char *prefix;
        enum jc_module_kind kind;
    } KINDS[] = {
        {"int_hyperdrive_size", JC_MODULE_DRIVE},
        {"int_hyperdrive_overcharge_size", JC_MODULE_SCO_DRIVE},
        {"int_fuelscoop_size", JC_MODULE_SCOOP},
        {"int_guardianfsdbooster_size", JC_MODULE_BOOSTER},
    };

    for (size_t i = 0; i < JC_COUNT(KINDS); i++) {
        *module = (struct jc_module){.kind = KINDS[i].kind};
        if (!take(&item, KINDS[i].prefix, &module->size))
            continue;
        if (take(&item, "_class", &module->grade) && strcasestr(item, "_mkii") != NULL)
            module->kind = JC_MODULE_MK2_DRIVE;
        return true;
    }
    return false;
}

static bool fit_drive(struct jc_module module, struct jc_ship *ship)
{
    if (module.kind == JC_MODULE_MK2_DRIVE) {
        ship->max_fuel_per_jump = 6.8;
        ship->fuel_power = 2.5025;
        ship->neutron_boost = 6;
        ship->dwarf_boost = 3;
        return module.size == SIZES && module.grade == GRADES;
    }
    if (module.size < SMALLEST_DRIVE)
        return false;

    const unsigned row = module.size - SMALLEST_DRIVE;

    ship->max_fuel_per_jump =
        (module.kind == JC_MODULE_SCO_DRIVE ? DRIVES[row].sco_fuel
                                            : DRIVES[row].fuel)[module.grade - 1];
    ship->fuel_power = DRIVES[row].power;
    ship->neutron_boost = JC_NEUTRON_BOOST;
    ship->dwarf_boost = JC_DWARF_BOOST;
    return true;
}

bool jc_module_fit(struct jc_module module, struct jc_ship *ship)
{
    if (module.kind == JC_MODULE_BOOSTER) {
        if (module.size < 1 || module.size > JC_COUNT(BOOSTER_LY))
            return false;
        ship->booster_ly = BOOSTER_LY[module.size - 1];
        return true;
    }
    if (module.size < 1 || module.size > SIZES || module.grade < 1 || module.grade > GRADES)
        return false;
    if (module.kind != JC_MODULE_SCOOP)
        return fit_drive(module, ship);
    ship->scoop_rate = SCOOP_KG_PER_S[module.size - 1][module.grade - 1] / 1000.0;
    return true;
}

struct jc_drive jc_module_drive(struct jc_module module)
{
    const unsigned row = module.size - SMALLEST_DRIVE, grade = module.grade - 1;

    if (module.kind == JC_MODULE_DRIVE)
        return (struct jc_drive){OPTIMAL_MASSES[row].plain[grade], FUEL_MULTIPLIERS[grade]};
    return (struct jc_drive){OPTIMAL_MASSES[row].sco[grade], module.kind == JC_MODULE_MK2_DRIVE
                                                                 ? 0.011
                                                                 : SCO_FUEL_MULTIPLIERS[grade]};
}
