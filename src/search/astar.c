#include "search/astar.h"

#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "graph/heap.h"
#include "search/dominance.h"

/* Each pass has so many times the bands of the one before: up to the most if there is no path yet,
 * and up to the refined to better one. */
enum { FINER = 8, MOST_BANDS = 4096, REFINED_BANDS = 512 };

/* These steer only a search that is greedier than 1, or that skips revisits. */
static const double STEADY_MARGIN = 1.5;      /* Times the greediness that just sees progress. */
static const double LOW_FUEL_PENALTY = 4;     /* Jumps, for a ship with no fuel to spare. */
static const double LOW_FUEL_WAIT = 2;        /* Jumps that such a one waits for a fuller one. */
static const double INJECTION_WEIGHT = 0.125; /* Of their cost, for each greediness over 1. */

static const double SAME_COST = 1e-6;   /* A smaller gain is not worth searching for. */
static const double SCORE_ERROR = 0.01; /* Jumps, in a score that was rounded to a float. */

/* A heap's item is a label, or with this bit an expansion. */
static const uint32_t EXPANSION = 1u << 31;

/* The stars that a label can reach in one way, and has not jumped to yet. */
struct expansion {
    struct jc_slices slices;
    uint32_t label;
    enum jc_boost boost;
};

struct search {
    struct jc_task task;
    double greediness;
    double jump_cost;                   /* The least. */
    struct jc_line lines[JC_STOPS_MAX]; /* To each stop, */
    double jumps_after[JC_STOPS_MAX];   /* and the least from there to the end. */
    double best_cost;                   /* Of a whole route so far. */
    unsigned most_injections;
    struct jc_path *nearest;
    int64_t nearest_sq; /* From its end to the last stop. */
};

struct pass {
    struct search *search;
    struct jc_task *task;
    const struct jc_rules *rules;

    struct jc_labels labels;
    JC_ARRAY(struct expansion) expansions;
    struct jc_heap heap;
    struct jc_nodes nodes;

    bool closes;
    struct jc_closed_set closed[JC_STOPS_MAX]; /* On the way to each stop. */
    uint32_t expanding;                        /* The label whose slice is being taken. */
    float highest_score;                       /* That has left the heap. */

    bool found;
    uint32_t arrival; /* The best label at the end. */
};

double jc_steady_greediness(const struct jc_rules *rules)
{
    const double plain_ly = fmax(JC_LEAST_REACH_LY, jc_relaxed_reach_ly(rules, JC_BOOST_NONE));

    return fmin(STEADY_MARGIN * fmax(1, rules->longest_ly / plain_ly), JC_BOOST_MAX);
}

/* What a greedy search holds against a ship that will soon have to look for fuel. */
static double low_fuel_penalty(const struct jc_rules *rules, const struct jc_state *state)
{
    const double enough = fmin(2 * rules->ship->max_fuel_per_jump, rules->ship->tank / 2);
    const double spare = jc_state_spare(rules, state);

    return rules->scoops ? LOW_FUEL_PENALTY * fmax(0, 1 - spare / enough) : 0;
}

/* Queues an item that will have come to that state, and then needs at least that many jumps. */
static void queue(struct pass *pass, uint32_t item, const struct jc_state *state, unsigned jumps,
                  double least_left)
{
    const struct search *search = pass->search;
    const double cost = jc_label_cost(state), whole_jumps = jc_whole_jumps(least_left);
    double score = cost + search->greediness * search->jump_cost * least_left;

    if (cost + search->jump_cost * whole_jumps > search->best_cost - SAME_COST ||
        jc_state_injections(state) > search->most_injections)
        return;
    if (jumps + fmax(whole_jumps, !(item & EXPANSION)) > pass->rules->most_jumps) {
        pass->labels.lossy = true;
        return;
    }
    if (search->greediness > 1)
        score += (search->greediness - 1) *
                 (low_fuel_penalty(pass->rules, state) + (cost - state->cost) * INJECTION_WEIGHT);
    jc_heap_push(pass->task, &pass->heap, jc_rank((float)score, item));
}

static bool may_leave(const struct jc_rules *rules, const struct jc_label *label,
                      enum jc_boost boost)
{
    if (jc_takes_injection(&label->node, boost))
        return jc_state_can_inject(rules, &label->state, &label->node, boost);
    return boost == label->node.boost ||
           (boost == JC_BOOST_NONE && (label->jumps > 0 || !jc_starts_charged(rules)));
}

static double jumps_left(const struct search *search, const struct jc_node *from, size_t stop)
{
    const double reach_ly = jc_relaxed_reach_ly(search->task.rules, from->boost);

    return jc_line_jumps(&search->lines[stop], from, reach_ly) + search->jumps_after[stop];
}

static void keep(struct pass *pass, const struct jc_label *label)
{
    struct search *search = pass->search;
    const uint32_t index = (uint32_t)pass->labels.count;

    if (jc_label_cost(&label->state) > search->best_cost - SAME_COST ||
        !jc_labels_add(pass->task, &pass->labels, label))
        return;
    if (label->next_stop > pass->rules->last_stop) {
        search->best_cost = jc_label_cost(&label->state);
        pass->found = true;
        pass->arrival = index;
        return;
    }
    queue(pass, index, &label->state, label->jumps,
          jumps_left(search, &label->node, label->next_stop));
}

/* Keeps the label as it is, and as it would be with a full tank. */
static void arrive(struct pass *pass, struct jc_label label)
{
    const struct jc_rules *rules = pass->rules;

    while (label.next_stop <= rules->last_stop &&
           rules->stops[label.next_stop].id64 == label.node.id64)
        label.next_stop++;
    keep(pass, &label);
    if (label.next_stop <= rules->last_stop &&
        jc_state_can_refuel(rules, &label.state, &label.node)) {
        jc_state_refuel(rules, &label.state, &label.node);
        label.refuelled = true;
        keep(pass, &label);
    }
}

static void jump(struct pass *pass, uint32_t index, enum jc_boost boost, const struct jc_node *to)
{
    const struct jc_rules *rules = pass->rules;
    const struct jc_label *from = &pass->labels.items[index];
    struct jc_label label = {*to,
                             from->state,
                             .parent = index,
                             .jumps = (uint16_t)(from->jumps + 1),
                             .next_stop = from->next_stop,
                             .came_by = (uint8_t)boost};

    /* With no fuel to save, a boost is only for a jump that needs it. */
    if (!jc_ship_burns(rules->ship) && may_leave(rules, from, JC_BOOST_NONE) &&
        jc_state_jump(rules, &label.state, &from->node, JC_BOOST_NONE, to))
        label.came_by = JC_BOOST_NONE;
    else if (!jc_state_jump(rules, &label.state, &from->node, boost, to))
        return;
    if (to->id64 != from->node.id64)
        arrive(pass, label);
}

static void queue_expansion(struct pass *pass, uint32_t index)
{
    const struct jc_rules *rules = pass->rules;
    const struct expansion *expansion = &pass->expansions.items[index];
    const struct jc_label *label = &pass->labels.items[expansion->label];
    const double reach_ly = jc_relaxed_reach_ly(
        rules, expansion->slices.table == JC_TABLE_HIGHWAY ? rules->star_boost : JC_BOOST_NONE);
    struct jc_state state = label->state;

    state.cost += jc_cost_of_jump(&rules->costs, expansion->boost, label->node.boost_ls);
    if (jc_takes_injection(&label->node, expansion->boost))
        state.injected[expansion->boost - JC_BOOST_BASIC]++;
    queue(
        pass, index | EXPANSION, &state, label->jumps + 1u,
        jc_line_slices_jumps(&pass->search->lines[label->next_stop], &expansion->slices, reach_ly) +
            pass->search->jumps_after[label->next_stop]);
}

static void add_expansion(struct pass *pass, uint32_t index, enum jc_boost boost,
                          enum jc_table_id table)
{
    const struct jc_label *label = &pass->labels.items[index];
    const struct jc_sphere sphere = {
        label->node.at, jc_state_reach_ly(pass->rules, &label->state, boost) + JC_SLACK_LY};
    const struct expansion added = {
        jc_line_slices(&pass->search->lines[label->next_stop], table, sphere), index, boost};

    if (JC_TASK_PUSH(pass->task, &pass->expansions, added))
        queue_expansion(pass, (uint32_t)pass->expansions.count - 1);
}

static void open_label(struct pass *pass, uint32_t index)
{
    const struct jc_rules *rules = pass->rules;
    const uint64_t id64 = pass->labels.items[index].node.id64;
    struct jc_node beyond;

    for (size_t gate = 0; jc_gate_next(rules, id64, false, &gate, &beyond);)
        jump(pass, index, JC_BOOST_GATE, &beyond);
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++) {
        if (!may_leave(rules, &pass->labels.items[index], boost))
            continue;
        add_expansion(pass, index, boost, JC_TABLE_SYSTEMS);
        if (rules->star_boost != JC_BOOST_NONE)
            add_expansion(pass, index, boost, JC_TABLE_HIGHWAY);
    }
}

/* Whether a way there with a jump less would have left the heap by now. The estimate, rounded up,
 * falls by no more than one in a jump. */
static bool is_closed(const void *context, uint64_t id64)
{
    const struct pass *pass = context;
    struct jc_label like = pass->labels.items[pass->expanding];

    like.node.id64 = id64;
    like.jumps++;

    const struct jc_label *label = jc_labels_fullest(&pass->labels, pass->rules, &like);

    if (label == NULL)
        return false;

    const double wait = low_fuel_penalty(pass->rules, &label->state) > 0 ? LOW_FUEL_WAIT : 0;
    const double left = jc_whole_jumps(jumps_left(pass->search, &label->node, label->next_stop));

    return label->jumps - 1 + wait + pass->search->greediness * left <
           pass->highest_score - SCORE_ERROR;
}

/* Boost stars promise more, so they come from the highway, and earlier. */
static void take_slice(struct pass *pass, uint32_t index)
{
    struct expansion *expansion = &pass->expansions.items[index];
    struct jc_closed_set *closed = &pass->closed[pass->labels.items[expansion->label].next_stop];
    const bool boosts = expansion->slices.table == JC_TABLE_HIGHWAY;

    pass->expanding = expansion->label;
    closed->is_closed = is_closed;
    closed->context = pass;
    jc_slices_next(pass->task, &expansion->slices, pass->closes ? closed : NULL, &pass->nodes);
    for (size_t i = 0; i < pass->nodes.count && jc_task_spend(pass->task, 1); i++)
        if ((pass->nodes.items[i].boost != JC_BOOST_NONE) == boosts)
            jump(pass, expansion->label, expansion->boost, &pass->nodes.items[i]);
    if (isfinite(expansion->slices.depth_ly))
        queue_expansion(pass, index);
}

static bool is_over(const struct pass *pass)
{
    return pass->heap.count == 0 || (pass->found && pass->search->greediness > 1) ||
           jc_rank_score(pass->heap.items[0]) >= (float)pass->search->best_cost;
}

static void trace_nearest(struct pass *pass)
{
    struct search *search = pass->search;
    const struct jc_point end = pass->rules->stops[pass->rules->last_stop].at;
    uint32_t nearest = UINT32_MAX;

    for (uint32_t i = 0; i < pass->labels.count; i++) {
        const int64_t square = jc_distance_sq(pass->labels.items[i].node.at, end);

        if (square < search->nearest_sq) {
            search->nearest_sq = square;
            nearest = i;
        }
    }
    if (nearest != UINT32_MAX)
        jc_labels_trace(pass->task, &pass->labels, nearest, search->nearest);
}

/* Returns whether finer bands might find what this pass did not. */
static bool run_pass(struct search *search, unsigned bands, bool skips_revisits,
                     struct jc_path *path)
{
    const struct jc_rules *rules = search->task.rules;
    const size_t mark = search->task.allocations.count;
    struct pass pass = {search, &search->task, rules, .labels = {.bands = bands}};

    /* Only at a fixed range is the way with the fewest jumps sure to be the best. */
    pass.closes = rules->costs.counts_jumps && (jc_rules_are_stateless(rules) || skips_revisits);
    pass.labels.lossy = pass.closes && !jc_rules_are_stateless(rules);
    arrive(&pass, (struct jc_label){.node = rules->start, jc_state_start(rules)});
    while (!is_over(&pass) && jc_task_spend(pass.task, 1)) {
        const uint64_t rank = jc_heap_pop(&pass.heap);
        const uint32_t item = (uint32_t)rank, index = item & ~EXPANSION;

        pass.highest_score = fmaxf(pass.highest_score, jc_rank_score(rank));
        if (item & EXPANSION && jc_labels_keep(&pass.labels, pass.expansions.items[index].label))
            take_slice(&pass, index);
        else if (!(item & EXPANSION) && jc_labels_keep(&pass.labels, index))
            open_label(&pass, index);
    }
    if (pass.found)
        jc_labels_trace(pass.task, &pass.labels, pass.arrival, path);
    else if (search->nearest != NULL)
        trace_nearest(&pass);
    jc_task_free_since(pass.task, mark);
    return pass.labels.lossy;
}

static void prepare(struct search *search, const struct jc_path *path)
{
    const struct jc_rules *rules = search->task.rules;
    struct jc_state state;
    const bool has_path = jc_path_fly(rules, path, &state);

    search->jump_cost = fmin(rules->costs.jump, rules->costs.boosted_jump);
    search->best_cost = has_path ? jc_label_cost(&state) : INFINITY;
    search->most_injections = has_path ? jc_state_injections(&state) : JC_JUMPS_MAX;
    for (size_t stop = rules->last_stop; stop > 0; stop--) {
        search->lines[stop] =
            jc_line_to(&search->task, &rules->stops[stop], rules->longest_ly, false);
        if (jc_task_goes_on(&search->task))
            search->jumps_after[stop - 1] =
                jc_whole_jumps(jumps_left(search, jc_leg_start(rules, stop - 1), stop));
    }
}

enum jc_status jc_astar(const struct jc_query *query, struct jc_astar *options,
                        struct jc_path *path)
{
    struct search search = {jc_task_start(query, options->most_work),
                            .greediness = options->greediness, .nearest = options->nearest,
                            .nearest_sq = INT64_MAX};
    const bool skips_revisits = options->skips_revisits && query->rules->relaxed == 0;
    bool lossy = true;

    prepare(&search, path);
    for (unsigned bands = 1; lossy && bands <= MOST_BANDS && jc_task_goes_on(&search.task);
         bands *= FINER) {
        lossy = run_pass(&search, bands, skips_revisits && bands == 1, path);
        if (path->count > 0 && (!options->refines || bands == REFINED_BANDS))
            break;
    }
    options->finished = jc_task_goes_on(&search.task);
    options->spent_work = search.task.work >= options->most_work;

    const enum jc_status status = jc_task_finish(&search.task, false);

    if (path->count > 0 && jc_is_verdict(status))
        return JC_OK;
    if (status == JC_E_NO_ROUTE && lossy)
        return jc_fail(query->err, JC_E_GAVE_UP,
                       "no route was found, though one with just the right fuel is not ruled out");
    return status;
}
