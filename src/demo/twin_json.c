#include "demo/twin_json.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "demo/twin_shape.h"
#include "galaxy/name.h"

enum { HAND_MADE_LY = 620 };

void jc_twin_name_sector(char name[JC_TWIN_SECTOR_NAME_BUFFER], unsigned number)
{
    static const char *const HEADS[] = {"Bl", "Dr", "Fl", "Gr", "Hy", "Kn", "Ph", "Pl",
                                        "Pr", "Sc", "Sk", "Sw", "Th", "Tr", "Wr", "Z"};
    static const char *const TAILS[] = {"aea", "ai", "ao", "au", "eia", "eo",  "eu",  "ie",
                                        "ooe", "ou", "ua", "ue", "uia", "yoi", "yue", "oa"};

    snprintf(name, JC_TWIN_SECTOR_NAME_BUFFER, "%s%s %s%s", HEADS[number & 15],
             TAILS[number >> 4 & 15], HEADS[number >> 8 & 15], TAILS[number >> 12 & 15]);
}

static char *put_text(char *out, const char *text)
{
    return mempcpy(out, text, strlen(text));
}

static char *put_coordinate(char *out, int32_t grid)
{
    if (grid < 0)
        *out++ = '-';
    out = jc_text_put_u64(out, (uint64_t)(abs(grid) / JC_UNITS_PER_LY));
    int rest = abs(grid) % JC_UNITS_PER_LY;
    if (rest != 0)
        *out++ = '.';
    for (; rest != 0; rest = rest * 10 % JC_UNITS_PER_LY)
        *out++ = (char)('0' + rest * 10 / JC_UNITS_PER_LY);
    return out;
}

/* Near Sol, as in the game, names do not follow from the address and the sector's name alone:
 * some come from catalogues, and the rest count boxels from a hand-made sector's own corner. */
static char *put_name(char *out, const struct jc_twin_system *system, const char *sector)
{
    const struct jc_boxel place = jc_id64_boxel(system->id64);
    const int boxel[3] = {place.x, place.y, place.z};
    const int mass_code = (int)place.mass_code, mask = 127 >> mass_code;
    double from_sol_sq = 0;
    int index = 0;

    for (int axis = 0; axis < 3; axis++)
        from_sol_sq += jc_twin_square(system->grid[axis] / (double)JC_UNITS_PER_LY);
    const bool hand_made = from_sol_sq < jc_twin_square(HAND_MADE_LY);
    if (hand_made && jc_mix(system->id64) % 4 == 0)
        return jc_text_put_u64(put_text(out, "Cat "), system->id64);
    for (int axis = 2; axis >= 0; axis--) {
        const int corner = (-HAND_MADE_LY - JC_TWIN_CORNER_LY[axis]) / (10 << mass_code);
        index = index * 128 + (hand_made ? boxel[axis] - corner : boxel[axis] & mask);
    }
    out = put_text(out, hand_made ? "Home 285 Sector" : sector);
    const char letters[] = {' ',
                            (char)('A' + index % 26),
                            (char)('A' + index / 26 % 26),
                            '-',
                            (char)('A' + index / 676 % 26),
                            ' ',
                            (char)('a' + mass_code),
                            0};
    out = put_text(out, letters);
    if (index >= JC_LETTER_TRIPLES)
        out = put_text(jc_text_put_u64(out, (uint64_t)(index / JC_LETTER_TRIPLES)), "-");
    return jc_text_put_u64(out, jc_id64_serial(system->id64));
}

static char *put_star(char *out, enum jc_twin_class star_class, unsigned distance_ls)
{
    static const char *const NAMES[] = {"",
                                        "O (Blue-White) Star",
                                        "B (Blue-White) Star",
                                        "A (Blue-White) Star",
                                        "F (White) Star",
                                        "G (White-Yellow) Star",
                                        "K (Yellow-Orange) Star",
                                        "M (Red dwarf) Star",
                                        "L (Brown dwarf) Star",
                                        "T (Brown dwarf) Star",
                                        "Y (Brown dwarf) Star",
                                        "T Tauri Star",
                                        "White Dwarf (DA) Star",
                                        "Neutron Star",
                                        "Black Hole"};

    out = put_text(put_text(out, "{\"type\":\"Star\",\"subType\":\""), NAMES[star_class]);
    out = jc_text_put_u64(put_text(out, "\",\"distanceToArrival\":"), distance_ls);
    return put_text(out, distance_ls == 0 ? ",\"mainStar\":true}" : "}");
}

char *jc_twin_put_system(char *out, const struct jc_twin_system *system, const char *sector,
                         const char *name)
{
    out = put_text(jc_text_put_u64(put_text(out, "\t{\"id64\":"), system->id64), ",\"name\":\"");
    out = name != NULL ? put_text(out, name) : put_name(out, system, sector);
    out = put_coordinate(put_text(out, "\",\"coords\":{\"x\":"), system->grid[0]);
    out = put_coordinate(put_text(out, ",\"y\":"), system->grid[1]);
    out = put_coordinate(put_text(out, ",\"z\":"), system->grid[2]);
    out = put_text(out, "},\"date\":\"2026-08-30 12:00:00+00\",\"bodies\":[");
    if (system->star_class != JC_TWIN_UNKNOWN)
        out = put_star(out, system->star_class, 0);
    if (system->companion_ls != 0)
        out = put_star(put_text(out, ","), JC_TWIN_M, system->companion_ls);
    return put_text(out, "]}");
}
