#include "bound/boost_graph.h"

#include "bound/relaxed_fuel.h"

enum { LEAF_VERTICES = 8, LOADED_LEVEL = 1, UNREACHED = UINT16_MAX, QUESTION_WORK = 4 };

static const struct jc_box NOWHERE = {{INT32_MAX, INT32_MAX, INT32_MAX},
                                      {INT32_MIN, INT32_MIN, INT32_MIN}};

/* Of the tree. The root is the first, and the children of n are 2n and 2n + 1. */
struct jc_boost_branch {
    struct jc_box reached; /* Around the vertices that have been, */
    uint32_t jumps;        /* and the least of their jumps. */
    struct jc_box open;    /* Around those that may yet be. */
};

static int64_t gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high)
{
    return JC_MAX(0, JC_MAX(low - other_high, other_low - high));
}

static double gap_sq(struct jc_box a, struct jc_box b)
{
    const int64_t x = gap(a.low.x, a.high.x, b.low.x, b.high.x);
    const int64_t y = gap(a.low.y, a.high.y, b.low.y, b.high.y);
    const int64_t z = gap(a.low.z, a.high.z, b.low.z, b.high.z);

    return (double)(x * x + y * y + z * z);
}

static double jumps_from_start(const struct jc_boost_graph *graph, struct jc_box box)
{
    return jc_line_box_jumps(&graph->to_start, box) - graph->head_start;
}

static bool is_hopeless(const struct jc_boost_graph *graph, struct jc_box box, double jumps_to_go)
{
    return jumps_from_start(graph, box) + jumps_to_go > graph->most_jumps + JC_SLACK_JUMPS;
}

static bool is_off_course(const struct jc_boost_graph *graph, struct jc_box box)
{
    return is_hopeless(graph, box, jc_line_box_jumps(&graph->to_end, box));
}

static void add_vertex(struct jc_boost_graph *graph, const struct jc_node *node)
{
    jc_task_keep_star(graph->task);
    (void)JC_TASK_PUSH(graph->task, &graph->vertices,
                       ((struct jc_boost_vertex){node->at, UNREACHED, node->boost}));
}

static void load_box(struct jc_boost_graph *graph, struct jc_box box)
{
    struct jc_neighbours near;
    struct jc_node node;

    jc_neighbours_in_box(&near, graph->task, JC_TABLE_HIGHWAY, box);
    while (jc_neighbours_next(&near) && jc_task_spend(graph->task, 1))
        if (jc_neighbour_admit(&near, &node) && node.boost != JC_BOOST_NONE)
            add_vertex(graph, &node);
}

/* Descends agg250 to the cubes that have boost stars and may lie on a short enough route. */
static void load_cube(struct jc_boost_graph *graph, unsigned level, uint64_t cube)
{
    struct jc_task *task = graph->task;
    const struct jc_box box = jc_key_box(cube, jc_card_shift(level));
    struct jc_card card;

    if (!jc_task_spend(task, 1) || is_off_course(graph, box))
        return;
    task->status = jc_view_card(task->view, level, cube, &card, &task->err);
    if (task->status != JC_OK || (card.counts[JC_TALLY_NEUTRONS] | card.counts[JC_TALLY_DWARFS] |
                                  card.counts[JC_TALLY_BOOST_COMPANIONS]) == 0)
        return;
    if (level == LOADED_LEVEL)
        load_box(graph, box);
    for (unsigned child = 0; level > LOADED_LEVEL && child < 8; child++)
        load_cube(graph, level - 1, cube << 3 | child);
}

/* The vertices of a leaf. */
struct span {
    struct jc_boost_vertex *first, *end;
};

static struct span span_of(const struct jc_boost_graph *graph, size_t leaf)
{
    const size_t count = graph->vertices.count;
    const size_t first = JC_MIN((leaf - graph->first_leaf) * LEAF_VERTICES, count);

    return (struct span){graph->vertices.items + first,
                         graph->vertices.items + JC_MIN(first + LEAF_VERTICES, count)};
}

static void build_tree(struct jc_boost_graph *graph)
{
    for (graph->first_leaf = 1; graph->first_leaf * LEAF_VERTICES < graph->vertices.count;)
        graph->first_leaf *= 2;

    struct jc_boost_branch *branches = graph->branches =
        jc_task_alloc(graph->task, 2 * graph->first_leaf, sizeof *branches);

    for (size_t n = 2 * graph->first_leaf - 1; branches != NULL && n > 0; n--) {
        struct jc_box box = NOWHERE;

        if (n < graph->first_leaf)
            box = jc_box_join(branches[2 * n].open, branches[2 * n + 1].open);
        else
            for (struct span span = span_of(graph, n); span.first < span.end; span.first++)
                box = jc_box_join(box, jc_box_of(span.first->at));
        branches[n] = (struct jc_boost_branch){NOWHERE, UNREACHED, box};
    }
}

static void mark(struct jc_boost_graph *graph, struct jc_boost_vertex *vertex, uint32_t jumps)
{
    const size_t leaf =
        graph->first_leaf + (size_t)(vertex - graph->vertices.items) / LEAF_VERTICES;

    vertex->jumps = (uint16_t)JC_MIN(vertex->jumps, jumps);
    for (size_t n = leaf; n > 0 && !jc_box_holds(graph->branches[n].reached, vertex->at); n /= 2) {
        struct jc_boost_branch *branch = &graph->branches[n];

        branch->reached = jc_box_join(branch->reached, jc_box_of(vertex->at));
        branch->jumps = JC_MIN(branch->jumps, jumps);
    }
}

struct question {
    struct jc_box box;
    double reach, step; /* In grid units. */
    uint32_t jumps;
};

/* By how many square units a first jump and then plain ones overshoot what lies in that box. */
static inline double excess_sq(const struct question *question, struct jc_box box, uint32_t jumps)
{
    if (jumps > question->jumps)
        return -1;

    const double reach = jumps == question->jumps
                             ? 0
                             : question->reach + (question->jumps - jumps - 1) * question->step;

    return reach * reach - gap_sq(question->box, box);
}

static bool leaf_answers(struct jc_boost_graph *graph, const struct question *question, size_t n)
{
    for (struct span span = span_of(graph, n); span.first < span.end; span.first++) {
        if (excess_sq(question, jc_box_of(span.first->at), span.first->jumps) >= 0) {
            graph->witness = *span.first;
            return true;
        }
    }
    return false;
}

static bool answers(struct jc_boost_graph *graph, const struct question *question, size_t n)
{
    if (n >= graph->first_leaf)
        return leaf_answers(graph, question, n);

    const struct jc_boost_branch *children = &graph->branches[2 * n];
    const double excess[2] = {excess_sq(question, children[0].reached, children[0].jumps),
                              excess_sq(question, children[1].reached, children[1].jumps)};
    const bool first = excess[1] > excess[0];

    return (excess[first] >= 0 && answers(graph, question, 2 * n + first)) ||
           (excess[!first] >= 0 && answers(graph, question, 2 * n + !first));
}

bool jc_boost_graph_allows(struct jc_boost_graph *graph, struct jc_box box, double reach_ly,
                           uint32_t jumps)
{
    const double units = JC_UNITS_PER_LY * (1 + JC_ROUNDING);
    const struct question question = {box, JC_MAX(0, reach_ly) * units,
                                      graph->reach_ly[JC_BOOST_NONE] * units, jumps};

    (void)jc_task_spend(graph->task, QUESTION_WORK);
    return excess_sq(&question, jc_box_of(graph->witness.at), graph->witness.jumps) >= 0 ||
           answers(graph, &question, 1);
}

/* Returns the box of the vertices that are still open. */
static struct jc_box reach_leaf(struct jc_boost_graph *graph, size_t n, uint32_t jumps)
{
    struct jc_box open = NOWHERE;

    for (struct span span = span_of(graph, n); span.first < span.end; span.first++) {
        const struct jc_box box = jc_box_of(span.first->at);

        if (span.first->jumps != UNREACHED || is_hopeless(graph, box, jumps))
            continue;
        if (jc_boost_graph_allows(graph, box, graph->reach_ly[span.first->boost], jumps))
            mark(graph, span.first, jumps);
        else
            open = jc_box_join(open, box);
    }
    return open;
}

/* Marks the vertices under a branch that are that many jumps from the end. */
static void reach_branch(struct jc_boost_graph *graph, size_t n, uint32_t jumps)
{
    struct jc_boost_branch *branch = &graph->branches[n];
    const double longest_ly = graph->reach_ly[graph->task->rules->star_boost];

    if (jc_box_is_empty(branch->open) || is_hopeless(graph, branch->open, jumps)) {
        branch->open = NOWHERE;
    } else if (jc_task_goes_on(graph->task) &&
               jc_boost_graph_allows(graph, branch->open, longest_ly, jumps)) {
        if (n >= graph->first_leaf) {
            branch->open = reach_leaf(graph, n, jumps);
            return;
        }
        reach_branch(graph, 2 * n, jumps);
        reach_branch(graph, 2 * n + 1, jumps);
        branch->open = jc_box_join(graph->branches[2 * n].open, graph->branches[2 * n + 1].open);
    }
}

/* The line's waypoints are the last vertices: the end, and then the entry of each open gate. */
static void reach_gates(struct jc_boost_graph *graph, uint32_t jumps)
{
    const struct jc_line *line = &graph->to_end;
    struct jc_boost_vertex *entries = graph->vertices.items + graph->vertices.count - line->count;
    struct jc_node from, to;

    for (size_t i = 1; i < line->count; i++)
        if (entries[i].jumps == UNREACHED &&
            jc_gate_ends(graph->task->rules, line->items[i].gate, &from, &to) &&
            jc_boost_graph_allows(graph, jc_box_of(to.at), graph->reach_ly[to.boost], jumps - 1))
            mark(graph, &entries[i], jumps);
}

void jc_boost_graph_build(struct jc_boost_graph *graph, struct jc_task *task,
                          const struct jc_node *start, const struct jc_node *end,
                          uint32_t most_jumps)
{
    const struct jc_rules *rules = task->rules;

    *graph =
        (struct jc_boost_graph){.task = task, .most_jumps = most_jumps, .witness.jumps = UNREACHED};
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        graph->reach_ly[boost] = jc_relaxed_reach_ly(rules, boost);
    graph->to_start = jc_line_to(task, start, rules->longest_ly, true);
    graph->to_end = jc_line_to(task, end, rules->longest_ly, false);
    graph->head_start = ceil(fmax(0, graph->reach_ly[start->boost] / graph->to_end.stride_ly - 1));
    if (rules->star_boost != JC_BOOST_NONE)
        load_cube(graph, JC_CARD_LEVELS - 1, 0);
    for (size_t i = 0; i < graph->to_end.count; i++)
        add_vertex(graph, &(struct jc_node){.at = graph->to_end.items[i].at});
    build_tree(graph);
    if (!jc_task_goes_on(task))
        return;

    mark(graph, &graph->vertices.items[graph->vertices.count - graph->to_end.count], 0);
    for (uint32_t jumps = 1; jumps <= most_jumps && jc_task_spend(task, 1); jumps++) {
        reach_gates(graph, jumps);
        reach_branch(graph, 1, jumps);
    }
}
