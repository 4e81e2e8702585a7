#include "graph/slices.h"

#include "graph/id_sort.h"

enum {
    FIRST_DEPTH_LY = 8,
    FEWEST_STARS = 12, /* A thinner slice is not worth coming back for the next. */
    SWEEP_WORK = 4,
    FEW_STARS = 32, /* A sphere with no more is taken whole. */
};

/* The part of the sphere between two distances from the target. */
struct cut {
    struct jc_trial *trial;
    struct jc_skipper *skipper;
    struct jc_sites *sites;
    const struct jc_slicing *slicing; /* As it is after the cut. */
    int64_t near_sq;
};

static double focus_ly(const struct jc_slicing *slicing)
{
    return jc_distance_ly(slicing->sphere.centre, slicing->target);
}

double jc_slicing_front_ly(const struct jc_slicing *slicing)
{
    return fmax(0, focus_ly(slicing) - slicing->sphere.radius_ly) + slicing->depth_ly;
}

struct jc_lens jc_lens_towards(struct jc_sphere sphere, struct jc_point target, double within_ly)
{
    struct jc_lens lens = jc_lens_sphere(sphere.centre, sphere.radius_ly);

    if (isfinite(within_ly)) {
        lens.aim = jc_vector_unit(jc_vector_between(lens.centre, jc_vector_of(target)));
        lens.focus = (float)jc_distance_ly(sphere.centre, target);
        /* Proofs rest on this, so the floats of the lens get a light year to spare. */
        lens.depth = (float)(within_ly + 1) - lens.focus + lens.radius;
    }
    return lens;
}

/* Integers decide which slice a star is in, so it is in exactly one. */
static int64_t front_sq(const struct jc_slicing *slicing)
{
    if (isinf(slicing->depth_ly))
        return INT64_MAX;
    return slicing->depth_ly > 0 ? jc_radius_sq(jc_slicing_front_ly(slicing)) : -1;
}

static void take_run(const struct cut *cut, struct jc_sweep *sweep, uint64_t last_work)
{
    struct jc_trial *trial = cut->trial;
    struct jc_skipper *skipper = cut->skipper;
    struct jc_run *run = &sweep->scan.run;
    struct jc_ticks *ticks =
        skipper != NULL ? jc_checklist_open(&skipper->done, &trial->task, run) : NULL;
    const struct jc_sphere sphere = cut->slicing->sphere;
    const int64_t far_sq = front_sq(cut->slicing), radius_sq = jc_radius_sq(sphere.radius_ly) + 1;
    const uint32_t count = skipper == NULL || ticks != NULL
                               ? trial->task.sieve->run(run, &sweep->mesh, sweep->slots)
                               : 0;
    struct jc_site site;

    for (uint32_t i = 0; i < count && trial->work <= last_work; i++) {
        const struct jc_point at = jc_run_point(run, sweep->slot = sweep->slots[i]);
        const int64_t to_go_sq = jc_distance_sq(at, cut->slicing->target);

        if (to_go_sq <= cut->near_sq || to_go_sq > far_sq ||
            jc_distance_sq(at, sphere.centre) > radius_sq)
            continue;
        if (ticks != NULL && skipper->is_done(skipper->context, jc_run_id64(run, sweep->slot)))
            jc_tick(ticks, sweep->slot);
        else if (jc_trial_spend(trial, 1) && jc_sweep_admit(sweep, trial->rules, &site))
            (void)JC_TASK_PUSH(&trial->task, cut->sites, site);
    }
}

/* False if it stopped because the cut holds more than that many stars. */
static bool take(const struct cut *cut, uint32_t most_stars)
{
    struct jc_trial *trial = cut->trial;
    const struct jc_lens lens = jc_lens_towards(cut->slicing->sphere, cut->slicing->target,
                                                jc_slicing_front_ly(cut->slicing));
    const uint64_t last_work = trial->work + SWEEP_WORK + most_stars;
    struct jc_sweep sweep;

    (void)jc_trial_spend(trial, SWEEP_WORK);
    jc_sweep_start(&sweep, &trial->task, cut->slicing->table, &lens);
    while (trial->work <= last_work && jc_trial_goes_on(trial) && jc_scan_next(&sweep.scan))
        take_run(cut, &sweep, last_work);
    if (jc_trial_goes_on(trial))
        trial->task.status = sweep.scan.status;
    return trial->work <= last_work;
}

void jc_slicing_next(struct jc_slicing *slicing, struct jc_trial *trial, struct jc_skipper *skipper,
                     struct jc_sites *sites)
{
    struct cut cut = {trial, skipper, sites, slicing, front_sq(slicing)};

    sites->count = 0;
    if (slicing->depth_ly == 0) {
        slicing->depth_ly = INFINITY;
        if (!take(&cut, FEW_STARS)) {
            slicing->depth_ly = 0;
            sites->count = 0;
        }
    }
    while (sites->count < FEWEST_STARS && isfinite(slicing->depth_ly) && jc_trial_goes_on(trial)) {
        cut.near_sq = front_sq(slicing);
        slicing->depth_ly = fmaxf(FIRST_DEPTH_LY, 2.5f * slicing->depth_ly);
        if (slicing->depth_ly >= slicing->sphere.radius_ly)
            slicing->depth_ly = INFINITY;
        take(&cut, UINT32_MAX);
    }
    jc_sort_by_id64(trial, sites->items, sites->count, sizeof *sites->items);
}
