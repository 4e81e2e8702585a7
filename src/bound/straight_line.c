#include "bound/straight_line.h"

enum { GATES_PER_WORK = 16 };

/* A gate, as a line in one direction meets it. */
struct link {
    struct jc_waypoint entry;
    struct jc_point beyond;
};

static double jumps_by(const struct jc_line *line, struct jc_point from,
                       const struct jc_waypoint *waypoint)
{
    return jc_whole_jumps(jc_distance_ly(from, waypoint->at) / line->stride_ly) + waypoint->jumps;
}

/* Offers the links the newest waypoint, and returns the one that is then nearest to the end. */
static struct link *relax(const struct jc_line *line, struct link *links, size_t count)
{
    const uint32_t newest = (uint32_t)line->count - 1;
    struct link *nearest = links;

    for (struct link *link = links; link < links + count; link++) {
        const double jumps = 1 + jumps_by(line, link->beyond, &line->items[newest]);

        if (jumps < link->entry.jumps) {
            link->entry.jumps = jumps;
            link->entry.next = newest;
        }
        if (link->entry.jumps < nearest->entry.jumps)
            nearest = link;
    }
    return nearest;
}

/* Dijkstra's algorithm over the gates. */
struct jc_line jc_line_to(struct jc_task *task, const struct jc_node *end, double stride_ly,
                          bool backward)
{
    struct jc_line line = {.stride_ly = fmax(stride_ly, JC_LEAST_REACH_LY)};
    JC_ARRAY(struct link) links = {0};
    struct jc_node ends[2];

    if (!JC_TASK_PUSH(task, &line, ((struct jc_waypoint){.id64 = end->id64, .at = end->at})))
        return line;
    for (uint32_t i = 0; i < task->rules->request->gate_count; i++)
        if (jc_gate_ends(task->rules, i, &ends[backward], &ends[!backward]) &&
            JC_TASK_RESERVE(task, &links, 1))
            links.items[links.count++] =
                (struct link){{ends[0].id64, ends[0].at, INFINITY, .gate = i}, ends[1].at};
    while (links.count > 0 && jc_task_spend(task, 1 + links.count / GATES_PER_WORK)) {
        struct link *link = relax(&line, links.items, links.count);

        (void)JC_TASK_PUSH(task, &line, link->entry);
        *link = links.items[--links.count];
    }
    jc_task_free(task, links.items);
    return line;
}

const struct jc_waypoint *jc_line_first(const struct jc_line *line, struct jc_point from)
{
    const struct jc_waypoint *best = line->items;

    for (size_t i = 1; i < line->count; i++)
        if (jumps_by(line, from, &line->items[i]) < jumps_by(line, from, best))
            best = &line->items[i];
    return best;
}

double jc_line_jumps(const struct jc_line *line, const struct jc_node *from, double reach_ly)
{
    double least = INFINITY;

    for (const struct jc_waypoint *to = line->items; to < line->items + line->count; to++) {
        const double beyond_ly = jc_distance_ly(from->at, to->at) - reach_ly;
        const double jumps = to->id64 == from->id64 ? 0 : 1 + beyond_ly / line->stride_ly;

        least = JC_MIN(least, jumps + to->jumps);
    }
    return least;
}

double jc_line_box_jumps(const struct jc_line *line, struct jc_box box)
{
    double least = INFINITY;

    for (const struct jc_waypoint *to = line->items; to < line->items + line->count; to++) {
        const double ly = jc_distance_ly(jc_box_nearest(box, to->at), to->at);

        least = JC_MIN(least, ly / line->stride_ly + to->jumps);
    }
    return least;
}

/* By jumps that are not rounded up. *second is those by the next best, or infinite. */
static const struct jc_waypoint *best_waypoint(const struct jc_line *line, struct jc_point from,
                                               double *second)
{
    const struct jc_waypoint *best = line->items;
    double least = *second = INFINITY;

    for (const struct jc_waypoint *to = line->items; to < line->items + line->count; to++) {
        const double jumps = jc_distance_ly(from, to->at) / line->stride_ly + to->jumps;

        *second = JC_MIN(*second, JC_MAX(least, jumps));
        if (jumps < least) {
            least = jumps;
            best = to;
        }
    }
    return best;
}

struct jc_slices jc_line_slices(const struct jc_line *line, enum jc_table_id table,
                                struct jc_sphere sphere)
{
    double second;

    return (struct jc_slices){table, sphere, best_waypoint(line, sphere.centre, &second)->at, 0};
}

double jc_line_slices_jumps(const struct jc_line *line, const struct jc_slices *slices,
                            double reach_ly)
{
    double second;
    const struct jc_waypoint *best = best_waypoint(line, slices->sphere.centre, &second);
    const double front_ly = jc_slices_front_ly(slices);
    const double jumps = front_ly < JC_SLACK_LY ? 0 : 1 + (front_ly - reach_ly) / line->stride_ly;

    return fmin(jumps + best->jumps, second - slices->sphere.radius_ly / line->stride_ly);
}
