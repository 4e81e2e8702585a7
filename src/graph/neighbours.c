#include "graph/neighbours.h"

#include <stdlib.h>

/* Makes up for the rounding of floats, and of centres to the grid. */
static float generous(float radius_ly)
{
    return radius_ly * 1.00001f + 1.0f / JC_UNITS_PER_LY;
}

static float second_radius(const struct jc_lens *lens)
{
    return JC_MAX(0, lens->focus - lens->radius + lens->depth);
}

static int32_t to_units(float ly)
{
    const float most = JC_COORDINATE_MAX_LY;

    return (int32_t)(JC_MAX(-most, JC_MIN(ly, most)) * JC_UNITS_PER_LY);
}

static struct jc_point to_point(struct jc_vector at)
{
    return (struct jc_point){to_units(at.x), to_units(at.y), to_units(at.z)};
}

float jc_lens_depth_for(const struct jc_lens *lens, float stars, float density)
{
    /* A thin lens between radii a and b has a volume of pi depth^2 ab / (a + b). */
    const float other = JC_MAX(lens->focus - lens->radius, lens->radius / 16);
    const float mean_radius = lens->radius * other / (lens->radius + other + 1e-6f);

    return sqrtf(stars / ((float)M_PI * density * mean_radius + 1e-20f));
}

/* The circle in which the spheres meet, and the cosines at which their centres see it. */
struct rim {
    float along, radius;
    float first_cos, second_cos;
};

/* How far the lens extends in a direction that has that cosine with the aim. The extreme is a
 * sphere's own, if that lies inside the other sphere, and otherwise on the rim. */
static float extent(const struct jc_lens *lens, const struct rim *rim, float cosine)
{
    if (cosine >= rim->first_cos)
        return lens->radius;
    if (cosine <= rim->second_cos)
        return lens->focus * cosine + second_radius(lens);
    return rim->along * cosine + rim->radius * sqrtf(JC_MAX(0, 1 - cosine * cosine));
}

struct jc_box jc_lens_box(const struct jc_lens *lens)
{
    const float first = lens->radius + 1e-6f, second = second_radius(lens) + 1e-6f;
    const float focus = lens->focus + 1e-6f, pad = generous(first) - first + 0.1f;
    const float along = ((focus - second) * (focus + second) + first * first) / (2 * focus);
    const struct rim rim = {along, sqrtf(JC_MAX(0, first * first - along * along)), along / first,
                            (along - focus) / second};
    const struct jc_vector at = lens->centre, aim = lens->aim;

    if (lens->depth >= 2 * lens->radius)
        return jc_box_around(to_point(at), generous(first));
    return (struct jc_box){
        to_point((struct jc_vector){at.x - extent(lens, &rim, -aim.x) - pad,
                                    at.y - extent(lens, &rim, -aim.y) - pad,
                                    at.z - extent(lens, &rim, -aim.z) - pad}),
        to_point((struct jc_vector){at.x + extent(lens, &rim, aim.x) + pad,
                                    at.y + extent(lens, &rim, aim.y) + pad,
                                    at.z + extent(lens, &rim, aim.z) + pad}),
    };
}

static float squared_units(float radius_ly)
{
    const float units = generous(radius_ly) * JC_UNITS_PER_LY;

    return units * units;
}

void jc_sweep_start(struct jc_sweep *sweep, struct jc_task *task, enum jc_table_id table,
                    const struct jc_lens *lens)
{
    sweep->task = task;
    sweep->next = sweep->count = 0;
    sweep->box = jc_lens_box(lens);
    sweep->mesh = (struct jc_run_mesh){
        {to_point(lens->centre), to_point(jc_vector_along(lens->centre, lens->aim, lens->focus))},
        {squared_units(lens->radius), squared_units(second_radius(lens))},
    };
    jc_scan_start(&sweep->scan, task->view, table, sweep->box, &task->err);
}

/* A star just outside the box may pass the mesh, but is shown only if it shares a page with one
 * inside. Dropping it keeps the result the same however the pages are cut. */
static uint32_t keep_boxed(struct jc_sweep *sweep, uint32_t count)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++) {
        sweep->slots[kept] = sweep->slots[i];
        kept += jc_box_holds(sweep->box, jc_run_point(&sweep->scan.run, sweep->slots[i]));
    }
    return kept;
}

bool jc_sweep_refill(struct jc_sweep *sweep)
{
    struct jc_task *task = sweep->task;

    while (task->status == JC_OK && jc_scan_next(&sweep->scan)) {
        sweep->next = 0;
        sweep->count =
            keep_boxed(sweep, task->sieve->run(&sweep->scan.run, &sweep->mesh, sweep->slots));
        if (sweep->count > 0)
            return true;
    }
    if (task->status == JC_OK)
        task->status = sweep->scan.status;
    return false;
}

bool jc_sweep_admit(const struct jc_sweep *sweep, const struct jc_rules *rules,
                    struct jc_site *site)
{
    struct jc_star star;

    jc_run_star(&sweep->scan.run, sweep->slot, &star);
    return jc_rules_admit(rules, &star, site);
}

static int compare_sites(const void *a, const void *b)
{
    return JC_ORDER(((const struct jc_site *)a)->id64, ((const struct jc_site *)b)->id64);
}

void jc_sites_sort(struct jc_sites *sites)
{
    if (sites->count > 1)
        qsort(sites->items, sites->count, sizeof *sites->items, compare_sites);
}

bool jc_gather(struct jc_task *task, const struct jc_rules *rules, enum jc_table_id table,
               struct jc_sphere sphere, size_t most, struct jc_sites *sites)
{
    const struct jc_lens lens = jc_lens_sphere(sphere.centre, fmax(0, sphere.radius_ly));
    struct jc_sweep sweep;
    struct jc_site site;
    size_t barred = 0;

    sites->count = 0;
    jc_sweep_start(&sweep, task, table, &lens);
    while (jc_sweep_next(&sweep)) {
        if (!jc_sweep_admit(&sweep, rules, &site)) {
            if (++barred > JC_GATHER_BARRED_MAX)
                return false;
        } else if (sites->count == most || !JC_TASK_PUSH(task, sites, site)) {
            return false;
        }
    }
    jc_sites_sort(sites);
    return task->status == JC_OK;
}
