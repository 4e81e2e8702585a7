#include "bound/leg_reach.h"

#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "graph/heap.h"
#include "graph/trace.h"

enum { FORWARD, BACKWARD, SIDES };

/* The start is not in the map, because the same star is another vertex once its charge is spent. */
enum { START, END };

enum { ISLAND_SYSTEMS = 16, ISLAND_BRANCHING = 3 };

/* A heap's item is a vertex, or with this bit an expansion. */
static const uint32_t EXPANSION = 1u << 31;

/* Vertices that are seen again with more fuel wait for all the new ones, and go fullest first. */
static const float REVISIT_SCORE = 0x1p17f;

/* In order of fuel a long jump is seldom wanted, so a sphere starts at a share of the reach. */
static const double FIRST_SHARE = 0.25, SHARE_GROWTH = 1.32;

struct vertex {
    struct jc_node node;
    double fuel[SIDES];   /* The most with which a ship can arrive, and the least that it needs. */
    uint32_t link[SIDES]; /* The vertex before, and the one after. */
    bool queued[SIDES], opened[SIDES];
};

/* The neighbours of a vertex that have not been looked at yet. */
struct expansion {
    struct jc_slices slices;
    uint32_t vertex;
    enum jc_boost boost;
    double seen_ly; /* The sphere's radius before it last grew. */
};

struct side {
    struct jc_line line;
    struct jc_heap heap;
    struct jc_closed_set closed;
    uint64_t work;
    size_t reached, opened;
};

struct leg {
    struct jc_task task;
    bool is_first, by_fuel;
    struct side sides[SIDES];
    struct jc_hash_map numbers;
    JC_ARRAY(struct vertex) vertices;
    JC_ARRAY(struct expansion) expansions;
    struct jc_nodes nodes;

    double spare;     /* The most by which a vertex has more than it needs, */
    uint32_t meeting; /* and that vertex. */
};

static bool has_met(const struct leg *leg)
{
    return leg->spare >= 0;
}

static struct vertex unseen(const struct jc_node *node)
{
    return (struct vertex){.node = *node, .fuel = {-1, INFINITY}};
}

/* The start's number, on failure. */
static uint32_t number_of(struct leg *leg, const struct jc_node *node)
{
    uint32_t *number = jc_hash_map_at(&leg->task, &leg->numbers, node->id64);

    if (number != NULL && *number == 0 && JC_TASK_PUSH(&leg->task, &leg->vertices, unseen(node)))
        *number = (uint32_t)leg->vertices.count - 1;
    return number != NULL ? *number : START;
}

/* A boost belongs to the star being left, so it is of no help in going backward. */
static double lead_ly(const struct leg *leg, unsigned side, enum jc_boost boost)
{
    return jc_relaxed_reach_ly(leg->task.rules, side == FORWARD ? boost : JC_BOOST_NONE);
}

/* The fullest go first forward, and the least needy backward. */
static double fuel_score(const struct vertex *vertex, unsigned side)
{
    return side == FORWARD ? -vertex->fuel[side] : vertex->fuel[side];
}

static double vertex_score(const struct leg *leg, unsigned side, const struct vertex *vertex)
{
    if (leg->by_fuel)
        return fuel_score(vertex, side);
    if (vertex->opened[side])
        return REVISIT_SCORE + fuel_score(vertex, side);
    return jc_line_jumps(&leg->sides[side].line, &vertex->node,
                         lead_ly(leg, side, vertex->node.boost));
}

static void record(struct leg *leg, unsigned side, uint32_t number, double fuel, uint32_t link)
{
    struct vertex *vertex = &leg->vertices.items[number];

    if (side == FORWARD ? fuel < 0 || fuel <= vertex->fuel[side] : fuel >= vertex->fuel[side])
        return;
    leg->sides[side].reached += !vertex->queued[side] && !vertex->opened[side];
    vertex->fuel[side] = fuel;
    vertex->link[side] = link;
    if (vertex->fuel[FORWARD] - vertex->fuel[BACKWARD] > leg->spare) {
        leg->spare = vertex->fuel[FORWARD] - vertex->fuel[BACKWARD];
        leg->meeting = number;
    }
    if (vertex->queued[side] && !vertex->opened[side] && !leg->by_fuel)
        return;
    vertex->queued[side] = true;
    jc_heap_push(&leg->task, &leg->sides[side].heap,
                 jc_rank((float)vertex_score(leg, side, vertex), number));
}

/* Tries the jump from `known` to `other` or, backward, from `other` to `known`. */
static void try_jump(struct leg *leg, unsigned side, uint32_t known, uint32_t other, bool by_gate)
{
    const struct vertex *all = leg->vertices.items;
    const uint32_t from = side == FORWARD ? known : other;
    const struct jc_relaxed_jump jump = {&all[from].node, from == START && leg->is_first, by_gate,
                                         jc_distance_ly(all[known].node.at, all[other].node.at)};

    if (all[known].node.id64 != all[other].node.id64 && jc_task_goes_on(&leg->task))
        record(leg, side, other,
               side == FORWARD
                   ? jc_relaxed_fuel_after(leg->task.rules, jump, all[known].fuel[side])
                   : jc_relaxed_fuel_before(leg->task.rules, jump, all[known].fuel[side]),
               known);
}

static double expansion_score(const struct leg *leg, unsigned side,
                              const struct expansion *expansion)
{
    const struct jc_rules *rules = leg->task.rules;
    const enum jc_boost boost =
        expansion->slices.table == JC_TABLE_HIGHWAY ? rules->star_boost : JC_BOOST_NONE;

    if (leg->by_fuel)
        return fuel_score(&leg->vertices.items[expansion->vertex], side) +
               jc_relaxed_least_burn(rules, expansion->boost, expansion->seen_ly) / 2;
    return jc_line_slices_jumps(&leg->sides[side].line, &expansion->slices,
                                lead_ly(leg, side, boost));
}

static void queue_expansion(struct leg *leg, unsigned side, uint32_t index)
{
    const double score = expansion_score(leg, side, &leg->expansions.items[index]);

    jc_heap_push(&leg->task, &leg->sides[side].heap, jc_rank((float)score, index | EXPANSION));
}

static void add_expansion(struct leg *leg, unsigned side, uint32_t number, enum jc_table_id table,
                          enum jc_boost boost)
{
    const double share = leg->by_fuel ? FIRST_SHARE : 1;
    const struct jc_sphere sphere = {leg->vertices.items[number].node.at,
                                     share * jc_relaxed_reach_ly(leg->task.rules, boost)};
    const struct expansion added = {jc_line_slices(&leg->sides[side].line, table, sphere), number,
                                    .boost = boost};

    if (JC_TASK_PUSH(&leg->task, &leg->expansions, added))
        queue_expansion(leg, side, (uint32_t)leg->expansions.count - 1);
}

static void open_vertex(struct leg *leg, unsigned side, uint32_t number)
{
    const struct jc_rules *rules = leg->task.rules;
    struct vertex *vertex = &leg->vertices.items[number];
    const struct jc_node node = vertex->node;
    struct jc_node beyond;

    if (!vertex->queued[side] || (side == BACKWARD && number == START))
        return;
    vertex->queued[side] = false;
    vertex->opened[side] = true;
    leg->sides[side].opened++;
    if (side == BACKWARD)
        try_jump(leg, side, number, START,
                 jc_has_gate(rules, leg->vertices.items[START].node.id64, node.id64));
    for (size_t gate = 0; jc_gate_next(rules, node.id64, side == BACKWARD, &gate, &beyond);)
        try_jump(leg, side, number, number_of(leg, &beyond), true);
    add_expansion(leg, side, number, JC_TABLE_SYSTEMS,
                  side == FORWARD ? node.boost : JC_BOOST_NONE);
    if (rules->star_boost != JC_BOOST_NONE)
        add_expansion(leg, side, number, JC_TABLE_HIGHWAY,
                      side == FORWARD ? node.boost : rules->star_boost);
}

/* False if the sphere has the whole reach already. */
static bool grow(const struct jc_rules *rules, struct expansion *expansion)
{
    struct jc_slices *slices = &expansion->slices;

    expansion->seen_ly = slices->sphere.radius_ly;
    slices->sphere.radius_ly =
        fmin(SHARE_GROWTH * expansion->seen_ly, jc_relaxed_reach_ly(rules, expansion->boost));
    slices->depth_ly = 0;
    return slices->sphere.radius_ly > expansion->seen_ly;
}

static void take_slice(struct leg *leg, unsigned side, uint32_t index)
{
    struct expansion *expansion = &leg->expansions.items[index];

    jc_slices_next(&leg->task, &expansion->slices, &leg->sides[side].closed, &leg->nodes);
    for (size_t i = 0; i < leg->nodes.count && jc_task_goes_on(&leg->task); i++)
        try_jump(leg, side, expansion->vertex, number_of(leg, &leg->nodes.items[i]), false);
    if (isfinite(expansion->slices.depth_ly) || grow(leg->task.rules, expansion))
        queue_expansion(leg, side, index);
}

/* False if that side has nowhere left to go, or the task has failed. */
static bool advance(struct leg *leg, unsigned side)
{
    const uint64_t work_before = leg->task.work;

    if (leg->sides[side].heap.count == 0 || !jc_task_spend(&leg->task, 1))
        return false;

    const uint32_t item = (uint32_t)jc_heap_pop(&leg->sides[side].heap);

    if (item & EXPANSION)
        take_slice(leg, side, item & ~EXPANSION);
    else
        open_vertex(leg, side, item);
    leg->sides[side].work += leg->task.work - work_before;
    return true;
}

/* No other way there can leave the ship with more. */
static bool has_most(const void *context, uint64_t id64)
{
    const struct leg *leg = context;
    const uint32_t number = jc_hash_map_get(&leg->numbers, id64);
    const struct vertex *vertex = &leg->vertices.items[number];

    if (leg->by_fuel)
        return number != 0 && vertex->opened[FORWARD];
    return number != 0 && vertex->fuel[FORWARD] >= 0 &&
           jc_relaxed_leaves_full(leg->task.rules, &vertex->node, vertex->fuel[FORWARD]);
}

static bool needs_least(const void *context, uint64_t id64)
{
    const struct leg *leg = context;
    const uint32_t number = jc_hash_map_get(&leg->numbers, id64);
    const struct vertex *vertex = &leg->vertices.items[number];

    return number != 0 && (leg->by_fuel ? vertex->opened[BACKWARD] : vertex->fuel[BACKWARD] == 0);
}

/* A leg that ends where it begins has met already, and has no vertices. */
static void begin(struct leg *leg, size_t number, double fuel)
{
    const struct jc_rules *rules = leg->task.rules;
    const struct jc_node *start = jc_leg_start(rules, number), *end = &rules->stops[number + 1];

    leg->spare = start->id64 == end->id64 ? fuel : -INFINITY;
    if (has_met(leg))
        return;
    leg->is_first = start == &rules->start;
    leg->sides[FORWARD].closed = (struct jc_closed_set){has_most, .context = leg};
    leg->sides[BACKWARD].closed = (struct jc_closed_set){needs_least, .context = leg};
    leg->sides[FORWARD].line = jc_line_to(&leg->task, end, rules->longest_ly, false);
    leg->sides[BACKWARD].line = jc_line_to(&leg->task, start, rules->longest_ly, true);
    if (!JC_TASK_PUSH(&leg->task, &leg->vertices, unseen(start)) || number_of(leg, end) != END ||
        !jc_task_goes_on(&leg->task))
        return;
    record(leg, FORWARD, START, fuel, START);
    record(leg, BACKWARD, END, 0, END);
}

/* By fuel, the most that a way which has not been found yet could leave at the end. */
static double most_unseen(const struct leg *leg)
{
    const struct jc_heap *forward = &leg->sides[FORWARD].heap, *back = &leg->sides[BACKWARD].heap;

    if (!leg->by_fuel)
        return INFINITY;
    if (forward->count == 0 || back->count == 0)
        return -INFINITY;
    return -jc_rank_score(forward->items[0]) * JC_FLOAT_PLAY - jc_rank_score(back->items[0]);
}

static bool advance_either(struct leg *leg)
{
    return most_unseen(leg) >= fmax(0, leg->spare) &&
           advance(leg, leg->sides[BACKWARD].work < leg->sides[FORWARD].work);
}

/* The most with which the next leg can begin, as far as a little more work can tell. Running out of
 * work for that is no failure. */
static double fuel_at_end(struct leg *leg, double most)
{
    const uint64_t last_work = JC_MIN(leg->task.work + JC_LEG_FUEL_WORK, leg->task.most_work / 2);

    if (most == 0 || leg->vertices.items[END].node.has_fuel)
        return most;
    while (leg->task.work < last_work &&
           (leg->by_fuel ? advance_either(leg) : advance(leg, FORWARD))) {
    }
    if (leg->task.status == JC_E_GAVE_UP) {
        leg->task.status = JC_OK;
        return most;
    }
    if (leg->by_fuel)
        return fmin(most, fmax(leg->spare, most_unseen(leg)));
    return leg->sides[FORWARD].heap.count == 0 ? leg->vertices.items[END].fuel[FORWARD] : most;
}

static void trace(struct leg *leg, struct jc_path *path)
{
    struct vertex *all = leg->vertices.items;

    for (uint32_t at = leg->meeting; at != START; at = all[at].link[FORWARD])
        all[all[at].link[FORWARD]].link[BACKWARD] = at;
    for (uint32_t at = START; at != END; at = all[at].link[BACKWARD])
        jc_trace_node(&leg->task, path, &all[at].node);
    jc_trace_node(&leg->task, path, &all[END].node);
}

enum jc_status jc_reach_leg(const struct jc_query *query, struct jc_leg_reach *reach)
{
    const struct jc_rules *rules = query->rules;
    struct leg leg = {.task = jc_task_start(query, reach->most_work), .by_fuel = reach->by_fuel};

    assert(!reach->by_fuel || !rules->scoops);
    if (reach->path != NULL)
        jc_trace_node(&leg.task, reach->path, jc_leg_start(rules, reach->number));
    begin(&leg, reach->number, reach->fuel);
    if (leg.vertices.items == NULL)
        return jc_task_finish(&leg.task, has_met(&leg));
    while (!has_met(&leg) && advance_either(&leg)) {
    }
    if (rules->scoops)
        reach->fuel = jc_relaxed_most_fuel(rules);
    if (has_met(&leg) && jc_task_goes_on(&leg.task)) {
        if (reach->number + 1 < rules->last_stop || (reach->by_fuel && reach->path != NULL))
            reach->fuel = fuel_at_end(&leg, reach->fuel);
        if (reach->path != NULL)
            trace(&leg, reach->path);
    }
    return jc_task_finish(&leg.task, has_met(&leg));
}

/* Where each system leads to few new ones, they may yet run out. */
static bool may_be_island(const struct side *side)
{
    return side->reached < ISLAND_SYSTEMS ||
           (side->reached < ISLAND_BRANCHING * side->opened && side->work < JC_GLANCE_WORK / 2);
}

bool jc_has_island_stop(const struct jc_query *query)
{
    const struct jc_rules *rules = query->rules;
    bool seen = false;

    for (size_t number = 0; number < rules->last_stop && !seen; number++) {
        struct leg leg = {.task = jc_task_start(query, JC_ISLAND_WORK)};

        begin(&leg, number,
              jc_leg_start(rules, number) == &rules->start ? jc_relaxed_fuel_at_start(rules)
                                                           : jc_relaxed_most_fuel(rules));
        for (unsigned side = 0; side < SIDES; side++) {
            while (!has_met(&leg) && may_be_island(&leg.sides[side]) && advance(&leg, side)) {
            }
            seen |= !has_met(&leg) && leg.sides[side].heap.count == 0 && jc_task_goes_on(&leg.task);
        }
        jc_task_end(&leg.task);
    }
    return seen;
}
