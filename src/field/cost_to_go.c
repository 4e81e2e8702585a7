#include "field/cost_to_go.h"

/* Towards the cheaper neighbour on an axis, if either is cheaper than the cube itself. */
static float fall(const float *cost, size_t step)
{
    const float below = *(cost - step), above = *(cost + step);

    return above < below ? JC_MAX(0, *cost - above) : JC_MIN(0, below - *cost);
}

bool jc_field_march(struct jc_task *task, struct jc_cost_field *field, struct jc_vector start)
{
    const struct jc_grid *grid = &field->grid;
    const struct jc_speed_model *speed = &field->speed;

    field->costs = jc_fast_march(task, grid, &field->stars, speed, start, field->goal);
    field->aims = jc_task_alloc(task, grid->count, sizeof *field->aims);
    if (!jc_task_goes_on(task))
        return false;
    field->steepest = speed->jump_costs[JC_BOOST_NONE] * grid->edge_ly /
                      (JC_SLOWEST_SHARE * speed->ranges[JC_BOOST_NONE]);
    field->cost_per_ly =
        JC_MIN(grid->crossing[jc_grid_cube(grid, field->goal)], field->steepest) / grid->edge_ly;
    for (size_t cube = 0; cube < grid->count; cube++) {
        const float *cost = &field->costs[cube];

        if (*cost == JC_FAR)
            continue;

        const struct jc_vector aim = jc_vector_unit((struct jc_vector){
            fall(cost, grid->step[0]), fall(cost, grid->step[1]), fall(cost, grid->step[2])});

        field->aims[cube] = (jc_four){aim.x, aim.y, aim.z};
    }
    return true;
}

static inline float mix(float a, float b, float share)
{
    return a + (b - a) * share;
}

static inline jc_four blend(jc_four a, jc_four b, float share)
{
    return a + (b - a) * share;
}

static inline jc_four lesser(jc_four a, jc_four b)
{
    jc_four least;

    for (unsigned i = 0; i < 4; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

/* The lowest of the eight cubes whose centres surround the point, and on each axis the share of the
 * way from there to the highest. */
static inline size_t locate(const struct jc_grid *grid, struct jc_vector at, jc_four *share)
{
    const struct jc_vector offset = jc_vector_between(grid->corner, at);
    const jc_four_ints size = {grid->size[0], grid->size[1], grid->size[2], 2};
    const jc_four cubes = (jc_four){offset.x, offset.y, offset.z} * grid->per_ly - 0.5f;
    const jc_four inside =
        lesser(-lesser(-cubes, (jc_four){0}), __builtin_convertvector(size, jc_four) - 1.001f);
    const jc_four_ints low = __builtin_convertvector(inside, jc_four_ints);

    *share = inside - __builtin_convertvector(low, jc_four);
    return jc_grid_index(grid, low[0], low[1], low[2]);
}

static inline float interpolate(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    jc_four share;
    const float *a = &field->costs[locate(grid, at, &share)];
    const float *b = a + grid->step[2], *c = a + grid->step[0], *d = c + grid->step[2];
    const jc_four west = {a[0], a[1], b[0], b[1]}, east = {c[0], c[1], d[0], d[1]};
    jc_four least = lesser(west, east);

    least = lesser(least, (jc_four){least[2], least[3], least[0], least[1]});
    least = lesser(least, (jc_four){least[1], least[0], least[3], least[2]});

    const jc_four most = least + field->steepest;
    const jc_four face = blend(lesser(west, most), lesser(east, most), share[0]);

    return mix(mix(face[0], face[2], share[2]), mix(face[1], face[3], share[2]), share[1]);
}

float jc_field_cost(const struct jc_cost_field *field, struct jc_vector at)
{
    const float near_ly = JC_SOURCE_CUBES * field->grid.edge_ly, cost = interpolate(field, at);
    const float square = jc_vector_square(jc_vector_between(at, field->goal));

    if (square >= near_ly * near_ly)
        return cost;

    /* Interpolation would blunt the point of the cone. */
    const float distance_ly = sqrtf(square);

    return mix(distance_ly * field->cost_per_ly, cost,
               JC_MAX(0, 1.5f * distance_ly / near_ly - 0.5f));
}

struct jc_vector jc_field_aim(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const struct jc_vector straight = jc_vector_between(at, field->goal);

    if (jc_vector_square(straight) < grid->edge_ly * grid->edge_ly)
        return jc_vector_unit(straight);

    jc_four share;
    const jc_four *a = &field->aims[locate(grid, at, &share)];
    const jc_four *b = a + grid->step[2], *c = a + grid->step[0], *d = c + grid->step[2];
    const jc_four west = blend(blend(a[0], a[1], share[1]), blend(b[0], b[1], share[1]), share[2]);
    const jc_four east = blend(blend(c[0], c[1], share[1]), blend(d[0], d[1], share[1]), share[2]);
    const jc_four aim = blend(west, east, share[0]);

    return jc_vector_unit((struct jc_vector){aim[0], aim[1], aim[2]});
}

/* One look at the slope will do. A second, part way along the jump, saves no jumps. */
float jc_field_value(const struct jc_cost_field *field, struct jc_vector at, enum jc_boost boost)
{
    const float reach_ly = field->speed.ranges[boost], cost = field->speed.jump_costs[boost];
    const float distance_ly = jc_vector_distance(at, field->goal);

    /* Nearer is still better: it leaves room for a heavier ship, and burns less. */
    if (distance_ly < reach_ly)
        return cost * distance_ly / reach_ly;
    return cost + jc_field_cost(field, jc_vector_along(at, jc_field_aim(field, at), reach_ly));
}

float jc_field_boost_value(const struct jc_cost_field *field, struct jc_vector at,
                           enum jc_boost boost)
{
    const struct jc_sparse_boost *star = jc_sparse_boost_at(&field->stars.sparse, at);

    if (star == NULL || star->value < JC_COUNTED_JUMPS * field->speed.jump_costs[boost])
        return jc_field_value(field, at, boost);
    return star->value;
}

float jc_field_plain_penalty(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->grid;
    const float gain =
        field->speed.ranges[JC_BOOST_NONE] * grid->crossing[jc_grid_cube(grid, at)] * grid->per_ly;

    return JC_MAX(0, field->speed.jump_costs[JC_BOOST_NONE] - gain);
}

float jc_field_plain_value(const struct jc_cost_field *field, const struct jc_node *node,
                           float penalty)
{
    const float guessed = jc_field_cost(field, jc_vector_of(node->at)) + penalty;
    const float counted = jc_goal_search_jumps(&field->stars.near_goal, node->id64) *
                          field->speed.jump_costs[JC_BOOST_NONE];

    return JC_MIN(counted, guessed);
}

const struct jc_sparse_boost *jc_field_next_boost(const struct jc_cost_field *field,
                                                  struct jc_vector at)
{
    const float range_ly = field->speed.ranges[JC_BOOST_NONE];
    const struct jc_sparse_boost *star = jc_sparse_boosts_best(
        &field->stars.sparse, at, JC_MIN(JC_NEXT_BOOST_JUMPS * range_ly, JC_NEXT_BOOST_LY),
        jc_field_cost(field, at) + field->speed.jump_costs[JC_BOOST_NONE]);

    return star != NULL && jc_vector_distance(star->at, at) > JC_LINK_SHARE * range_ly ? star
                                                                                       : NULL;
}
