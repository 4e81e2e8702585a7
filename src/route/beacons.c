#include "route/beacons.h"

#include <stdlib.h>

#include "view/scan.h"

static int compare_beacons(const void *a, const void *b)
{
    return JC_ORDER(((const struct jc_beacon *)a)->id64, ((const struct jc_beacon *)b)->id64);
}

static void gather_run(struct jc_beacons *beacons, struct jc_task *task, const struct jc_rules *rules,
                       const struct jc_run *run, struct jc_box box)
{
    uint8_t slots[JC_RUN_MAX];
    struct jc_star star;
    struct jc_site site;

    for (uint32_t i = 0, count = jc_run_select(run, box, slots); i < count; i++) {
        const uint8_t traits = run->traits[slots[i]];

        if (!(traits & JC_TRAIT_BOOST_COMPANION) && jc_rules_class_boost(rules, traits & JC_TRAIT_CLASS) == JC_BOOST_NONE)
            continue;
        jc_run_star(run, slots[i], &star);
        if (jc_rules_admit(rules, &star, &site) && site.boost != JC_BOOST_NONE) {
            const struct jc_beacon beacon = {jc_vector_of(site.at), JC_FAR, 0, site.boost, site.id64};

            (void)JC_TASK_PUSH(task, &beacons->all, beacon);
        }
    }
}

static void gather_box(struct jc_beacons *beacons, struct jc_task *task, const struct jc_rules *rules, struct jc_box box)
{
    const size_t first = beacons->all.count;
    struct jc_scan scan;

    jc_scan_start(&scan, task->view, JC_TABLE_HIGHWAY, box, &task->err);
    while (task->status == JC_OK && jc_scan_next(&scan))
        gather_run(beacons, task, rules, &scan.run, box);
    if (task->status == JC_OK)
        task->status = scan.status;
    if (beacons->all.count > first)
        qsort(beacons->all.items + first, beacons->all.count - first, sizeof *beacons->all.items, compare_beacons);
}

bool jc_beacons_gather(struct jc_beacons *beacons, struct jc_task *task, const struct jc_rules *rules,
                       const struct jc_grid *coarse)
{
    beacons->bins = *coarse;
    beacons->bins.density = NULL;
    beacons->bins.stones = NULL;
    beacons->bins.crossing = NULL;
    beacons->firsts = jc_task_alloc(task, coarse->count + 1, sizeof *beacons->firsts);
    if (beacons->firsts == NULL)
        return false;
    JC_FOR_EACH_CUBE (jc_grid_span(coarse), x, y, z) {
        const size_t cube = jc_grid_index(coarse, x, y, z);
        const float crowding = jc_grid_crowding(coarse, cube);

        if (coarse->crossing[cube] != 0 && crowding > 0 && crowding < 1)
            gather_box(beacons, task, rules, jc_grid_box(coarse, x, y, z));
        beacons->firsts[cube + 1] = (uint32_t)beacons->all.count;
    }
    return task->status == JC_OK;
}

const struct jc_beacon *jc_beacons_at(const struct jc_beacons *beacons, struct jc_vector at)
{
    if (beacons->all.count == 0)
        return NULL;

    const uint32_t *first = &beacons->firsts[jc_grid_cube(&beacons->bins, at)];

    for (uint32_t i = first[0]; i < first[1]; i++) {
        const struct jc_beacon *beacon = &beacons->all.items[i];

        if (beacon->at.x == at.x && beacon->at.y == at.y && beacon->at.z == at.z)
            return beacon;
    }
    return NULL;
}

void jc_beacons_release(struct jc_beacons *beacons)
{
    free(beacons->firsts);
    free(beacons->all.items);
    *beacons = (struct jc_beacons){0};
}
