#include "field/sparse_boosts.h"

#include <stdlib.h>

#include "graph/id_sort.h"
#include "graph/neighbours.h"

static void gather_box(struct jc_task *task, struct jc_sparse_boosts *sparse, struct jc_box box)
{
    const size_t first = sparse->count;
    struct jc_neighbours near;
    struct jc_node node;

    jc_neighbours_in_box(&near, task, JC_TABLE_HIGHWAY, box);
    while (jc_neighbours_next(&near)) {
        const uint8_t traits = near.scan.run.traits[near.slot];

        if ((traits & JC_TRAIT_BOOST_COMPANION ||
             jc_rules_class_boost(task->rules, traits & JC_TRAIT_CLASS) != JC_BOOST_NONE) &&
            jc_neighbour_admit(&near, &node) && node.boost != JC_BOOST_NONE &&
            JC_TASK_RESERVE(task, sparse, 1))
            sparse->items[sparse->count++] =
                (struct jc_sparse_boost){node.id64, jc_vector_of(node.at), JC_FAR, 0, node.boost};
    }
    if (sparse->count > first)
        qsort(sparse->items + first, sparse->count - first, sizeof *sparse->items,
              jc_compare_by_id64);
}

void jc_sparse_boosts_gather(struct jc_task *task, struct jc_sparse_boosts *sparse,
                             const struct jc_grid *coarse)
{
    sparse->bins = *coarse;
    sparse->firsts = jc_task_alloc(task, coarse->count + 1, sizeof *sparse->firsts);
    if (sparse->firsts == NULL)
        return;
    JC_FOR_EACH_CUBE (jc_grid_all(coarse), x, y, z) {
        const size_t cube = jc_grid_index(coarse, x, y, z);
        const float crowding = jc_grid_crowding(coarse, cube);

        if (coarse->crossing[cube] != 0 && crowding > 0 && crowding < 1)
            gather_box(task, sparse, jc_grid_box(coarse, x, y, z));
        sparse->firsts[cube + 1] = (uint32_t)sparse->count;
    }
}

const struct jc_sparse_boost *jc_sparse_boost_at(const struct jc_sparse_boosts *sparse,
                                                 struct jc_vector at)
{
    if (sparse->count == 0)
        return NULL;

    const uint32_t *first = &sparse->firsts[jc_grid_cube(&sparse->bins, at)];

    for (uint32_t i = first[0]; i < first[1]; i++) {
        const struct jc_sparse_boost *star = &sparse->items[i];

        if (star->at.x == at.x && star->at.y == at.y && star->at.z == at.z)
            return star;
    }
    return NULL;
}
