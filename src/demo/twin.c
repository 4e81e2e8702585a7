#include "demo/twin.h"

#include <stdlib.h>

#include "base/array.h"
#include "demo/twin_json.h"
#include "demo/twin_shape.h"
#include "galaxy/name.h"

enum {
    SECTOR_LY = 1280,
    SECTORS_XZ = 80,
    SECTORS_Y = 6,
    FIRST_SECTOR_Y = 29,
    SECTORS = SECTORS_XZ * SECTORS_Y * SECTORS_XZ,
    ANY_MASS_CODE = -1,
};

/* A system that has no address yet. */
struct star {
    struct jc_twin_place at;
    enum jc_twin_class star_class;
    int mass_code;
    const char *name;
};

/* A landmark or a star of a trail, waiting for its sector's turn. Links are positions plus one. */
struct placed {
    struct star star;
    size_t next;
};

struct twin {
    struct jc_twin_options options;
    FILE *out;
    bool has_written;

    JC_ARRAY(struct placed) placed;
    size_t waiting[SECTORS];

    uint32_t sector_stamp;
    char sector_name[JC_TWIN_SECTOR_NAME_BUFFER];
    /* How many systems each boxel of the current sector has so far; a stale stamp means none. */
    struct tally {
        uint32_t stamp, count;
    } boxels[JC_MASS_CODES][JC_BOXEL_NUMBERS];
};

/* The last has no trail: nothing reaches it. */
static const struct star LANDMARKS[] = {
    {{0, 0, 0}, JC_TWIN_G, 3, "Sol"},
    {{64.15625, -12.28125, 98.34375}, JC_TWIN_K, 2, "Wongi"},
    {{-9530.5, -910.28125, 19808.125}, JC_TWIN_F, 3, "Colonia"},
    {{25.21875, -20.90625, 25899.96875}, JC_TWIN_HOLE, 6, "Sagittarius A*"},
    {{-1111.5625, -134.21875, 65269.75}, JC_TWIN_K, 2, "Beagle Point"},
    {{18823.5, -210.1875, 33374.4375}, JC_TWIN_M, 0, "Spase"},
    {{40503.8125, 25.96875, 17678}, JC_TWIN_F, 3, "East Rim"},
    {{-42213.8125, -19.21875, 35418.71875}, JC_TWIN_F, 3, "West Rim"},
    {{-1500, 2900, -15000}, JC_TWIN_G, 3, "Castaway"},
};

static enum jc_twin_class draw_ordinary_class(uint64_t *rng, double unknown_share)
{
    static const double SHARES[] = {
        [JC_TWIN_O] = .001, [JC_TWIN_B] = .012, [JC_TWIN_A] = .07,       [JC_TWIN_F] = .115,
        [JC_TWIN_G] = .08,  [JC_TWIN_K] = .23,  [JC_TWIN_M] = .40,       [JC_TWIN_L] = .03,
        [JC_TWIN_T] = .022, [JC_TWIN_Y] = .018, [JC_TWIN_T_TAURI] = .017};

    if (jc_random_unit(rng) < unknown_share)
        return JC_TWIN_UNKNOWN;
    double left = jc_random_unit(rng);
    for (enum jc_twin_class c = JC_TWIN_O; c <= JC_TWIN_T_TAURI; c++)
        if ((left -= SHARES[c]) < 0)
            return c;
    return JC_TWIN_HOLE;
}

static int draw_mass_code(enum jc_twin_class star_class, uint64_t *rng)
{
    static const int USUAL[] = {
        [JC_TWIN_UNKNOWN] = 1, [JC_TWIN_O] = 6,       [JC_TWIN_B] = 4,   [JC_TWIN_A] = 3,
        [JC_TWIN_F] = 3,       [JC_TWIN_G] = 2,       [JC_TWIN_K] = 2,   [JC_TWIN_M] = 1,
        [JC_TWIN_L] = 0,       [JC_TWIN_T] = 0,       [JC_TWIN_Y] = 0,   [JC_TWIN_T_TAURI] = 1,
        [JC_TWIN_DWARF] = 3,   [JC_TWIN_NEUTRON] = 3, [JC_TWIN_HOLE] = 5};
    const double roll = jc_random_unit(rng);

    if (star_class == JC_TWIN_UNKNOWN)
        return roll < .07 ? 0 : roll < .47 ? 1 : roll < .76 ? 2 : roll < .985 ? 3 : 4;
    return USUAL[star_class] + (roll < .08);
}

static bool place(struct twin *twin, struct star star)
{
    const int x = (int)((star.at.x - JC_TWIN_CORNER_LY[0]) / SECTOR_LY);
    const int y = (int)((star.at.y - JC_TWIN_CORNER_LY[1]) / SECTOR_LY) - FIRST_SECTOR_Y;
    const int z = (int)((star.at.z - JC_TWIN_CORNER_LY[2]) / SECTOR_LY);
    size_t *first = &twin->waiting[(y * SECTORS_XZ + z) * SECTORS_XZ + x];

    if (!JC_ARRAY_PUSH(&twin->placed, ((struct placed){star, *first})))
        return false;
    *first = twin->placed.count;
    return true;
}

/* Far out, the known stars are those that some pilot flew through: a chain toward the centre. */
static bool lay_trail(struct twin *twin, struct jc_twin_place at, int jumps, uint64_t rng)
{
    double drift = 0;

    while (jumps-- > 0) {
        const double dx = JC_TWIN_CENTRE.x - at.x, dz = JC_TWIN_CENTRE.z - at.z,
                     away = sqrt(dx * dx + dz * dz);

        drift = .97 * drift + .5 * (jc_random_unit(&rng) - .5);
        const double step =
            (40 + 22 * jc_random_unit(&rng)) / sqrt(1 + drift * drift) / fmax(away, 1);
        at.x += step * (dx - drift * dz);
        at.z += step * (dz + drift * dx);
        at.y += 30 * (jc_random_unit(&rng) - .5) - fmin(5, fmax(-5, at.y / 100));

        const enum jc_twin_class star_class = jumps % 3 ? draw_ordinary_class(&rng, .3) : JC_TWIN_K;
        if (!place(twin, (struct star){at, star_class, ANY_MASS_CODE, NULL}))
            return false;
    }
    return true;
}

/* False when memory is short. */
static bool place_landmarks_and_trails(struct twin *twin)
{
    const uint64_t seed = twin->options.seed;

    for (size_t i = 0; i < JC_COUNT(LANDMARKS); i++) {
        const uint64_t rng = jc_twin_stream(seed, JC_TWIN_LANDMARK_TRAIL, (int64_t)i, 0, 0);
        const int jumps = i + 1 < JC_COUNT(LANDMARKS) ? 260 : 0;

        if (!place(twin, LANDMARKS[i]) || !lay_trail(twin, LANDMARKS[i].at, jumps, rng))
            return false;
    }
    for (int i = 0; i < 4000; i++) {
        uint64_t rng = jc_twin_stream(seed, JC_TWIN_RIM_TRAIL, i, 0, 0);
        const double x = 84000 * (jc_random_unit(&rng) - .5),
                     z = 84000 * (jc_random_unit(&rng) - .5);
        const double kly = sqrt(x * x + z * z) / 1000;
        const struct jc_twin_place start = {JC_TWIN_CENTRE.x + x, -20, JC_TWIN_CENTRE.z + z};

        if (kly > 30 && kly < 42 && !lay_trail(twin, start, 200, rng))
            return false;
    }
    return true;
}

static uint64_t next_id64(struct twin *twin, const int32_t grid[3], int mass_code)
{
    const struct jc_boxel boxel =
        jc_boxel_at((struct jc_point){grid[0], grid[1], grid[2]}, (unsigned)mass_code);
    const int bits = 7 - mass_code, mask = (1 << bits) - 1;
    const int slot = (boxel.x & mask) | (boxel.y & mask) << bits | (boxel.z & mask) << 2 * bits;
    struct tally *tally = &twin->boxels[mass_code][slot];

    if (tally->stamp != twin->sector_stamp)
        *tally = (struct tally){twin->sector_stamp, 0};
    return jc_id64_make(boxel, tally->count++);
}

static void write_json(struct twin *twin, const struct jc_twin_system *system, const char *name)
{
    char line[JC_TWIN_LINE_MAX], *end = twin->has_written ? mempcpy(line, ",\n", 2) : line;

    end = jc_twin_put_system(end, system, twin->sector_name, name);
    fwrite(line, 1, (size_t)(end - line), twin->out);
    twin->has_written = true;
}

/* Gives the star its address, and writes it if the cut keeps it. */
static void emit(struct twin *twin, struct star star, double kept_share, uint64_t *rng)
{
    const double at[3] = {star.at.x, star.at.y, star.at.z}, *box = twin->options.box;
    struct jc_twin_system system = {.star_class = (uint8_t)star.star_class};
    bool kept = jc_random_unit(rng) < kept_share;

    for (int axis = 0; axis < 3; axis++) {
        system.grid[axis] = (int32_t)floor(at[axis] * JC_UNITS_PER_LY);
        kept = kept && at[axis] >= box[2 * axis] && at[axis] <= box[2 * axis + 1];
    }
    if (star.star_class >= JC_TWIN_L && star.name == NULL) {
        const double roll = jc_random_unit(rng), spread = jc_random_unit(rng);

        if (roll < .25)
            system.companion_ls =
                (uint16_t)(roll < .094 ? 5 + 1495 * spread * spread : 1501 + 60000 * spread);
    }
    if (star.mass_code == ANY_MASS_CODE)
        star.mass_code = draw_mass_code(star.star_class, rng);
    system.id64 = next_id64(twin, system.grid, star.mass_code);
    if (kept && twin->options.raw)
        fwrite(&system, sizeof system, 1, twin->out);
    else if (kept)
        write_json(twin, &system, star.name);
}

static uint64_t stream_at(const struct twin *twin, enum jc_twin_purpose purpose,
                          struct jc_twin_place at)
{
    return jc_twin_stream(twin->options.seed, purpose, (int64_t)at.x, (int64_t)at.y, (int64_t)at.z);
}

static int round_at_random(double expected, uint64_t *rng)
{
    return (int)(expected + jc_random_unit(rng));
}

static void fill_cube(struct twin *twin, struct jc_twin_place corner)
{
    const double half = JC_TWIN_CUBE_LY / 2.0;
    const struct jc_twin_place middle = {corner.x + half, corner.y + half, corner.z + half};
    const struct jc_twin_density expected = jc_twin_expect(twin->options.seed, middle);
    uint64_t rng = stream_at(twin, JC_TWIN_CUBE, corner);
    const int boosts = round_at_random(expected.boosts, &rng);
    const int total = boosts + round_at_random(expected.ordinary, &rng);

    for (int i = 0; i < total; i++) {
        struct star star = {corner, JC_TWIN_UNKNOWN, ANY_MASS_CODE, NULL};

        star.at.x +=
            floor(jc_random_unit(&rng) * JC_TWIN_CUBE_LY * JC_UNITS_PER_LY) / JC_UNITS_PER_LY;
        star.at.y +=
            floor(jc_random_unit(&rng) * JC_TWIN_CUBE_LY * JC_UNITS_PER_LY) / JC_UNITS_PER_LY;
        star.at.z +=
            floor(jc_random_unit(&rng) * JC_TWIN_CUBE_LY * JC_UNITS_PER_LY) / JC_UNITS_PER_LY;
        if (i >= boosts) {
            star.star_class = draw_ordinary_class(&rng, .633);
            emit(twin, star, twin->options.thin, &rng);
        } else if (jc_random_unit(&rng) < jc_twin_boost_survival(star.at)) {
            star.star_class = jc_random_unit(&rng) < .095 ? JC_TWIN_DWARF : JC_TWIN_NEUTRON;
            emit(twin, star, 1, &rng);
        }
    }
}

static void fill_sector(struct twin *twin, unsigned number)
{
    const int x = (int)(number % SECTORS_XZ), z = (int)(number / SECTORS_XZ % SECTORS_XZ);
    const int y = (int)(number / SECTORS_XZ / SECTORS_XZ) + FIRST_SECTOR_Y;
    const int low[3] = {JC_TWIN_CORNER_LY[0] + x * SECTOR_LY, JC_TWIN_CORNER_LY[1] + y * SECTOR_LY,
                        JC_TWIN_CORNER_LY[2] + z * SECTOR_LY};
    const double *box = twin->options.box;

    for (int axis = 0; axis < 3; axis++)
        if (low[axis] + SECTOR_LY < box[2 * axis] || low[axis] > box[2 * axis + 1])
            return;
    twin->sector_stamp = number + 1;
    jc_twin_name_sector(twin->sector_name, number);
    for (size_t link = twin->waiting[number]; link != 0; link = twin->placed.items[link - 1].next) {
        const struct star star = twin->placed.items[link - 1].star;
        uint64_t rng = stream_at(twin, JC_TWIN_PLACED, star.at);

        emit(twin, star, 1, &rng);
    }
    for (int dz = 0; dz < SECTOR_LY; dz += JC_TWIN_CUBE_LY)
        for (int dy = 0; dy < SECTOR_LY; dy += JC_TWIN_CUBE_LY)
            for (int dx = 0; dx < SECTOR_LY; dx += JC_TWIN_CUBE_LY)
                fill_cube(twin, (struct jc_twin_place){low[0] + dx, low[1] + dy, low[2] + dz});
}

static enum jc_status write_galaxy(struct twin *twin, struct jc_error *err)
{
    if (!place_landmarks_and_trails(twin))
        return jc_fail_nomem(err);
    if (!twin->options.raw)
        fputs("[\n", twin->out);
    /* 7919 is prime: every sector comes once, in scattered order. */
    for (unsigned i = 0; i < SECTORS && !ferror(twin->out); i++)
        fill_sector(twin, i * 7919u % SECTORS);
    if (!twin->options.raw)
        fputs("\n]\n", twin->out);
    if (fflush(twin->out) != 0 || ferror(twin->out))
        return jc_fail_errno(err, "write", "the twin galaxy");
    return JC_OK;
}

enum jc_status jc_twin_write(const struct jc_twin_options *options, FILE *out, struct jc_error *err)
{
    struct twin *twin = calloc(1, sizeof *twin); /* Most of it is never touched. */

    if (twin == NULL)
        return jc_fail_nomem(err);
    twin->options = *options;
    twin->out = out;

    const enum jc_status status = write_galaxy(twin, err);
    free(twin->placed.items);
    free(twin);
    return status;
}
