#include "galaxy/class.h"

#include <string.h>

#include "base/macros.h"
#include "base/text.h"

#define CLASS(code, name)                              \
    {                                                  \
        code, name, sizeof(code) - 1, sizeof(name) - 1 \
    }

static const struct {
    const char *code, *name;
    size_t code_length, name_length;
} CLASSES[] = {
    {NULL, NULL, 0, 0},
    CLASS("O", "O (Blue-White) Star"),
    CLASS("B", "B (Blue-White) Star"),
    CLASS("A", "A (Blue-White) Star"),
    CLASS("F", "F (White) Star"),
    CLASS("G", "G (White-Yellow) Star"),
    CLASS("K", "K (Yellow-Orange) Star"),
    CLASS("M", "M (Red dwarf) Star"),
    CLASS("A_BlueWhiteSuperGiant", "A (Blue-White super giant) Star"),
    CLASS("B_BlueWhiteSuperGiant", "B (Blue-White super giant) Star"),
    CLASS("F_WhiteSuperGiant", "F (White super giant) Star"),
    CLASS("G_WhiteSuperGiant", "G (White-Yellow super giant) Star"),
    CLASS("K_OrangeGiant", "K (Yellow-Orange giant) Star"),
    CLASS("M_RedGiant", "M (Red giant) Star"),
    CLASS("M_RedSuperGiant", "M (Red super giant) Star"),
    CLASS("N", "Neutron Star"),
    CLASS("D", "White Dwarf (D) Star"),
    CLASS("DA", "White Dwarf (DA) Star"),
    CLASS("DAB", "White Dwarf (DAB) Star"),
    CLASS("DAO", "White Dwarf (DAO) Star"),
    CLASS("DAZ", "White Dwarf (DAZ) Star"),
    CLASS("DAV", "White Dwarf (DAV) Star"),
    CLASS("DB", "White Dwarf (DB) Star"),
    CLASS("DBZ", "White Dwarf (DBZ) Star"),
    CLASS("DBV", "White Dwarf (DBV) Star"),
    CLASS("DO", "White Dwarf (DO) Star"),
    CLASS("DOV", "White Dwarf (DOV) Star"),
    CLASS("DQ", "White Dwarf (DQ) Star"),
    CLASS("DC", "White Dwarf (DC) Star"),
    CLASS("DCV", "White Dwarf (DCV) Star"),
    CLASS("DX", "White Dwarf (DX) Star"),
    CLASS("L", "L (Brown dwarf) Star"),
    CLASS("T", "T (Brown dwarf) Star"),
    CLASS("Y", "Y (Brown dwarf) Star"),
    CLASS("TTS", "T Tauri Star"),
    CLASS("AeBe", "Herbig Ae/Be Star"),
    CLASS("W", "Wolf-Rayet Star"),
    CLASS("WN", "Wolf-Rayet N Star"),
    CLASS("WNC", "Wolf-Rayet NC Star"),
    CLASS("WC", "Wolf-Rayet C Star"),
    CLASS("WO", "Wolf-Rayet O Star"),
    CLASS("CS", "CS Star"),
    CLASS("C", "C Star"),
    CLASS("CN", "CN Star"),
    CLASS("CJ", "CJ Star"),
    CLASS("CH", "CH Star"),
    CLASS("CHd", "CHd Star"),
    CLASS("MS", "MS-type Star"),
    CLASS("S", "S-type Star"),
    CLASS("H", "Black Hole"),
    CLASS("SupermassiveBlackHole", "Supermassive Black Hole"),
    CLASS("X", "Exotic Star"),
    CLASS("RoguePlanet", "Rogue Planet"),
    CLASS("Nebula", "Nebula"),
    CLASS("StellarRemnantNebula", "Stellar Remnant Nebula"),
};

_Static_assert(JC_COUNT(CLASSES) == JC_CLASS_COUNT, "every class has a row");

const char *jc_class_code(unsigned star_class)
{
    return CLASSES[star_class].code;
}

const char *jc_class_name(unsigned star_class)
{
    return CLASSES[star_class].name;
}

static bool same(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && jc_text_lower(a[0]) == jc_text_lower(b[0]) &&
           (memcmp(a, b, a_length) == 0 || jc_text_compare_folded(a, a_length, b, b_length) == 0);
}

uint8_t jc_class_parse(const char *text, size_t length)
{
    for (unsigned c = JC_CLASS_O; c < JC_CLASS_COUNT; c++)
        if (same(text, length, CLASSES[c].name, CLASSES[c].name_length) ||
            same(text, length, CLASSES[c].code, CLASSES[c].code_length))
            return (uint8_t)c;
    return JC_CLASS_UNKNOWN;
}
