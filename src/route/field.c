/* Two marches over coarse cubes, one from each end, show the corridor that a good route could lie
 * in. Only that is then marched at full resolution. */
#include "route/field.h"

#include <stdlib.h>

#include "route/march.h"

enum { COARSE_LEVEL = 2, TOP_LEVEL = 7, CUBES_MAX = 1500000 };

/* Nearly all stars lie within this of the galactic plane. */
static const float DISC_LY = 1800;

/* The corridor holds the ways that are longer than the best by no more than this share and so many
 * coarse cubes, and all that lies near an end. */
static const float DETOUR = 0.01f;
static const float DETOUR_CUBES = 1.5f;
static const float END_CUBES = 2;

struct extent {
    struct jc_vector low, high;
};

static void include(struct extent *extent, struct jc_vector at, float across_ly, float up_ly)
{
    extent->low = (struct jc_vector){fminf(extent->low.x, at.x - across_ly),
                                     fminf(extent->low.y, at.y - up_ly),
                                     fminf(extent->low.z, at.z - across_ly)};
    extent->high = (struct jc_vector){fmaxf(extent->high.x, at.x + across_ly),
                                      fmaxf(extent->high.y, at.y + up_ly),
                                      fmaxf(extent->high.z, at.z + across_ly)};
}

static void lay_out(struct jc_grid *grid, unsigned level, struct extent extent)
{
    do
        jc_grid_init(grid, level++, extent.low, extent.high);
    while (grid->count > CUBES_MAX && level <= TOP_LEVEL);
}

/* All the space that a detour might take. */
static struct extent domain(struct jc_vector start, struct jc_vector goal, float breadth)
{
    const float distance_ly = jc_vector_distance(start, goal);
    const float across_ly = breadth * fminf(distance_ly + 500, 0.25f * distance_ly + 2500);
    struct extent extent = {start, start};

    include(&extent, start, across_ly, 500);
    include(&extent, goal, across_ly, 500);
    extent.low.y = fminf(extent.low.y, fmaxf(-DISC_LY, extent.low.y - across_ly));
    extent.high.y = fmaxf(extent.high.y, fminf(DISC_LY, extent.high.y + across_ly));
    return extent;
}

static size_t best_neighbour(const struct jc_grid *grid, const float *costs, size_t cube)
{
    size_t best = cube;

    for (unsigned axis = 0; axis < 3; axis++) {
        best = costs[cube - grid->step[axis]] < costs[best] ? cube - grid->step[axis] : best;
        best = costs[cube + grid->step[axis]] < costs[best] ? cube + grid->step[axis] : best;
    }
    return best;
}

/* The cost of the best way through each cube, in place of that from the start. Marches are rough
 * near their sources, so the cubes that lead down from the start to the goal count as best, and the
 * corridor cannot come apart. Returns the least. */
static float sum_up(const struct jc_grid *grid, float *from_start, const float *from_goal,
                    struct jc_vector start)
{
    float least = JC_FAR;

    for (size_t cube = 0; cube < grid->count; cube++) {
        from_start[cube] += from_goal[cube];
        least = JC_MIN(least, from_start[cube]);
    }
    for (size_t cube = jc_grid_cube(grid, start); from_start[cube] != 0;
         cube = best_neighbour(grid, from_goal, cube)) {
        for (unsigned axis = 0; axis < 3; axis++)
            from_start[cube - grid->step[axis]] = from_start[cube + grid->step[axis]] = least;
        from_start[cube] = 0;
    }
    return least;
}

/* Closes the cubes through which every way is too long, and measures the rest. */
static struct extent narrow(struct jc_grid *grid, const struct jc_pace *pace, float *from_start, const float *from_goal,
                            struct jc_vector start, struct jc_vector goal, float breadth)
{
    const float least = sum_up(grid, from_start, from_goal, start) * (1 + breadth * DETOUR);
    const float on_foot = pace->fares[JC_BOOST_NONE] * grid->edge_ly / (0.6f * pace->ranges[JC_BOOST_NONE]);
    struct extent extent = {start, start};

    for (int32_t x = 0; x < grid->size[0]; x++) {
        for (int32_t z = 0; z < grid->size[2]; z++) {
            for (int32_t y = 0; y < grid->size[1]; y++) {
                const size_t cube = jc_grid_index(grid, x, y, z);
                const struct jc_vector at = jc_grid_centre(grid, x, y, z);
                const float to_end_ly =
                    JC_MIN(jc_vector_distance(at, start), jc_vector_distance(at, goal));

                const float most = least + breadth * DETOUR_CUBES * JC_MIN(grid->crossing[cube], on_foot);

if (from_start[cube] > most && to_end_ly > END_CUBES * grid->edge_ly)
                    grid->crossing[cube] = 0;
                else
                    include(&extent, at, 0.4f * grid->edge_ly, 0.4f * grid->edge_ly);
            }
        }
    }
    return extent;
}

static bool survey_corridor(struct jc_field *field, struct jc_task *task,
                            const struct jc_rules *rules, struct jc_vector start, unsigned level,
                            float breadth)
{
    const struct extent whole = domain(start, field->goal, breadth);
    struct jc_grid coarse;
    float *from_start = NULL, *from_goal = NULL;

    lay_out(&coarse, JC_MAX(COARSE_LEVEL, level + 1), whole);
    if (jc_grid_survey(&coarse, task, rules, &field->pace, NULL)) {
        from_start = jc_march(&coarse, NULL, &field->pace, task, start, field->goal);
        from_goal = jc_march(&coarse, NULL, &field->pace, task, field->goal, start);
    }
    if (from_start != NULL && from_goal != NULL) {
        lay_out(&field->grid, level,
                narrow(&coarse, &field->pace, from_start, from_goal, start, field->goal, breadth));
        jc_grid_survey(&field->grid, task, rules, &field->pace, &coarse);
        jc_beacons_gather(&field->beacons, task, rules, &coarse);
    }
    free(from_start);
    free(from_goal);
    jc_grid_release(&coarse);
    return task->status == JC_OK;
}

bool jc_field_build(struct jc_field *field, struct jc_task *task, const struct jc_rules *rules,
                    struct jc_point start, struct jc_point goal, unsigned level, float breadth)
{
    *field = (struct jc_field){.pace = jc_pace_of(rules), .goal = jc_vector_of(goal)};

    /* A cube that one jump clears is finer than the field can mean anything. */
    while (level + 1 < TOP_LEVEL && (float)(125 << level) < field->pace.ranges[JC_BOOST_NONE])
        level++;
    if (!survey_corridor(field, task, rules, jc_vector_of(start), level, breadth))
        return false;
    field->jumps = jc_march(&field->grid, &field->beacons, &field->pace, task, field->goal, jc_vector_of(start));
    field->jumps_per_ly =
        field->grid.crossing[jc_grid_cube(&field->grid, field->goal)] / field->grid.edge_ly;
    return task->status == JC_OK;
}

void jc_field_release(struct jc_field *field)
{
    jc_grid_release(&field->grid);
    jc_beacons_release(&field->beacons);
    free(field->jumps);
    field->jumps = NULL;
}

static float mix(float a, float b, float share)
{
    return a + (b - a) * share;
}

/* The cube whose centre is next below, and the share of the way from there to the one after. */
static int32_t locate(float cubes, int32_t size, float *share)
{
    const float clamped = JC_MAX(0, JC_MIN(cubes - 0.5f, (float)size - 1.001f));
    const int32_t cube = (int32_t)clamped;

    *share = clamped - (float)cube;
    return cube;
}

static float interpolate(const struct jc_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const float per_ly = 1 / grid->edge_ly;
    float x, y, z;
    const float *a = &field->jumps[jc_grid_index(grid, locate(offset.x * per_ly, grid->size[0], &x),
                                                 locate(offset.y * per_ly, grid->size[1], &y),
                                                 locate(offset.z * per_ly, grid->size[2], &z))];
    const float *b = a + grid->step[2], *c = a + grid->step[0], *d = c + grid->step[2];

    return mix(mix(mix(a[0], a[1], y), mix(b[0], b[1], y), z),
               mix(mix(c[0], c[1], y), mix(d[0], d[1], y), z), x);
}

float jc_field_cost(const struct jc_field *field, struct jc_vector at)
{
    const float near_ly = JC_SOURCE_CUBES * field->grid.edge_ly;
    const float square = jc_vector_square(jc_vector_between(at, field->goal));

    if (square >= near_ly * near_ly)
        return interpolate(field, at);

    /* Interpolation would blunt the point of the cone. */
    const float distance_ly = sqrtf(square);

    return mix(distance_ly * field->jumps_per_ly, interpolate(field, at),
               JC_MAX(0, 1.5f * distance_ly / near_ly - 0.5f));
}

static float fall(const struct jc_field *field, struct jc_vector at, struct jc_vector axis)
{
    const float step_ly = field->grid.edge_ly * 0.4f;

    return jc_field_cost(field, jc_vector_along(at, axis, -step_ly)) -
           jc_field_cost(field, jc_vector_along(at, axis, step_ly));
}

struct jc_vector jc_field_aim(const struct jc_field *field, struct jc_vector at)
{
    const struct jc_vector straight = jc_vector_between(at, field->goal);

    if (jc_vector_square(straight) < field->grid.edge_ly * field->grid.edge_ly)
        return jc_vector_unit(straight);
    return jc_vector_unit((struct jc_vector){fall(field, at, (struct jc_vector){1, 0, 0}),
                                             fall(field, at, (struct jc_vector){0, 1, 0}),
                                             fall(field, at, (struct jc_vector){0, 0, 1})});
}

static float value_along(const struct jc_field *field, struct jc_vector at, struct jc_vector aim,
                         float reach_ly)
{
    return jc_field_cost(field, jc_vector_along(at, aim, reach_ly));
}

float jc_field_value(const struct jc_field *field, struct jc_vector at, enum jc_boost boost)
{
    const float reach_ly = field->pace.ranges[boost], fare = field->pace.fares[boost];
    const float distance_ly = jc_vector_distance(at, field->goal);

    /* Nearer is still better: it leaves room for a heavier ship, and burns less. */
    if (distance_ly < reach_ly)
        return fare * distance_ly / reach_ly;

    /* The slope at the star may not be the best way to send a long jump, so the slope most of the
     * way along it is tried too. */
    const struct jc_vector first = jc_field_aim(field, at);
    const struct jc_vector second =
        jc_field_aim(field, jc_vector_along(at, first, reach_ly * 0.7f));

    return fare +
           fminf(value_along(field, at, first, reach_ly), value_along(field, at, second, reach_ly));
}

float jc_field_star_value(const struct jc_field *field, struct jc_vector at, enum jc_boost boost)
{
    const struct jc_beacon *beacon = jc_beacons_at(&field->beacons, at);

    /* Beacons are valued in whole jumps, which cannot tell the last few apart. */
    if (beacon == NULL || beacon->value < 3 * field->pace.fares[boost])
        return jc_field_value(field, at, boost);
    return beacon->value;
}

float jc_field_toll(const struct jc_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const float gain =
        field->pace.ranges[JC_BOOST_NONE] * grid->crossing[jc_grid_cube(grid, at)] / grid->edge_ly;

    return JC_MAX(0, field->pace.fares[JC_BOOST_NONE] - gain);
}
