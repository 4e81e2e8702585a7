#include "graph/neighbours.h"

/* Makes up for the rounding of floats, and of centres to the grid. */
static float generous(float radius_ly)
{
    return radius_ly * JC_FLOAT_PLAY + 1.0f / JC_UNITS_PER_LY;
}

static float second_radius(const struct jc_cap *cap)
{
    return JC_MAX(0, cap->focus - cap->radius + cap->depth);
}

static int32_t to_units(float ly)
{
    const float most = JC_COORDINATE_MAX_LY;

    return (int32_t)(JC_MAX(-most, JC_MIN(ly, most)) * JC_UNITS_PER_LY);
}

static inline struct jc_point to_point(struct jc_vector at)
{
    return (struct jc_point){to_units(at.x), to_units(at.y), to_units(at.z)};
}

struct jc_cap jc_cap_towards(struct jc_sphere sphere, struct jc_point target, double within_ly)
{
    struct jc_cap cap = jc_cap_sphere(sphere.centre, sphere.radius_ly);

    if (isfinite(within_ly)) {
        cap.aim = jc_vector_unit(jc_vector_between(cap.centre, jc_vector_of(target)));
        cap.focus = (float)jc_distance_ly(sphere.centre, target);
        /* Proofs rest on this, so the floats of the cap get a light year to spare. */
        cap.depth = (float)(within_ly + 1) - cap.focus + cap.radius;
    }
    return cap;
}

float jc_cap_depth_for(const struct jc_cap *cap, float stars, float density)
{
    /* A thin cap between radii a and b has a volume of pi depth^2 ab / (a + b). */
    const float other = JC_MAX(cap->focus - cap->radius, cap->radius / 16);
    const float mean_radius = cap->radius * other / (cap->radius + other + 1e-6f);

    return sqrtf(stars / ((float)M_PI * density * mean_radius + 1e-20f));
}

/* The circle in which the spheres meet, and the cosines at which their centres see it. */
struct rim {
    float along, radius;
    float first_cos, second_cos;
};

/* How far the cap extends in a direction that has that cosine with the aim. The extreme is a
 * sphere's own, if that lies inside the other sphere, and otherwise on the rim. */
static float extent(const struct jc_cap *cap, const struct rim *rim, float cosine)
{
    if (cosine >= rim->first_cos)
        return cap->radius;
    if (cosine <= rim->second_cos)
        return cap->focus * cosine + second_radius(cap);
    return rim->along * cosine + rim->radius * sqrtf(JC_MAX(0, 1 - cosine * cosine));
}

static struct jc_box box_of(const struct jc_cap *cap)
{
    const float first = cap->radius + 1e-6f, second = second_radius(cap) + 1e-6f;
    const float focus = cap->focus + 1e-6f, pad = generous(first) - first + 0.1f;
    const float along = ((focus - second) * (focus + second) + first * first) / (2 * focus);
    const struct rim rim = {along, sqrtf(JC_MAX(0, first * first - along * along)), along / first,
                            (along - focus) / second};
    const struct jc_vector at = cap->centre, aim = cap->aim;

    if (cap->depth >= 2 * cap->radius)
        return jc_box_around(to_point(at), generous(first));
    return (struct jc_box){
        to_point((struct jc_vector){at.x - extent(cap, &rim, -aim.x) - pad,
                                    at.y - extent(cap, &rim, -aim.y) - pad,
                                    at.z - extent(cap, &rim, -aim.z) - pad}),
        to_point((struct jc_vector){at.x + extent(cap, &rim, aim.x) + pad,
                                    at.y + extent(cap, &rim, aim.y) + pad,
                                    at.z + extent(cap, &rim, aim.z) + pad}),
    };
}

static float squared_units(float radius_ly)
{
    const float units = generous(radius_ly) * JC_UNITS_PER_LY;

    return units * units;
}

/* Every search scans, so none keeps a core from shorter plots for long. */
enum { SCANS_PER_GIVING_WAY = 64 };

void jc_neighbours_in_box(struct jc_neighbours *near, struct jc_task *task, enum jc_table_id table,
                          struct jc_box box)
{
    if (++task->scans % SCANS_PER_GIVING_WAY == 0)
        jc_task_give_way(task);
    near->task = task;
    near->box = box;
    near->visited = NULL;
    near->page = NULL;
    near->is_cap = false;
    near->next = near->count = 0;
    jc_scan_start(&near->scan, task->view, table, box, &task->err);
}

void jc_neighbours_in_cap(struct jc_neighbours *near, struct jc_task *task, enum jc_table_id table,
                          struct jc_cap cap)
{
    jc_neighbours_in_box(near, task, table, box_of(&cap));
    near->is_cap = true;
    near->filter = (struct jc_cap_filter){
        near->box,
        {to_point(cap.centre), to_point(jc_vector_along(cap.centre, cap.aim, cap.focus))},
        {squared_units(cap.radius), squared_units(second_radius(&cap))},
    };
}

/* A star just outside the box may lie in both spheres, but is seen only if it shares a page with
 * one inside. The filter drops it, which keeps the result the same however the pages are cut. */
static uint32_t select_in_cap(struct jc_neighbours *near)
{
    struct jc_run *run = &near->scan.run;
    const struct jc_point centre = near->filter.centres[0];

    if (near->visited != NULL &&
        ((float)jc_distance_sq(centre, jc_box_nearest(run->bounds, centre)) >
             near->filter.radii_sq[0] ||
         (near->page = jc_visited_hide(near->task, near->visited, run)) == NULL))
        return 0;
    return near->task->kernels->run(run, &near->filter, near->slots);
}

bool jc_neighbours_next_run(struct jc_neighbours *near)
{
    struct jc_task *task = near->task;

    assert(near->is_cap || near->visited == NULL);
    while (task->status == JC_OK && jc_scan_next(&near->scan)) {
        near->next = 0;
        near->count = near->is_cap ? select_in_cap(near)
                                   : jc_run_select(&near->scan.run, near->box, near->slots);
        if (near->count > 0)
            return true;
    }
    if (task->status == JC_OK)
        task->status = near->scan.status;
    return false;
}

bool jc_neighbour_admit(const struct jc_neighbours *near, struct jc_node *node)
{
    struct jc_star star;

    jc_run_star(&near->scan.run, near->slot, &star);
    return jc_admit(near->task->rules, &star, node);
}
