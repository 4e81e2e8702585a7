#include "search/near_path.h"

#include "graph/hash_map.h"
#include "graph/id_sort.h"

/* Boost stars have many more jumps to try, so their cubes are so many times as wide. */
enum { BOOST_CUBE = 2 };

/* For each axis, in a cube's key. Cubes so many apart would share a star. */
enum { KEY_BITS = 21 };

struct sample {
    struct jc_task *task;
    struct jc_nodes *nodes;
    struct jc_hash_map numbers; /* Of each cube's star, plus one. */
    int32_t edge;
};

/* The next step that is a radius away, or else the last: the spheres of nearer ones add little. */
static size_t next_centre(const struct jc_path *path, size_t centre, double radius_ly)
{
    size_t step = centre + 1;

    while (step + 1 < path->count &&
           jc_distance_ly(path->items[centre].node.at, path->items[step].node.at) < radius_ly)
        step++;
    return step;
}

static uint64_t cube_key(const struct sample *sample, struct jc_point at, enum jc_table_id table)
{
    const uint32_t edge = (uint32_t)sample->edge * (table == JC_TABLE_HIGHWAY ? BOOST_CUBE : 1);
    const int32_t axes[] = {at.x, at.y, at.z};
    uint64_t key = table == JC_TABLE_HIGHWAY;

    for (size_t i = 0; i < JC_COUNT(axes); i++)
        key = key << KEY_BITS | ((uint32_t)axes[i] - (uint32_t)INT32_MIN) / edge % (1u << KEY_BITS);
    return key;
}

/* A cube keeps its least id64. */
static void take_sphere(struct sample *sample, struct jc_sphere sphere, enum jc_table_id table)
{
    const int64_t radius_sq = jc_radius_sq(sphere.radius_ly);
    struct jc_task *task = sample->task;
    struct jc_nodes *nodes = sample->nodes;
    struct jc_neighbours near;
    struct jc_node node;

    jc_neighbours_in_cap(&near, task, table, jc_cap_sphere(sphere.centre, sphere.radius_ly));
    while (jc_neighbours_next(&near) && jc_task_spend(task, 1)) {
        if (jc_distance_sq(sphere.centre, jc_neighbour_at(&near)) > radius_sq)
            continue;
        jc_task_keep_star(task);

        const uint64_t key = cube_key(sample, jc_neighbour_at(&near), table);
        uint32_t *number = jc_hash_map_at(task, &sample->numbers, key);

        if (number == NULL ||
            (*number != 0 && nodes->items[*number - 1].id64 <= jc_neighbour_id64(&near)) ||
            !jc_neighbour_admit(&near, &node) || jc_is_stop(task->rules->request, node.id64) ||
            (node.boost != JC_BOOST_NONE) != (table == JC_TABLE_HIGHWAY))
            continue;
        if (*number != 0)
            nodes->items[*number - 1] = node;
        else if (JC_TASK_PUSH(task, nodes, node))
            *number = (uint32_t)nodes->count;
    }
}

void jc_sample_near_path(struct jc_task *task, const struct jc_path *path,
                         struct jc_sampling sampling, struct jc_nodes *nodes)
{
    const double radius_ly = sampling.radius_ly;
    const size_t first = nodes->count;
    struct sample sample = {task, .nodes = nodes};
    double volume = 0;

    for (size_t i = 0; i < path->count; i = next_centre(path, i, radius_ly))
        volume += 4 * M_PI / 3 * pow(radius_ly, 3);
    sample.edge =
        1 + (int32_t)(fmax(cbrt(volume / sampling.stars), sampling.finest_ly) * JC_UNITS_PER_LY);
    for (size_t i = 0; i < path->count; i = next_centre(path, i, radius_ly)) {
        const struct jc_sphere sphere = {path->items[i].node.at, radius_ly};

        take_sphere(&sample, sphere, JC_TABLE_SYSTEMS);
        take_sphere(&sample, sphere, JC_TABLE_HIGHWAY);
    }
    if (nodes->count > first)
        jc_sort_by_id64(task, nodes->items + first, nodes->count - first, sizeof *nodes->items);
    jc_hash_map_clear(task, &sample.numbers);
}
