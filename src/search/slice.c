#include "search/slice.h"

#include <stdlib.h>

enum {
    FIRST_DEPTH_LY = 8,
    FEWEST_STARS = 12, /* A thinner slice is not worth coming back for the next. */
    SWEEP_WORK = 4,
    BARE_WORK = 64,
};

static const double SAME_SIZE = 1.2;

static double focus_ly(const struct jc_slicing *slicing)
{
    return jc_distance_ly(slicing->sphere.centre, slicing->target);
}

double jc_slicing_front_ly(const struct jc_slicing *slicing)
{
    return fmax(0, focus_ly(slicing) - slicing->sphere.radius_ly) + slicing->depth_ly;
}

static struct jc_lens lens_of(const struct jc_slicing *slicing)
{
    const struct jc_sphere sphere = slicing->sphere;
    struct jc_lens lens = jc_lens_sphere(sphere.centre, sphere.radius_ly);

    if (isfinite(slicing->depth_ly)) {
        lens.aim = jc_vector_unit(jc_vector_between(lens.centre, jc_vector_of(slicing->target)));
        lens.focus = (float)focus_ly(slicing);
        /* Proofs rest on this, so the floats of the lens get a light year to spare. */
        lens.depth = (float)(jc_slicing_front_ly(slicing) + 1) - lens.focus + lens.radius;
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

static void deepen(struct jc_slicing *slicing, bool at_once, struct jc_trial *trial,
                   struct jc_sites *sites)
{
    const int64_t near_sq = front_sq(slicing);
    const int64_t radius_sq = jc_radius_sq(slicing->sphere.radius_ly) + 1;
    struct jc_sweep sweep;
    struct jc_site site;

    slicing->depth_ly = fmaxf(FIRST_DEPTH_LY, 2.5f * slicing->depth_ly);
    if (at_once || slicing->depth_ly >= slicing->sphere.radius_ly)
        slicing->depth_ly = INFINITY;

    const int64_t far_sq = front_sq(slicing);
    const struct jc_lens lens = lens_of(slicing);

    jc_sweep_start(&sweep, &trial->task, slicing->table, &lens);
    while (jc_sweep_next(&sweep)) {
        const struct jc_point at = jc_run_point(&sweep.scan.run, sweep.slot);
        const int64_t to_go_sq = jc_distance_sq(at, slicing->target);

        if (to_go_sq > near_sq && to_go_sq <= far_sq &&
            jc_distance_sq(at, slicing->sphere.centre) <= radius_sq && jc_trial_spend(trial, 1) &&
            jc_sweep_admit(&sweep, trial->rules, &site))
            (void)JC_TASK_PUSH(&trial->task, sites, site);
    }
}

void jc_slicing_next(struct jc_slicing *slicing, struct jc_trial *trial, struct jc_sites *sites)
{
    double *bare_ly = &trial->bare_ly[slicing->table == JC_TABLE_HIGHWAY];
    const double radius_ly = slicing->sphere.radius_ly;
    const uint64_t work_before = trial->work;
    const bool is_first = slicing->depth_ly == 0;

    /* Where the last sphere was nearly empty, slicing the next would only repeat the sweep. */
    sites->count = 0;
    while (sites->count < FEWEST_STARS && isfinite(slicing->depth_ly) &&
           jc_trial_spend(trial, SWEEP_WORK))
        deepen(slicing, is_first && radius_ly <= SAME_SIZE * *bare_ly, trial, sites);
    if (is_first && isinf(slicing->depth_ly) && trial->work - work_before <= BARE_WORK)
        *bare_ly = fmax(*bare_ly, radius_ly);
    else if (is_first)
        *bare_ly = fmin(*bare_ly, radius_ly / 2);
    jc_sites_sort(sites);
}
