/* The locks are those of the community's list, as kept by the Elite Dangerous Almanac
 * (DarkSession/Elite-Dangerous-Almanac, MIT). */
#include "galaxy/permit.h"

#include <stdlib.h>

const struct jc_locked_system JC_LOCKED_SYSTEMS[JC_LOCKED_SYSTEM_COUNT] = {
    {164098653u, "Achenar"},
    {10477373803u, "Sol"},
    {10494151019u, "Beta Hydri"},
    {44837112163u, "Terra Mater"},
    {61440263348u, "Phekda"},
    {121569805492u, "Sirius"},
    {147882789259u, "HIP 87621"},
    {251012319595u, "Tiliala"},
    {301958431924u, "Vega"},
    {319715002691u, "HIP 22460"},
    {358730437314u, "Bellica"},
    {358864622282u, "CD-44 1695"},
    {358931829458u, "HIP 51073"},
    {388367419731u, "Polaris"},
    {491496933723u, "Ross 354"},
    {633272799954u, "HIP 104941"},
    {633608278738u, "LTT 198"},
    {633675420378u, "Hors"},
    {633675453098u, "Wolf 262"},
    {633675453138u, "Crom"},
    {663329196387u, "4 Sextantis"},
    {670149191025u, "HIP 22182"},
    {670685799809u, "Jotun"},
    {670685996457u, "van Maanen's Star"},
    {670954497449u, "Ross 128"},
    {869454039395u, "Nastrond"},
    {869470816603u, "Peregrina"},
    {869487610219u, "HR 4413"},
    {938207070571u, "Pi Mensae"},
    {972566792555u, "Summerland"},
    {1006909786467u, "Exbeur"},
    {1109989017963u, "Alioth"},
    {1110022555995u, "HIP 39425"},
    {1350523947371u, "Hodack"},
    {1384883652971u, "Facece"},
    {1591209954571u, "Plaa Ain HA-Z d46"},
    {1659761592683u, "Witch's Reach"},
    {1733052863178u, "PLX 695"},
    {1733119939282u, "Mbooni"},
    {1797200529771u, "Alpha Hydri"},
    {2037685160291u, "HIP 10332"},
    {2415675853163u, "Isinor"},
    {2869441078697u, "LHS 2921"},
    {3107576615650u, "CD-43 11917"},
    {3107710898898u, "HIP 54530"},
    {3932277478106u, "Shinrarta Dezhra"},
    {4207021167322u, "LHS 2894"},
    {5068732442025u, "Mingfu"},
    {7268561135001u, "LFT 509"},
    {7780702294746u, "Kamba"},
    {9467047454129u, "Luyten 347-14"},
    {11665802470833u, "LHS 3091"},
    {48423868601915u, "Scheau Bli NB-O d6-1409"},
    {103698260271370u, "Dryio Flyuae IC-B c1-377"},
};

const struct jc_locked_region JC_LOCKED_REGIONS[JC_LOCKED_REGION_COUNT] = {
    {"Bleia1", {-1376, 4960, 1200000}, 512},
    {"Bleia2", {-1376, 4960, 1184000}, 512},
    {"Bleia3", {-1376, 4960, 1168000}, 512},
    {"Bleia4", {14400, 4960, 1184000}, 512},
    {"Bleia5", {-14400, 4960, 1184000}, 512},
    {"Bovomit", {-642240, 2880, -221760}, 512},
    {"Col 121 Sector", {39898, -8896, -27524}, 459},
    {"Col 70 Sector", {16278, -11923, -34908}, 514},
    {"Col 97 Sector", {28124, -2060, -59230}, 250},
    {"Cone Sector", {27374, 2702, -64804}, 100},
    {"Dryman", {611200, 640, 677120}, 512},
    {"Froadik", {-603520, -6400, 457600}, 512},
    {"Horsehead Dark Region", {19471, -12949, -38213}, 200},
    {"Hyponia", {-736640, -320, 770560}, 512},
    {"IC 4673 Sector", {-26901, -17956, 427578}, 100},
    {"M41 Sector", {55393, -12807, -44697}, 350},
    {"NGC 1647 Sector", {376, -16278, -53915}, 205},
    {"NGC 2264 Sector", {27237, 2678, -64167}, 510},
    {"NGC 2286 Sector", {174603, -12136, -246601}, 385},
    {"NGC 3603 Sector", {595034, -5585, 235591}, 150},
    {"Praei1", {-32000, -4960, 1728000}, 512},
    {"Praei2", {-32000, -4960, 1740800}, 512},
    {"Praei3", {-32000, -4960, 1715200}, 512},
    {"Praei4", {-32000, -17760, 1728000}, 512},
    {"Praei5", {-32000, 14560, 1728000}, 512},
    {"Praei6", {-16000, -3200, 1712000}, 512},
    {"Regor Sector", {35176, -4694, -4275}, 100},
    {"Sidgoir", {-771840, 320, -39040}, 100},
};

static int compare_id64(const void *id64, const void *locked)
{
    return JC_ORDER(*(const uint64_t *)id64, ((const struct jc_locked_system *)locked)->id64);
}

bool jc_permit_locks_system(const struct jc_star *star)
{
    if (star->flags & (JC_PERMIT | JC_PINNED_PERMIT))
        return (star->flags & JC_PERMIT) != 0;
    return bsearch(&star->id64, JC_LOCKED_SYSTEMS, JC_LOCKED_SYSTEM_COUNT,
                   sizeof *JC_LOCKED_SYSTEMS, compare_id64) != NULL;
}

bool jc_permit_needed(const struct jc_star *star)
{
    for (size_t i = 0; i < JC_LOCKED_REGION_COUNT; i++)
        if (jc_distance_sq(star->at, JC_LOCKED_REGIONS[i].centre) <=
            jc_radius_sq(JC_LOCKED_REGIONS[i].radius_ly))
            return true;
    return jc_permit_locks_system(star);
}

bool jc_permit_locks_any(struct jc_box box)
{
    for (size_t i = 0; i < JC_LOCKED_REGION_COUNT; i++)
        if (jc_box_meets(
                box, jc_box_around(JC_LOCKED_REGIONS[i].centre, JC_LOCKED_REGIONS[i].radius_ly)))
            return true;
    for (size_t i = 0; i < JC_LOCKED_SYSTEM_COUNT; i++)
        if (jc_box_meets(box, jc_id64_box(JC_LOCKED_SYSTEMS[i].id64)))
            return true;
    return false;
}
