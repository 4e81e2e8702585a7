#include "support/scenario.h"

#include "support/check.h"
#include "support/galaxy.h"

enum { LARGE_MAX = 3000 };

/* Shapes are laid out in jumps on a full tank, and then turned and moved to somewhere. */
struct layout {
    struct scenario *scenario;
    double origin[3], turn, unit_ly;
    double light;                       /* The longest jump of the lightest ship, in those units. */
    double scoopable, boosting, locked; /* Shares of the stars. */
};

static void choose_ship(struct scenario *s)
{
    struct jc_ship *ship = &s->request.ship;
    const bool is_mk2 = scenario_chance(s, 0.2);

    *ship = (struct jc_ship){
        .max_range = scenario_between(s, 12, 95),
        .neutron_boost = is_mk2 ? 6 : 4,
        .dwarf_boost = is_mk2 ? 3 : 1.5,
    };
    if (scenario_chance(s, 0.2))
        return;
    ship->max_fuel_per_jump = scenario_between(s, 0.9, 13);
    ship->tank =
        ship->max_fuel_per_jump * scenario_between(s, 1.5, scenario_chance(s, 0.7) ? 7 : 20);
    ship->dry_mass = ship->tank * scenario_between(s, 3, 25);
    ship->fuel_power = scenario_between(s, 2, 2.9);
    ship->booster_ly = scenario_chance(s, 0.5) ? scenario_between(s, 4, 10.5) : 0;
    ship->scoop_rate = scenario_chance(s, 0.9) ? scenario_between(s, 0.05, 1.7) : 0;
}

static struct layout begin(struct scenario *s, uint64_t seed, size_t capacity)
{
    *s = (struct scenario){
        .seed = seed, .random = seed, .systems = calloc(capacity, sizeof *s->systems)};
    assert_non_null(s->systems);
    choose_ship(s);

    struct layout layout = {.scenario = s};
    layout.unit_ly = jc_ship_full_range(&s->request.ship, s->request.ship.tank);
    layout.light = s->request.ship.max_range / layout.unit_ly;
    layout.turn = scenario_between(s, 0, 2 * M_PI);
    layout.scoopable = scenario_between(s, 0.1, 0.8);
    layout.boosting = scenario_chance(s, 0.3) ? 0 : scenario_between(s, 0.02, 0.25);
    layout.locked = scenario_chance(s, 0.8) ? 0 : 0.1;
    for (unsigned axis = 0; axis < 3; axis++)
        layout.origin[axis] = scenario_between(s, -1, 1) * (axis == 1 ? 1000 : 15000);
    if (scenario_chance(s, 0.1)) { /* On the edge of a locked region. */
        const struct jc_locked_region *region =
            &JC_LOCKED_REGIONS[scenario_below(s, JC_LOCKED_REGION_COUNT)];

        layout.origin[0] = jc_ly(region->centre.x) + region->radius_ly;
        layout.origin[1] = jc_ly(region->centre.y);
        layout.origin[2] = jc_ly(region->centre.z);
    }
    return layout;
}

static unsigned choose_class(const struct layout *layout)
{
    struct scenario *s = layout->scenario;

    if (scenario_chance(s, layout->boosting))
        return scenario_chance(s, 0.7) ? JC_CLASS_NEUTRON : JC_CLASS_FIRST_DWARF;
    if (scenario_chance(s, layout->scoopable))
        return JC_CLASS_O + scenario_below(s, JC_CLASS_LAST_SCOOPABLE);
    return scenario_chance(s, 0.7) ? JC_CLASS_UNKNOWN : JC_CLASS_L;
}

static void add(const struct layout *layout, double along, double across, double up)
{
    static const uint32_t DISTANCES_LS[] = {12, 100, 900, 1500, 5000, 40000};
    struct scenario *s = layout->scenario;
    const double x = along * cos(layout->turn) - across * sin(layout->turn);
    const double z = along * sin(layout->turn) + across * cos(layout->turn);
    struct jc_system *system = &s->systems[s->count];
    struct jc_point at = {0};

    assert_true(jc_point_from_ly(layout->origin[0] + x * layout->unit_ly,
                                 layout->origin[1] + up * layout->unit_ly,
                                 layout->origin[2] + z * layout->unit_ly, &at));
    *system = test_system((uint32_t)s->count++, at, choose_class(layout));
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        if (scenario_chance(s, kind == JC_COMPANION_SCOOP ? 0.2 : layout->boosting / 3))
            system->star.companion_ls[kind] =
                DISTANCES_LS[scenario_below(s, JC_COUNT(DISTANCES_LS))];
    if (scenario_chance(s, layout->locked))
        system->star.flags |= JC_PERMIT;
}

static void add_near(const struct layout *layout, double along, double across, double spread)
{
    double offset[3];

    for (unsigned axis = 0; axis < 3; axis++)
        offset[axis] = scenario_between(layout->scenario, -spread, spread);
    add(layout, along + offset[0], across + offset[1], offset[2] / 2);
}

static void lay_cloud(const struct layout *layout)
{
    struct scenario *s = layout->scenario;
    const double length = scenario_between(s, 2.5, 6);

    add(layout, 0, 0, 0);
    for (unsigned i = 10 + scenario_below(s, 14); i > 0; i--)
        add_near(layout, scenario_between(s, 0, length), 0, 0.8);
    add(layout, length, 0, 0);
}

/* Rooms are too far apart to jump between, except through the stars of a random tree of doors. */
static void lay_maze(const struct layout *layout)
{
    enum { WIDE = 4, ROOMS = 3 * WIDE };
    struct scenario *s = layout->scenario;
    const double pitch = scenario_between(s, 1.5, 1.9);
    bool joined[ROOMS] = {true};

    add(layout, 0, 0, 0);
    for (unsigned left = ROOMS - 1; left > 0;) {
        const int from = (int)scenario_below(s, ROOMS), to = (int)scenario_below(s, ROOMS);
        const div_t a = div(from, WIDE), b = div(to, WIDE);

        if (!joined[from] || joined[to] || abs(a.rem - b.rem) + abs(a.quot - b.quot) != 1)
            continue;
        add_near(layout, pitch * (a.rem + b.rem) / 2, pitch * (a.quot + b.quot) / 2, 0.03);
        add_near(layout, pitch * b.rem, pitch * b.quot, 0.03);
        joined[to] = true;
        left--;
    }
}

static void lay_voids(const struct layout *layout)
{
    struct scenario *s = layout->scenario;
    struct layout boosted = *layout;
    double along = 0;

    boosted.boosting = 0.3;
    for (unsigned clusters = 2 + scenario_below(s, 2); clusters > 0; clusters--) {
        for (unsigned i = 3 + scenario_below(s, 5); i > 0; i--)
            add_near(&boosted, along, 0, 0.6);
        along += scenario_between(s, 1.5, 4.8);
    }
}

/* The ends face each other across the opening, and a dead end points straight at the goal. */
static void lay_horseshoe(const struct layout *layout)
{
    struct scenario *s = layout->scenario;
    const unsigned steps = 7 + scenario_below(s, 5), missing = 3 + scenario_below(s, 2);
    const double angle = 2 * M_PI / (steps + missing);
    const double radius = scenario_between(s, 0.7, 0.95) / angle;

    add(layout, radius, 0, 0);
    add_near(layout, radius * cos(angle * 0.8), -radius * sin(angle * 0.8), 0.05);
    for (unsigned i = 1; i <= steps; i++) {
        if (scenario_chance(s, 0.3))
            add_near(layout, radius * cos(angle * i), radius * sin(angle * i), 0.5);
        add_near(layout, radius * cos(angle * i), radius * sin(angle * i), 0.04);
    }
}

/* Stars beside the chain let a heavy ship burn fuel off, or tempt it to fill up. */
static void lay_light_chain(const struct layout *layout)
{
    struct scenario *s = layout->scenario;
    const unsigned steps = 3 + scenario_below(s, 6), gap = 1 + scenario_below(s, steps - 1);
    double along = 0;

    add(layout, 0, 0, 0);
    for (unsigned i = 0; i < steps; i++) {
        if (i < gap && scenario_chance(s, 0.5))
            add_near(layout, along - 0.6, 0, 0.6);
        along += i == gap || scenario_chance(s, 0.1) ? scenario_between(s, 1, layout->light)
                                                     : scenario_between(s, 0.6, 0.97);
        add(layout, along, 0, 0);
    }
}

void scenario_small(struct scenario *scenario, uint64_t seed)
{
    static const struct {
        const char *name;
        void (*lay)(const struct layout *layout);
    } SHAPES[] = {
        {"cloud", lay_cloud},
        {"maze", lay_maze},
        {"voids", lay_voids},
        {"horseshoe", lay_horseshoe},
        {"light chain", lay_light_chain},
    };
    const struct layout layout = begin(scenario, seed, SCENARIO_SMALL_MAX);

    scenario->shape = SHAPES[seed % JC_COUNT(SHAPES)].name;
    SHAPES[seed % JC_COUNT(SHAPES)].lay(&layout);
    scenario->ends[1] = scenario->count - 1;
}

void scenario_light(struct scenario *scenario, uint64_t seed)
{
    struct layout layout = begin(scenario, seed, SCENARIO_SMALL_MAX);

    layout.light = (2 + layout.light) / 3;
    layout.boosting = layout.locked = 0;
    scenario->shape = "easy light chain";
    lay_light_chain(&layout);
    scenario->ends[1] = scenario->count - 1;
}

void scenario_large(struct scenario *scenario, uint64_t seed)
{
    const struct layout layout = begin(scenario, seed, LARGE_MAX);
    const double length = scenario_between(scenario, 8, 70);
    const double spread = scenario_between(scenario, 1, 2.5);
    const double density = scenario_between(scenario, 1.5, 6);
    const double hole = scenario_between(scenario, 0, length);
    const double half_hole =
        scenario_chance(scenario, 0.3) ? scenario_between(scenario, 0, 1.5) : 0;
    const size_t count = JC_MIN(LARGE_MAX, (size_t)(length * 2 * spread * spread * density));

    scenario->shape = "slab";
    add(&layout, 0, 0, 0);
    while (scenario->count < count - 1) {
        const double along = scenario_between(scenario, 0, length);

        if (half_hole == 0 || fabs(along - hole) > half_hole + spread)
            add_near(&layout, along, 0, spread);
    }
    add(&layout, length, 0, 0);
    scenario->ends[1] = scenario->count - 1;
}

void scenario_release(struct scenario *scenario)
{
    free(scenario->systems);
}
