#include "search/bfs.h"

#include <stdlib.h>

#include "bound/straight_line.h"
#include "graph/id_sort.h"
#include "graph/neighbours.h"

enum { MOST_SPOTS = 1 << 29, SPOT_WORK = 16 };

static void add_spot(struct jc_flood *flood, const struct jc_site *site, size_t parent)
{
    struct jc_task *task = &flood->trial->task;
    const struct jc_spot spot = {site->id64, site->at, parent & (MOST_SPOTS - 1), site->boost & 7u};

    if (flood->spots.count == MOST_SPOTS)
        task->status = jc_fail(&task->err, JC_E_GAVE_UP, "too many systems are in reach");
    else
        (void)JC_TASK_PUSH(task, &flood->spots, spot);
}

void jc_flood_start(struct jc_flood *flood, const struct jc_site *origin)
{
    const struct jc_rules *rules = flood->trial->rules;
    const struct jc_flight flight = jc_flight_start(rules);

    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        flood->reach_ly[boost] =
            rules->factors[boost] * jc_flight_range(rules, flight.fuel) - rules->request->margin_ly;
    add_spot(flood, origin, 0);
}

void jc_flood_release(struct jc_flood *flood)
{
    free(flood->spots.items);
    jc_checklist_release(&flood->done);
}

static bool is_wanted(const struct jc_flood *flood, struct jc_box box, enum jc_boost boost)
{
    return flood->filter == NULL ||
           flood->filter(flood->context, box, flood->reach_ly[boost], flood->jumps);
}

/* NULL if the page has nothing more to give. The filter is asked about it once in a layer. */
static struct jc_ticks *open_page(struct jc_flood *flood, struct jc_run *run,
                                  enum jc_boost best_boost)
{
    struct jc_ticks *ticks = jc_checklist_open(&flood->done, &flood->trial->task, run);

    if (ticks == NULL || ticks->note == flood->jumps)
        return ticks;
    ticks->note = flood->jumps;
    if (is_wanted(flood, run->bounds, best_boost))
        return ticks;
    ticks->left = 0;
    return NULL;
}

/* Boost stars are taken from the highway, and all others from the table of systems. Returns
 * whether the star is dealt with, which it is not while it is out of reach. */
static bool claim(struct jc_flood *flood, size_t parent, const struct jc_run *run, uint32_t slot,
                  bool on_highway)
{
    const struct jc_spot *from = &flood->spots.items[parent];
    const struct jc_point at = jc_run_point(run, slot);
    struct jc_site site;
    struct jc_star star;

    if (!on_highway && !is_wanted(flood, jc_box_of(at), JC_BOOST_NONE))
        return true;
    jc_run_star(run, slot, &star);
    if (!jc_rules_admit(flood->trial->rules, &star, &site) ||
        (site.boost != JC_BOOST_NONE) != on_highway)
        return true;
    if (jc_distance_ly(from->at, at) > flood->reach_ly[flood->backward ? site.boost : from->boost])
        return false;
    if (!on_highway || is_wanted(flood, jc_box_of(at), site.boost))
        add_spot(flood, &site, parent);
    return true;
}

static void sweep(struct jc_flood *flood, size_t parent, enum jc_table_id table)
{
    struct jc_task *task = &flood->trial->task;
    const struct jc_spot from = flood->spots.items[parent];
    const bool on_highway = table == JC_TABLE_HIGHWAY;
    const enum jc_boost best_boost = on_highway ? flood->trial->rules->star_boost : JC_BOOST_NONE;
    const double radius_ly = fmax(0, flood->reach_ly[flood->backward ? best_boost : from.boost]);
    const float radius_sq = (float)(jc_radius_sq(radius_ly) + 1) * 1.00001f;
    const struct jc_run_mesh mesh = {{from.at, from.at}, {radius_sq, radius_sq}};
    uint8_t slots[JC_RUN_MAX];
    struct jc_scan scan;

    jc_scan_start(&scan, task->view, table, jc_box_around(from.at, radius_ly), &task->err);
    while (jc_trial_spend(flood->trial, 1) && jc_scan_next(&scan)) {
        if ((float)jc_distance_sq(from.at, jc_box_nearest(scan.run.bounds, from.at)) > radius_sq)
            continue;

        struct jc_ticks *ticks = open_page(flood, &scan.run, best_boost);
        const uint32_t count = ticks != NULL ? task->sieve->run(&scan.run, &mesh, slots) : 0;

        for (uint32_t i = 0; i < count; i++)
            if (claim(flood, parent, &scan.run, slots[i], on_highway))
                jc_tick(ticks, slots[i]);
    }
    if (task->status == JC_OK)
        task->status = scan.status;
}

static void open_spot(struct jc_flood *flood, size_t index)
{
    const struct jc_rules *rules = flood->trial->rules;
    const uint64_t id64 = flood->spots.items[index].id64;
    const size_t first = flood->spots.count;
    struct jc_site beyond;

    for (size_t gate = 0; jc_gate_next(rules, id64, flood->backward, &gate, &beyond);) {
        if (!flood->gates_taken[gate - 1] && is_wanted(flood, jc_box_of(beyond.at), beyond.boost))
            add_spot(flood, &beyond, index);
        flood->gates_taken[gate - 1] = true;
    }
    sweep(flood, index, JC_TABLE_SYSTEMS);
    if (rules->star_boost != JC_BOOST_NONE)
        sweep(flood, index, JC_TABLE_HIGHWAY);

    /* The order of a scan changes with compaction, and routes must not. */
    jc_sort_by_id64(flood->trial, flood->spots.items + first, flood->spots.count - first,
                    sizeof *flood->spots.items);
}

bool jc_flood_spread(struct jc_flood *flood)
{
    struct jc_task *task = &flood->trial->task;
    const size_t layer_end = flood->spots.count;

    if (++flood->jumps == JC_JUMPS_MAX)
        task->status = jc_fail(&task->err, JC_E_GAVE_UP, "it would take too many jumps");
    for (; flood->front < layer_end && jc_trial_spend(flood->trial, SPOT_WORK); flood->front++)
        open_spot(flood, flood->front);
    return jc_trial_goes_on(flood->trial) && flood->spots.count > layer_end;
}

/* Spreads forward until a spot is one jump from the end, and gives that spot. */
static bool spread_until(struct jc_flood *flood, const struct jc_site *end, uint32_t *spot)
{
    do {
        for (*spot = (uint32_t)flood->front; *spot < flood->spots.count; ++*spot) {
            const struct jc_spot *from = &flood->spots.items[*spot];

            if (jc_distance_ly(from->at, end->at) <= flood->reach_ly[from->boost] ||
                jc_rules_has_gate(flood->trial->rules, from->id64, end->id64))
                return true;
        }
    } while (jc_flood_spread(flood));
    return false;
}

void jc_flood_trace(struct jc_flood *flood, uint32_t spot, struct jc_path *path)
{
    JC_ARRAY(uint32_t) chain = {0};

    while (JC_TASK_PUSH(&flood->trial->task, &chain, spot) && spot != 0)
        spot = flood->spots.items[spot].parent;
    for (size_t i = 0; i < chain.count && jc_trial_goes_on(flood->trial); i++)
        (void)jc_path_extend_to(
            flood->trial, path,
            flood->spots.items[chain.items[flood->backward ? i : chain.count - 1 - i]].id64);
    free(chain.items);
}

uint32_t jc_flood_leg(struct jc_trial *trial, jc_flood_filter *filter, const void *context,
                      const struct jc_site *from, const struct jc_site *to, struct jc_path *path)
{
    const size_t spare_bytes = trial->task.spare_bytes;
    struct jc_flood flood = {trial, false, filter, .context = context};
    uint32_t last;

    jc_flood_start(&flood, from);

    const bool found = spread_until(&flood, to, &last);

    if (found) {
        jc_flood_trace(&flood, last, path);
        jc_path_extend(trial, path, to);
    }
    jc_flood_release(&flood);
    trial->task.spare_bytes = spare_bytes;
    return found ? flood.jumps + 1 : 0;
}
