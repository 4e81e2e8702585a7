#include "ship/models.h"

#include <strings.h>

#include "base/macros.h"

static const struct {
    const char *code, *name;
} MODELS[] = {
    {"adder", "Adder"},
    {"anaconda", "Anaconda"},
    {"asp", "Asp Explorer"},
    {"asp_scout", "Asp Scout"},
    {"belugaliner", "Beluga Liner"},
    {"cobramkiii", "Cobra Mk III"},
    {"cobramkiv", "Cobra Mk IV"},
    {"cobramkv", "Cobra Mk V"},
    {"corsair", "Corsair"},
    {"cutter", "Imperial Cutter"},
    {"diamondback", "Diamondback Scout"},
    {"diamondbackxl", "Diamondback Explorer"},
    {"dolphin", "Dolphin"},
    {"eagle", "Eagle"},
    {"empire_courier", "Imperial Courier"},
    {"empire_eagle", "Imperial Eagle"},
    {"empire_trader", "Imperial Clipper"},
    {"explorer_nx", "Caspian Explorer"},
    {"federation_corvette", "Federal Corvette"},
    {"federation_dropship", "Federal Dropship"},
    {"federation_dropship_mkii", "Federal Assault Ship"},
    {"federation_gunship", "Federal Gunship"},
    {"ferdelance", "Fer-de-Lance"},
    {"hauler", "Hauler"},
    {"independant_trader", "Keelback"},
    {"krait_light", "Krait Phantom"},
    {"krait_mkii", "Krait Mk II"},
    {"lakonminer", "Type-11 Prospector"},
    {"mamba", "Mamba"},
    {"mandalay", "Mandalay"},
    {"mediumtransport01", "Lynx Highliner"},
    {"orca", "Orca"},
    {"panthermkii", "Panther Clipper Mk II"},
    {"python", "Python"},
    {"python_nx", "Python Mk II"},
    {"sidewinder", "Sidewinder"},
    {"smallcombat01_nx", "Kestrel Mk II"},
    {"type6", "Type-6 Transporter"},
    {"type7", "Type-7 Transporter"},
    {"type8", "Type-8 Transporter"},
    {"type9", "Type-9 Heavy"},
    {"type9_military", "Type-10 Defender"},
    {"typex", "Alliance Chieftain"},
    {"typex_2", "Alliance Crusader"},
    {"typex_3", "Alliance Challenger"},
    {"viper", "Viper Mk III"},
    {"viper_mkiv", "Viper Mk IV"},
    {"vulture", "Vulture"},
};

const char *jc_model_name(const char *code)
{
    for (size_t i = 0; i < JC_COUNT(MODELS); i++)
        if (strcasecmp(code, MODELS[i].code) == 0)
            return MODELS[i].name;
    return code;
}
