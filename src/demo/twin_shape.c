#include "demo/twin_shape.h"

#include <math.h>
#include <stddef.h>

#include "base/macros.h"

struct knot {
    double kly, value;
};

/* Per 250 x 250 ly column, by distance from the centre, away from the travel lanes. */
static const struct knot SYSTEMS[] = {{0, 15000}, {4, 7400}, {10, 3300}, {18, 1500}, {26, 680},
                                      {32, 310},  {37, 140}, {41, 35},   {44, 0}};
static const struct knot BOOSTS[] = {{0, 1900}, {2, 1150}, {4, 520},  {6, 200}, {10, 70}, {14, 33},
                                     {18, 19},  {26, 9},   {32, 2.6}, {37, .4}, {40, 0}};
static const struct knot HALF_THICKNESS_LY[] = {
    {0, 850}, {10, 650}, {26, 470}, {36, 230}, {44, 130}};

static const struct lane {
    struct jc_twin_place from, to;
    double width_ly, systems, boosts;
} LANES[] = {
    {{0, 0, 0}, {-9530, -910, 19808}, 950, 46000, 330},
    {{0, 0, 0}, {25, -21, 25900}, 750, 42000, 560},
    {{-9530, -910, 19808}, {25, -21, 25900}, 800, 30000, 2500},
    {{25, -21, 25900}, {-1500, 0, 52000}, 700, 7000, 110},
    {{-1500, 0, 52000}, {-1112, -134, 65270}, 600, 900, 1.2},
    {{0, 0, 0}, {0, 0, 1}, 1900, 4000, 0},
    {{0, 0, 0}, {0, 0, 1}, 7500, 11000, 6},
};

/* Gaps between the arms: no boost stars, and few others. */
static const struct gap {
    double x, z, radius_ly;
} GAPS[] = {{9500, 29500, 1400},   {-2500, 57500, 2600}, {2500, 60000, 2400}, {27000, 24000, 1900},
            {-27000, 31000, 1900}, {-15000, 2000, 2200}, {14000, 8000, 1500}, {-6000, 43000, 1000}};

/* Close to exp(-t * t). Its integral over t is about 1.86. */
static double bell(double t)
{
    return 1 / jc_twin_square(jc_twin_square(jc_twin_square(1 + t * t / 8)));
}

static double interpolate(const struct knot *knots, size_t count, double kly)
{
    for (size_t i = 1; i < count; i++) {
        const struct knot a = knots[i - 1], b = knots[i];
        if (kly < b.kly)
            return a.value + (b.value - a.value) * (kly - a.kly) / (b.kly - a.kly);
    }
    return knots[count - 1].value;
}

/* The share of a column that lies in the cube at height y. */
static double layer_share(double y, double middle, double half_thickness)
{
    return bell((y - middle) / half_thickness) * JC_TWIN_CUBE_LY / (1.86 * half_thickness);
}

/* Smooth noise in [0, 1) over the plane, with features about `scale` ly wide. */
static double noise(uint64_t seed, enum jc_twin_purpose purpose, struct jc_twin_place p,
                    double scale)
{
    const double u = p.x / scale, v = p.z / scale, u0 = floor(u), v0 = floor(v);
    double sum = 0;

    for (int corner = 0; corner < 4; corner++) {
        const int du = corner & 1, dv = corner >> 1;
        uint64_t rng = jc_twin_stream(seed, purpose, (int64_t)u0 + du, (int64_t)v0 + dv, 0);

        sum += jc_random_unit(&rng) * (du ? u - u0 : 1 - u + u0) * (dv ? v - v0 : 1 - v + v0);
    }
    return sum;
}

static void add_lanes(struct jc_twin_density *density, struct jc_twin_place p,
                      double half_thickness, double sheets)
{
    for (const struct lane *lane = LANES; lane < LANES + JC_COUNT(LANES); lane++) {
        const double dx = lane->to.x - lane->from.x, dz = lane->to.z - lane->from.z;
        const double px = p.x - lane->from.x, pz = p.z - lane->from.z;
        const double t = fmin(1, fmax(0, (px * dx + pz * dz) / (dx * dx + dz * dz)));
        const double aside = sqrt(jc_twin_square(px - t * dx) + jc_twin_square(pz - t * dz));
        const double near = bell(aside / lane->width_ly);
        const double middle = lane->from.y + t * (lane->to.y - lane->from.y);
        const double layer = layer_share(p.y, middle, .8 * half_thickness);

        density->ordinary += lane->systems * near * layer;
        density->boosts += lane->boosts * near * (.55 * layer + sheets);
    }
}

static void clear_gaps(struct jc_twin_density *density, struct jc_twin_place p)
{
    for (const struct gap *gap = GAPS; gap < GAPS + JC_COUNT(GAPS); gap++) {
        if (jc_twin_square(p.x - gap->x) + jc_twin_square(p.z - gap->z) <
            jc_twin_square(gap->radius_ly)) {
            density->ordinary *= .15;
            density->boosts = 0;
        }
    }
}

struct jc_twin_density jc_twin_expect(uint64_t seed, struct jc_twin_place p)
{
    const double kly =
        sqrt(jc_twin_square(p.x - JC_TWIN_CENTRE.x) + jc_twin_square(p.z - JC_TWIN_CENTRE.z)) /
        1000;
    const double half = interpolate(HALF_THICKNESS_LY, JC_COUNT(HALF_THICKNESS_LY), kly);
    const double disc = layer_share(p.y, -20, half);
    /* Neutron stars crowd in two sheets, above and below the plane. */
    const double sheets =
        kly < 30 ? .42 * layer_share(p.y, -1040, 150) + .2 * layer_share(p.y, 1000, 150) : 0;
    const double patch =
        noise(seed, JC_TWIN_WIDE_PATCHES, p, 3000) + noise(seed, JC_TWIN_NARROW_PATCHES, p, 700);
    struct jc_twin_density density = {
        interpolate(SYSTEMS, JC_COUNT(SYSTEMS), kly) * (.3 + .7 * patch) * (disc + .12 * sheets),
        interpolate(BOOSTS, JC_COUNT(BOOSTS), kly) * (.15 + .75 * jc_twin_square(patch)) *
            (.55 * disc + sheets),
    };

    add_lanes(&density, p, half, sheets);
    clear_gaps(&density, p);
    density.ordinary *= jc_twin_square(JC_TWIN_CUBE_LY / 250.0);
    density.boosts *= jc_twin_square(JC_TWIN_CUBE_LY / 250.0);
    return density;
}

/* The real galaxy has almost no boost stars far off the plane, along either axis through Sol, or
 * near Sol. */
double jc_twin_boost_survival(struct jc_twin_place p)
{
    if (fabs(p.y) > 1500)
        return .01;
    if (fabs(p.x) < 250 || fabs(p.z) < 250)
        return .003;
    return jc_twin_square(p.x) + jc_twin_square(p.y) + jc_twin_square(p.z) < jc_twin_square(1700)
               ? .02
               : 1;
}
