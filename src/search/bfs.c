#include "search/bfs.h"

#include "bound/relaxed_fuel.h"
#include "graph/id_sort.h"
#include "graph/neighbours.h"
#include "graph/trace.h"

enum { MOST_ENTRIES = 1 << 29, ENTRY_WORK = 64 };

static void add(struct jc_bfs *bfs, const struct jc_node *node, size_t parent)
{
    const struct jc_bfs_entry entry = {node->id64, node->at, parent & (MOST_ENTRIES - 1),
                                       node->boost & 7u};

    jc_task_keep_star(bfs->task);
    if (bfs->reached.count == MOST_ENTRIES)
        jc_task_lacks_room(bfs->task, "too many systems are in reach");
    else
        (void)JC_TASK_PUSH(bfs->task, &bfs->reached, entry);
}

void jc_bfs_start(struct jc_bfs *bfs, const struct jc_node *origin)
{
    const struct jc_rules *rules = bfs->task->rules;

    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        bfs->reach_ly[boost] = jc_relaxed_reach_ly(rules, boost);
    add(bfs, origin, 0);
}

static bool is_wanted(const struct jc_bfs *bfs, struct jc_box box, enum jc_boost boost)
{
    return bfs->wants == NULL || bfs->wants(bfs->context, box, bfs->reach_ly[boost], bfs->jumps);
}

/* Boost stars are taken from the highway, and all others from the table of systems. Returns
 * whether the star is dealt with, which it is not while it is out of reach. */
static bool claim(struct jc_bfs *bfs, size_t parent, const struct jc_neighbours *near,
                  bool on_highway)
{
    const struct jc_bfs_entry *from = &bfs->reached.items[parent];
    const struct jc_point at = jc_neighbour_at(near);
    struct jc_node node;

    if ((!on_highway && !is_wanted(bfs, jc_box_of(at), JC_BOOST_NONE)) ||
        !jc_neighbour_admit(near, &node) || (node.boost != JC_BOOST_NONE) != on_highway)
        return true;
    if (jc_distance_ly(from->at, at) > bfs->reach_ly[bfs->backward ? node.boost : from->boost])
        return false;
    if (!on_highway || is_wanted(bfs, jc_box_of(at), node.boost))
        add(bfs, &node, parent);
    return true;
}

static void scan(struct jc_bfs *bfs, size_t parent, enum jc_table_id table)
{
    const struct jc_bfs_entry from = bfs->reached.items[parent];
    const bool on_highway = table == JC_TABLE_HIGHWAY;
    const enum jc_boost best = on_highway ? bfs->task->rules->star_boost : JC_BOOST_NONE;
    struct jc_neighbours near;

    jc_neighbours_in_cap(&near, bfs->task, table,
                         jc_cap_sphere(from.at, bfs->reach_ly[bfs->backward ? best : from.boost]));
    near.visited = &bfs->visited;
    while (jc_neighbours_next_run(&near) && jc_task_spend(bfs->task, 1)) {
        /* A page is asked about once in a layer. */
        if (near.page->note != bfs->jumps && !is_wanted(bfs, near.scan.run.bounds, best))
            near.page->left = near.count = 0;
        near.page->note = bfs->jumps;
        while (near.next < near.count && jc_neighbours_next(&near))
            if (claim(bfs, parent, &near, on_highway))
                jc_visit(near.page, near.slot);
    }
}

static void expand(struct jc_bfs *bfs, size_t index)
{
    const struct jc_rules *rules = bfs->task->rules;
    const uint64_t id64 = bfs->reached.items[index].id64;
    const size_t first = bfs->reached.count;
    struct jc_node beyond;

    for (size_t gate = 0; jc_gate_next(rules, id64, bfs->backward, &gate, &beyond);) {
        if (!bfs->gates_taken[gate - 1] && is_wanted(bfs, jc_box_of(beyond.at), beyond.boost))
            add(bfs, &beyond, index);
        bfs->gates_taken[gate - 1] = true;
    }
    scan(bfs, index, JC_TABLE_SYSTEMS);
    if (rules->star_boost != JC_BOOST_NONE)
        scan(bfs, index, JC_TABLE_HIGHWAY);

    /* The order of a scan changes with compaction, and routes must not. */
    jc_sort_by_id64(bfs->task, bfs->reached.items + first, bfs->reached.count - first,
                    sizeof *bfs->reached.items);
}

bool jc_bfs_advance(struct jc_bfs *bfs)
{
    const size_t layer_end = bfs->reached.count;

    if (++bfs->jumps == JC_JUMPS_MAX)
        jc_task_lacks_room(bfs->task, "it would take too many jumps");
    for (; bfs->front < layer_end && jc_task_spend(bfs->task, ENTRY_WORK); bfs->front++)
        expand(bfs, bfs->front);
    return jc_task_goes_on(bfs->task) && bfs->reached.count > layer_end;
}

/* Extends the path from the origin to the entry or, backward, from the entry to the origin. */
static void trace(struct jc_bfs *bfs, uint32_t entry, struct jc_path *path)
{
    JC_ARRAY(uint64_t) chain = {0};

    while (JC_TASK_PUSH(bfs->task, &chain, bfs->reached.items[entry].id64) && entry != 0)
        entry = bfs->reached.items[entry].parent;
    for (size_t i = 0; i < chain.count; i++)
        (void)jc_trace_id64(bfs->task, path, chain.items[bfs->backward ? i : chain.count - 1 - i]);
}

/* Advances until an entry is one jump from the end, and gives that entry. */
static bool advance_until(struct jc_bfs *bfs, const struct jc_node *end, uint32_t *entry)
{
    do {
        for (*entry = (uint32_t)bfs->front; *entry < bfs->reached.count; ++*entry) {
            const struct jc_bfs_entry *from = &bfs->reached.items[*entry];

            if (jc_distance_ly(from->at, end->at) <= bfs->reach_ly[from->boost] ||
                jc_has_gate(bfs->task->rules, from->id64, end->id64))
                return true;
        }
    } while (jc_bfs_advance(bfs));
    return false;
}

bool jc_bfs_leg(struct jc_task *task, jc_bfs_test *wants, const void *context,
                const struct jc_node *from, const struct jc_node *to, struct jc_path *path)
{
    const size_t mark = task->allocations.count;
    struct jc_bfs bfs = {task, false, wants, .context = context};
    uint32_t last;

    jc_bfs_start(&bfs, from);

    const bool found = advance_until(&bfs, to, &last);

    if (found) {
        trace(&bfs, last, path);
        jc_trace_node(task, path, to);
    }
    jc_task_free_since(task, mark);
    return found && jc_task_goes_on(task);
}

/* One end of a bidirectional search, with its last layer by id64. */
struct end {
    struct jc_bfs bfs;
    struct jc_hash_map front;
};

static size_t front_size(const struct end *end)
{
    return end->bfs.reached.count - end->bfs.front;
}

/* Indexes that end's last layer. True if one of its entries is in the other's, which is then in
 * `meeting` by each end's number for it. */
static bool meet(struct end ends[2], unsigned side, uint32_t meeting[2])
{
    const struct jc_bfs *bfs = &ends[side].bfs;

    jc_hash_map_clear(bfs->task, &ends[side].front);
    for (size_t i = bfs->front; i < bfs->reached.count && jc_task_spend(bfs->task, 1); i++) {
        const uint64_t id64 = bfs->reached.items[i].id64;
        const uint32_t other = jc_hash_map_get(&ends[!side].front, id64);
        uint32_t *number = jc_hash_map_at(bfs->task, &ends[side].front, id64);

        if (other != 0) {
            meeting[side] = (uint32_t)i;
            meeting[!side] = other - 1;
            return true;
        }
        if (number != NULL)
            *number = (uint32_t)i + 1;
    }
    return false;
}

/* Dijkstra's algorithm from both ends, where every jump costs 1 and so a queue is a layer. It may
 * stop only when the two fronts' least costs add up to the best route found. A whole layer is
 * settled before the fronts are compared, so the first route found costs exactly that sum. */
bool jc_bidirectional_leg(struct jc_task *task, const struct jc_node *from,
                          const struct jc_node *to, struct jc_path *path)
{
    struct end ends[2] = {{.bfs = {.task = task}}, {.bfs = {task, .backward = true}}};
    uint32_t meeting[2] = {0};

    jc_bfs_start(&ends[0].bfs, from);
    jc_bfs_start(&ends[1].bfs, to);

    bool met = meet(ends, 1, meeting);

    /* The start goes first, as the other end knows nothing of a charge in the drive. */
    for (unsigned side = 0; !met && jc_bfs_advance(&ends[side].bfs);
         side = front_size(&ends[1]) < front_size(&ends[0]))
        met = meet(ends, side, meeting);
    for (unsigned side = 0; met && side < 2; side++)
        trace(&ends[side].bfs, meeting[side], path);
    return met && jc_task_goes_on(task);
}
