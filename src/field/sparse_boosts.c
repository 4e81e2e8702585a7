#include "field/sparse_boosts.h"

#include <stdlib.h>

#include "view/scan.h"

static int compare_outposts(const void *a, const void *b)
{
    return JC_ORDER(((const struct jc_outpost *)a)->id64, ((const struct jc_outpost *)b)->id64);
}

static void gather_run(struct jc_outposts *outposts, struct jc_task *task,
                       const struct jc_rules *rules, const struct jc_run *run, struct jc_box box)
{
    uint8_t slots[JC_RUN_MAX];
    struct jc_star star;
    struct jc_site site;

    for (uint32_t i = 0, count = jc_run_select(run, box, slots); i < count; i++) {
        const uint8_t traits = run->traits[slots[i]];

        if (!(traits & JC_TRAIT_BOOST_COMPANION) &&
            jc_rules_class_boost(rules, traits & JC_TRAIT_CLASS) == JC_BOOST_NONE)
            continue;
        jc_run_star(run, slots[i], &star);
        if (jc_rules_admit(rules, &star, &site) && site.boost != JC_BOOST_NONE) {
            const struct jc_outpost outpost = {jc_vector_of(site.at), JC_FAR, 0, site.boost,
                                               site.id64};

            (void)JC_TASK_PUSH(task, &outposts->all, outpost);
        }
    }
}

static void gather_box(struct jc_outposts *outposts, struct jc_task *task,
                       const struct jc_rules *rules, struct jc_box box)
{
    const size_t first = outposts->all.count;
    struct jc_scan scan;

    jc_scan_start(&scan, task->view, JC_TABLE_HIGHWAY, box, &task->err);
    while (task->status == JC_OK && jc_scan_next(&scan))
        gather_run(outposts, task, rules, &scan.run, box);
    if (task->status == JC_OK)
        task->status = scan.status;
    if (outposts->all.count > first)
        qsort(outposts->all.items + first, outposts->all.count - first, sizeof *outposts->all.items,
              compare_outposts);
}

bool jc_outposts_gather(struct jc_outposts *outposts, struct jc_task *task,
                        const struct jc_rules *rules, const struct jc_grid *coarse)
{
    outposts->bins = *coarse;
    outposts->bins.density = NULL;
    outposts->bins.stones = NULL;
    outposts->bins.crossing = NULL;
    outposts->firsts = jc_task_alloc(task, coarse->count + 1, sizeof *outposts->firsts);
    if (outposts->firsts == NULL)
        return false;
    JC_FOR_EACH_CUBE (jc_grid_all(coarse), x, y, z) {
        const size_t cube = jc_grid_index(coarse, x, y, z);
        const float crowding = jc_grid_crowding(coarse, cube);

        if (coarse->crossing[cube] != 0 && crowding > 0 && crowding < 1)
            gather_box(outposts, task, rules, jc_grid_box(coarse, x, y, z));
        outposts->firsts[cube + 1] = (uint32_t)outposts->all.count;
    }
    return task->status == JC_OK;
}

const struct jc_outpost *jc_outposts_at(const struct jc_outposts *outposts, struct jc_vector at)
{
    if (outposts->all.count == 0)
        return NULL;

    const uint32_t *first = &outposts->firsts[jc_grid_cube(&outposts->bins, at)];

    for (uint32_t i = first[0]; i < first[1]; i++) {
        const struct jc_outpost *outpost = &outposts->all.items[i];

        if (outpost->at.x == at.x && outpost->at.y == at.y && outpost->at.z == at.z)
            return outpost;
    }
    return NULL;
}

void jc_outposts_release(struct jc_outposts *outposts)
{
    free(outposts->firsts);
    free(outposts->all.items);
    *outposts = (struct jc_outposts){0};
}
