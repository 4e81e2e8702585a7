#include "support/awkward.h"

#include <stdio.h>

#include "base/random.h"

#define ANY(seed, array) (array)[jc_random_below(seed, JC_COUNT(array))]

static int32_t between(uint64_t *seed, int32_t low, int32_t high)
{
    return low + (int32_t)jc_random_below(seed, (uint32_t)(high - low + 1));
}

static struct jc_point point_in(uint64_t *seed, struct jc_box box)
{
    const int32_t x = between(seed, box.low.x, box.high.x);
    const int32_t y = between(seed, box.low.y, box.high.y);

    return (struct jc_point){x, y, between(seed, box.low.z, box.high.z)};
}

struct jc_point test_awkward_point(uint64_t *seed)
{
    static const double SPREADS_LY[] = {0, 3, 100, 100, 700, 700, 5000, 200000};
    const struct jc_point centres[] = {
        {0, 0, 0}, {0, 0, 0}, {-304976, -29129, 633860}, JC_GALAXY.low, JC_GALAXY.high};
    const struct jc_point centre = ANY(seed, centres);

    return point_in(seed, jc_box_overlap(jc_box_around(centre, ANY(seed, SPREADS_LY)), JC_GALAXY));
}

static size_t random_text(uint64_t *seed, char text[JC_NAME_BUFFER])
{
    static const char *const PIECES[] = {"a", "A", "b",    "B",  " ", "-",  "0",        "1",
                                         "'", "*", "\x01", "\"", "é", "星", " AA-A a0", "Sector "};
    const size_t wanted = 1 + jc_random_below(seed, jc_random_below(seed, 20) == 0 ? 240 : 6);
    char *end = text;

    while ((size_t)(end - text) < wanted)
        end = stpcpy(end, ANY(seed, PIECES));
    return (size_t)(end - text);
}

static void name_anew(uint64_t *seed, struct jc_system *system)
{
    static const char *const STEMS[] = {"Eol Prou", "eol prou", "Eol", "Col 285 Sector", "Ab"};
    const struct jc_boxel boxel = jc_id64_boxel(system->star.id64);
    struct jc_name name = {.form = (uint8_t)jc_random_below(seed, JC_NAME_REGION + 1)};
    char text[JC_NAME_BUFFER];

    if (name.form == JC_NAME_REGION) {
        name.origin[0] = (int16_t)(boxel.x / 16 * 16 - 3);
        name.origin[1] = (int16_t)(boxel.y / 16 * 16 - 5);
        name.origin[2] = (int16_t)(boxel.z / 16 * 16);
    }
    name.length = (uint8_t)sprintf(name.text, "%s", ANY(seed, STEMS));

    const size_t length = name.form == JC_NAME_WHOLE
                              ? random_text(seed, text)
                              : jc_name_spell(&name, system->star.id64, text);
    jc_name_set(&system->name, text, length, system->star.id64);
}

static void classify_anew(uint64_t *seed, struct jc_star *star)
{
    const uint32_t classes[] = {JC_CLASS_UNKNOWN, JC_CLASS_UNKNOWN, JC_CLASS_NEUTRON,
                                jc_random_below(seed, JC_CLASS_COUNT)};

    star->star_class = (uint8_t)ANY(seed, classes);
    star->day = (uint16_t)jc_random_below(seed, 21000);
    star->flags = (uint16_t)jc_random_below(seed, JC_REMOVED);
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        const uint32_t distances[] = {
            0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1500, 1501, JC_COMPANION_MAX_LS};

        star->companion_ls[kind] = ANY(seed, distances);
    }
}

static void doubt_anew(uint64_t *seed, struct jc_system *system)
{
    system->star.doubts = jc_random_below(seed, 8) == 0 ? (uint16_t)jc_random(seed) : 0;
    for (unsigned doubt = 0; doubt < JC_CLAIMS; doubt++)
        system->claims[doubt].ls = (uint32_t)jc_random(seed);
}

static bool is_taken(const struct jc_system *systems, size_t count, uint64_t id64)
{
    for (size_t i = 0; i < count; i++)
        if (systems[i].star.id64 == id64)
            return true;
    return false;
}

void test_awkward_systems(uint64_t *seed, struct jc_system *systems, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct jc_star *star = &systems[i].star;

        do {
            const unsigned mass_code = jc_random_below(seed, JC_MASS_CODES);
            const unsigned serial_bits = 1 + jc_random_below(seed, 11 + 3 * mass_code);

            star->at = test_awkward_point(seed);
            star->id64 = jc_random_below(seed, 50) == 0
                             ? jc_id64_stand_in(star->at)
                             : jc_id64_make(jc_boxel_at(star->at, mass_code),
                                            jc_random(seed) >> (64 - serial_bits));
        } while (is_taken(systems, i, star->id64));
        classify_anew(seed, star);
        name_anew(seed, &systems[i]);
        doubt_anew(seed, &systems[i]);
    }
}

void test_awkward_change(uint64_t *seed, struct jc_system *system)
{
    switch (jc_random_below(seed, 4)) {
    case 0:
        system->star.at = point_in(seed, jc_id64_box(system->star.id64));
        break;
    case 1:
        name_anew(seed, system);
        break;
    case 2:
        classify_anew(seed, &system->star);
        doubt_anew(seed, system);
        break;
    default:
        system->star.flags ^= JC_REMOVED;
    }
}
