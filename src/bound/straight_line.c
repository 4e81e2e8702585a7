#include "bound/straight_line.h"

#include <stdlib.h>

/* A gate, as a guide in one direction meets it. */
struct link {
    struct jc_beacon mouth;
    struct jc_point beyond;
};

bool jc_gate_sites(const struct jc_rules *rules, size_t gate, struct jc_site *from,
                   struct jc_site *to)
{
    return jc_rules_admit(rules, &rules->request->gates[gate].from, from) &&
           jc_rules_admit(rules, &rules->request->gates[gate].to, to);
}

bool jc_gate_next(const struct jc_rules *rules, uint64_t id64, bool backward, size_t *gate,
                  struct jc_site *beyond)
{
    while (*gate < rules->request->gate_count) {
        const struct jc_gate *next = &rules->request->gates[(*gate)++];

        if ((backward ? next->to : next->from).id64 == id64 &&
            jc_rules_admit(rules, backward ? &next->from : &next->to, beyond))
            return true;
    }
    return false;
}

static double whole_jumps(const struct jc_guide *guide, struct jc_point from, struct jc_point to)
{
    return ceil(jc_distance_ly(from, to) / guide->stride_ly - 1e-9);
}

static size_t list_links(const struct jc_rules *rules, bool backward, struct link *links)
{
    struct jc_site ends[2];
    size_t count = 0;

    for (uint32_t i = 0; i < rules->request->gate_count; i++)
        if (jc_gate_sites(rules, i, &ends[backward], &ends[!backward]))
            links[count++] =
                (struct link){{ends[0].id64, ends[0].at, INFINITY, .gate = i}, ends[1].at};
    return count;
}

/* Offers the links the newest beacon, and returns the one that is then nearest to the end. */
static struct link *relax(const struct jc_guide *guide, struct link *links, size_t count)
{
    const uint32_t newest = (uint32_t)guide->count - 1;
    const struct jc_beacon *beacon = &guide->items[newest];
    struct link *nearest = links;

    for (struct link *link = links; link < links + count; link++) {
        const double jumps = 1 + whole_jumps(guide, link->beyond, beacon->at) + beacon->jumps;

        if (jumps < link->mouth.jumps) {
            link->mouth.jumps = jumps;
            link->mouth.next = newest;
        }
        if (link->mouth.jumps < nearest->mouth.jumps)
            nearest = link;
    }
    return nearest;
}

void jc_guide_build(struct jc_guide *guide, struct jc_trial *trial, const struct jc_site *end,
                    double stride_ly, bool backward)
{
    const size_t gates = trial->rules->request->gate_count;

    *guide = (struct jc_guide){.stride_ly = fmax(stride_ly, 1e-3)};
    if (!JC_TASK_PUSH(&trial->task, guide, ((struct jc_beacon){.id64 = end->id64, .at = end->at})))
        return;

    struct link *links = gates > 0 ? jc_task_alloc(&trial->task, gates, sizeof *links) : NULL;
    size_t count = links != NULL ? list_links(trial->rules, backward, links) : 0;

    /* Dijkstra's algorithm over the gates. */
    while (count > 0 && jc_trial_spend(trial, 1 + count / 16)) {
        struct link *link = relax(guide, links, count);

        (void)JC_TASK_PUSH(&trial->task, guide, link->mouth);
        *link = links[--count];
    }
    free(links);
}

const struct jc_beacon *jc_guide_first(const struct jc_guide *guide, struct jc_point from)
{
    const struct jc_beacon *best = guide->items;

    for (size_t i = 1; i < guide->count; i++)
        if (whole_jumps(guide, from, guide->items[i].at) + guide->items[i].jumps <
            whole_jumps(guide, from, best->at) + best->jumps)
            best = &guide->items[i];
    return best;
}

struct jc_bearing jc_guide_bearing(const struct jc_guide *guide, struct jc_point from)
{
    struct jc_bearing best = {guide->items, INFINITY, INFINITY};

    for (const struct jc_beacon *beacon = guide->items; beacon < guide->items + guide->count;
         beacon++) {
        const double jumps = jc_distance_ly(from, beacon->at) / guide->stride_ly + beacon->jumps;

        if (jumps < best.jumps)
            best = (struct jc_bearing){beacon, jumps, best.jumps};
        else
            best.other_jumps = JC_MIN(best.other_jumps, jumps);
    }
    return best;
}

double jc_guide_jumps(const struct jc_guide *guide, const struct jc_site *from, double reach_ly)
{
    double least = INFINITY;

    for (const struct jc_beacon *beacon = guide->items; beacon < guide->items + guide->count;
         beacon++) {
        const double beyond_ly = jc_distance_ly(from->at, beacon->at) - reach_ly;
        const double walk = beacon->id64 == from->id64 ? 0 : 1 + beyond_ly / guide->stride_ly;

        least = JC_MIN(least, walk + beacon->jumps);
    }
    return least;
}

double jc_guide_box_jumps(const struct jc_guide *guide, struct jc_box box)
{
    double least = INFINITY;

    for (const struct jc_beacon *beacon = guide->items; beacon < guide->items + guide->count;
         beacon++) {
        const double ly = jc_distance_ly(jc_box_nearest(box, beacon->at), beacon->at);

        least = JC_MIN(least, ly / guide->stride_ly + beacon->jumps);
    }
    return least;
}

double jc_guide_slicing_jumps(const struct jc_guide *guide, const struct jc_slicing *slicing,
                              double reach_ly)
{
    const struct jc_bearing bearing = jc_guide_bearing(guide, slicing->sphere.centre);
    const double front_ly = jc_slicing_front_ly(slicing);
    const double walk = front_ly < 1e-6 ? 0 : 1 + (front_ly - reach_ly) / guide->stride_ly;

    return fmin(walk + bearing.beacon->jumps,
                bearing.other_jumps - slicing->sphere.radius_ly / guide->stride_ly);
}

struct jc_slicing jc_guide_slicing(const struct jc_guide *guide, enum jc_table_id table,
                                   struct jc_sphere sphere)
{
    return (struct jc_slicing){table, sphere, jc_guide_bearing(guide, sphere.centre).beacon->at, 0};
}
