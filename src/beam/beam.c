#include "beam/beam.h"

#include "beam/bridge.h"
#include "beam/expand.h"

struct jc_beam {
    struct jc_frontier front;
    struct jc_beam_labels backlog; /* Labels with ways that there was no room for, latest last. */
    uint32_t quotas[JC_GROUPS], admitted[JC_GROUPS];
    uint32_t last_start;           /* The layer of the latest of the leg's starts. */
    double best[JC_ARRIVAL_BANDS]; /* The cost of arriving with that much fuel. */
    float nearest;                 /* The least that any label has expected to spend yet, */
    uint32_t nearest_layer;        /* when, */
    uint32_t nearest_step;         /* where, */
    uint32_t nearest_start;        /* and from which of the starts. */
};

static struct jc_beam_labels *labels_of(struct jc_frontier *front, uint32_t layer)
{
    return &front->labels[layer % JC_LAYER_RING];
}

/* The groups that have had labels of late share the width. */
static void share_out(struct jc_beam *beam, size_t label_count)
{
    const float width = beam->front.width;
    unsigned boost_groups = 0, plain_groups = 0, at_plain = 0;

    for (unsigned group = 0; group < JC_GOAL_GROUP; group++) {
        const bool is_plain = group >= JC_FIRST_PLAIN_GROUP;

        *(is_plain ? &plain_groups : &boost_groups) +=
            beam->admitted[group] * 4 > beam->quotas[group];
        at_plain += is_plain ? beam->admitted[group] : 0;
    }

    const float at_boosts = (float)(label_count - at_plain);
    const float for_plain =
        JC_MAX(width * JC_PLAIN_SHARE, (width - at_boosts) * JC_PLAIN_SPARE_SHARE);

    for (unsigned group = 0; group < JC_GROUPS; group++) {
        const float quota = group == JC_GOAL_GROUP ? width
                            : group >= JC_FIRST_PLAIN_GROUP
                                ? for_plain / (float)JC_MAX(plain_groups, 1)
                                : width / (float)JC_MAX(boost_groups, 1);

        beam->quotas[group] = JC_MAX((uint32_t)quota, 2);

        /* Some candidates will fail to fly. */
        beam->front.candidates.room[group] = beam->quotas[group] + beam->quotas[group] / 8 + 2;
    }
}

struct jc_beam *jc_beam_start(struct jc_task *task, const struct jc_leg *leg,
                              const struct jc_cost_field *field, struct jc_beam_config config)
{
    struct jc_beam *beam = jc_task_alloc(task, 1, sizeof *beam);

    if (beam == NULL)
        return NULL;

    struct jc_frontier *front = &beam->front;

    assert(leg->starts->count > 0 && config.width > 0);
    *front = (struct jc_frontier){task,
                                  task->rules,
                                  leg,
                                  field,
                                  config,
                                  .layer = UINT32_MAX,
                                  .ceiling = JC_FAR / 2,
                                  .boosts = {task, .field = field}};
    jc_scorer_init(&front->scorer, task->rules, &field->speed, leg->caution * config.caution);
    if (config.has_lanes)
        front->lanes = jc_lanes_along(leg->from.at, leg->goal.at);
    for (size_t i = 0; i < leg->starts->count; i++) {
        front->layer = JC_MIN(front->layer, jc_path_jumps(&leg->starts->items[i].path));
        beam->last_start = JC_MAX(beam->last_start, jc_path_jumps(&leg->starts->items[i].path));
    }
    for (unsigned band = 0; band < JC_ARRIVAL_BANDS; band++)
        beam->best[band] = INFINITY;
    beam->nearest = INFINITY;
    beam->nearest_layer = front->layer;
    if (!jc_candidates_init(&front->candidates, task, config.width) ||
        !jc_min_cache_init(&front->visits, task, 64 * JC_MAX(config.width, 128)))
        return NULL;
    front->width = (float)config.width;
    share_out(beam, 0);
    return beam;
}

uint32_t jc_beam_layer(const struct jc_beam *beam)
{
    return beam->front.layer;
}

/* Whether the label is the best yet with its key. If so, later ones with less fuel are barred. */
static bool visit(struct jc_frontier *front, const struct jc_node *node,
                  const struct jc_beam_label *label)
{
    const uint32_t star = jc_star_key(jc_vector_of(node->at));
    const unsigned injections = jc_state_injections(&label->state);
    const uint32_t key = star + jc_load_key(front, label->state.fuel, injections);
    const uint32_t fine_key = star + jc_fine_load_key(front, label->state.fuel, injections);
    const uint32_t band = jc_fuel_band(front->rules, label->state.fuel, JC_VISIT_BANDS);

    if (!jc_is_cheapest(front, key, label->spent) ||
        !jc_min_cache_lower(&front->visits, fine_key, label->spent))
        return false;
    for (uint32_t less = 0; less <= band; less++)
        jc_min_cache_lower(&front->visits, key - less,
                           label->spent + JC_LATE * front->scorer.jump_costs[JC_BOOST_NONE]);
    return true;
}

static void add_start(struct jc_frontier *front, uint32_t start, bool refuel)
{
    const struct jc_arrival *first = front->leg->starts->items, *arrival = &first[start];
    const struct jc_node *node = &arrival->path.items[front->layer].node;
    struct jc_beam_label label = {.state = arrival->state, .start = (uint16_t)start};

    if (refuel && !jc_state_can_refuel(front->rules, &label.state, node))
        return;
    if (refuel)
        jc_state_refuel(front->rules, &label.state, node);
    label.spent = jc_score_move(&front->scorer, &first->state, &label.state,
                                front->layer - jc_path_jumps(&first->path));
    label.score =
        label.spent + jc_field_value(front->field, jc_vector_of(node->at), node->boost) +
        front->scorer.missing_tonne * (float)(front->rules->ship->tank - label.state.fuel);
    label.step = jc_step_tree_add(front->task, &front->steps,
                                  (struct jc_tree_step){*node, JC_NO_PARENT, .refuel = refuel});
    visit(front, node, &label);
    if (jc_task_goes_on(front->task))
        (void)JC_TASK_PUSH(front->task, labels_of(front, front->layer), label);
}

static bool find_target(const struct jc_frontier *front, struct jc_candidate candidate,
                        struct jc_node *node)
{
    if (candidate.target == JC_TARGET_BOOST)
        return jc_boost_cache_admit(&front->boosts, candidate.origin, node) &&
               node->id64 != front->leg->goal.id64 &&
               (!candidate.refuel || candidate.fillers > 0 || node->has_fuel);
    *node = candidate.target == JC_TARGET_GOAL ? front->leg->goal
                                               : front->plain_targets.items[candidate.origin];
    return true;
}

/* A bridge that failed may do with one more filler. */
static void retry(struct jc_frontier *front, unsigned group, struct jc_candidate candidate)
{
    if (candidate.target == JC_TARGET_PLAIN ||
        (candidate.target == JC_TARGET_BOOST && candidate.fillers == 0) ||
        candidate.fillers == JC_FILLERS_MAX || candidate.retries >= JC_BRIDGE_RETRIES)
        return;
    candidate.fillers++;
    candidate.retries++;
    candidate.score += front->scorer.jump_costs[JC_BOOST_NONE];
    jc_candidates_add(&front->candidates, front->layer + 1, group, candidate);
}

/* On success the label is complete but for its step, which is the parent's. */
static bool fly(struct jc_frontier *front, unsigned group, struct jc_candidate candidate,
                struct jc_bridge *bridge, struct jc_beam_label *label)
{
    const struct jc_beam_labels *layer = labels_of(front, front->layer - 1 - candidate.fillers);
    const struct jc_beam_label *parent = &layer->items[candidate.parent];
    const float *costs = front->scorer.jump_costs;

    assert(candidate.parent < layer->count);
    if (candidate.fillers > 0 && group != JC_GOAL_GROUP &&
        !jc_is_cheapest(front, candidate.key,
                        parent->spent + costs[candidate.boost] +
                            (float)candidate.fillers * costs[JC_BOOST_NONE]))
        return false;
    *label = *parent;
    label->turns = 0;
    bridge->from = front->steps.items[parent->step].node;
    bridge->boost = candidate.boost;
    bridge->filler_count = candidate.fillers;
    bridge->refuel = candidate.refuel;
    bridge->even = front->scorer.reach_share < 1;
    if (!find_target(front, candidate, &bridge->to) || bridge->to.id64 == bridge->from.id64)
        return false;
    if (!jc_bridge_build(front->task, bridge, front->field, &label->state)) {
        retry(front, group, candidate);
        return false;
    }
    label->spent +=
        jc_score_move(&front->scorer, &parent->state, &label->state, candidate.fillers + 1u);
    label->score = candidate.score;
    return true;
}

static uint32_t add_steps(struct jc_frontier *front, uint32_t parent,
                          const struct jc_bridge *bridge)
{
    for (unsigned i = 0; i <= bridge->filler_count; i++)
        parent =
            jc_step_tree_add(front->task, &front->steps,
                             (struct jc_tree_step){
                                 .node = i < bridge->filler_count ? bridge->fillers[i] : bridge->to,
                                 .parent = parent,
                                 .came_by = i == 0 ? (uint8_t)bridge->boost : JC_BOOST_NONE,
                                 .refuel = bridge->refuels >> i & 1,
                             });
    return parent;
}

static void arrive(struct jc_beam *beam, const struct jc_beam_label *label,
                   const struct jc_bridge *bridge, struct jc_arrivals *arrivals)
{
    struct jc_frontier *front = &beam->front;
    const struct jc_path *start = &front->leg->starts->items[label->start].path;
    double *best = &beam->best[jc_fuel_band(front->rules, label->state.fuel, JC_ARRIVAL_BANDS)];
    const double cost = jc_state_cost(&label->state, JC_INJECTION_COST);
    struct jc_arrival arrival = {.state = label->state, .layer = front->layer};

    if (cost >= *best)
        return;
    *best = cost;
    if (!JC_ARRAY_RESERVE(arrivals, 1))
        jc_task_fail(front->task, JC_E_NOMEM, "out of memory");
    else if (jc_step_tree_trace(front->task, &front->steps, start,
                                add_steps(front, label->step, bridge), &arrival.path))
        arrivals->items[arrivals->count++] = arrival;
}

static void admit_group(struct jc_beam *beam, unsigned group, struct jc_arrivals *arrivals)
{
    struct jc_frontier *front = &beam->front;
    const struct jc_candidate_list *list =
        jc_candidates_take(&front->candidates, front->layer, group);
    struct jc_bridge bridge;
    struct jc_beam_label label;

    beam->admitted[group] = 0;
    for (size_t i = 0; i < list->count && beam->admitted[group] < beam->quotas[group]; i++) {
        if (!fly(front, group, list->items[i], &bridge, &label))
            continue;
        if (bridge.to.id64 == front->leg->goal.id64) {
            arrive(beam, &label, &bridge, arrivals);
        } else if (visit(front, &bridge.to, &label)) {
            label.step = add_steps(front, label.step, &bridge);
            beam->admitted[group] +=
                JC_TASK_PUSH(front->task, labels_of(front, front->layer), label);
        }
    }
}

static void prune_steps(struct jc_beam *beam)
{
    struct jc_step_tree *steps = &beam->front.steps;
    const struct jc_beam_labels *lists[JC_LAYER_RING + 1];

    for (unsigned list = 0; list <= JC_LAYER_RING; list++) {
        lists[list] = list < JC_LAYER_RING ? &beam->front.labels[list] : &beam->backlog;
        for (size_t i = 0; i < lists[list]->count; i++)
            steps->items[lists[list]->items[i].step].wanted = true;
    }
    steps->items[beam->nearest_step].wanted = true;
    if (!jc_step_tree_prune(beam->front.task, steps))
        return;
    beam->nearest_step = steps->new_numbers.items[beam->nearest_step];
    for (unsigned list = 0; list <= JC_LAYER_RING; list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            lists[list]->items[i].step = steps->new_numbers.items[lists[list]->items[i].step];
}

/* On a fast highway any label will do nearly as well, so the width is spent where the way is slow,
 * or is about to be. */
static float width_at(const struct jc_frontier *front, struct jc_vector at)
{
    const struct jc_cost_field *field = front->field;
    const struct jc_vector ahead = jc_vector_along(
        at, jc_field_aim(field, at), JC_WIDTH_LEAD * field->speed.ranges[field->speed.star_boost]);
    const float delay = fmaxf(jc_field_delay(field, at), jc_field_delay(field, ahead));

    return (float)front->config.width *
           fminf(1, front->config.least_share + JC_WIDTH_PER_DELAY * delay);
}

/* Notes how near the layer has come, and lets its leader set the width and the costs. */
static void follow_leader(struct jc_beam *beam, const struct jc_beam_labels *labels)
{
    struct jc_frontier *front = &beam->front;
    const struct jc_beam_label *leader = labels->items;

    for (size_t i = 0; i < labels->count; i++) {
        const struct jc_beam_label *label = &labels->items[i];

        if (label->score < leader->score)
            leader = label;
        if (label->score - label->spent < beam->nearest - JC_PROGRESS) {
            beam->nearest = label->score - label->spent;
            beam->nearest_layer = front->layer;
            beam->nearest_step = label->step;
            beam->nearest_start = label->start;
        }
    }
    front->width = width_at(front, jc_vector_of(front->steps.items[leader->step].node.at));
    front->ceiling = JC_MIN(leader->score + JC_SCORE_WINDOW, JC_FAR / 2);
    jc_scorer_adjust(&front->scorer, &leader->state, front->layer,
                     leader->score - leader->spent + front->leg->later_jumps);
}

/* A label pays for each layer that it waits in the backlog, so that it covers no ground twice. */
static void charge_wait(const struct jc_frontier *front, struct jc_beam_label *label, float layers)
{
    label->spent += layers * front->scorer.jump_costs[JC_BOOST_NONE];
    label->score += layers * front->scorer.jump_costs[JC_BOOST_NONE];
}

static void put_in_backlog(struct jc_beam *beam, struct jc_beam_label label)
{
    struct jc_beam_labels *backlog = &beam->backlog;

    if (label.turns++ == JC_BACKLOG_TURNS)
        return;
    if (backlog->count == JC_BACKLOG_LABELS) {
        backlog->count /= 2;
        memcpy(backlog->items, backlog->items + backlog->count, backlog->count * sizeof label);
    }
    charge_wait(&beam->front, &label, -(float)beam->front.layer);
    (void)JC_TASK_PUSH(beam->front.task, backlog, label);
}

/* At a dead end, goes back to look for the ways that there was no room for. */
static void backtrack(struct jc_beam *beam, struct jc_beam_labels *labels)
{
    for (uint32_t i = 0; i < beam->front.config.width && beam->backlog.count > 0; i++) {
        struct jc_beam_label label = beam->backlog.items[--beam->backlog.count];

        charge_wait(&beam->front, &label, (float)beam->front.layer);
        (void)JC_TASK_PUSH(beam->front.task, labels, label);
    }
}

static struct jc_parent parent_of(struct jc_frontier *front, uint32_t number)
{
    const struct jc_beam_label *label = &labels_of(front, front->layer)->items[number];
    const struct jc_node *node = &front->steps.items[label->step].node;
    const struct jc_ship *ship = front->rules->ship;
    const float tank = (float)ship->tank, full_burn = (float)ship->max_fuel_per_jump;
    const float floor = (float)fmin(jc_state_floor(front->rules, &label->state), tank);
    const float to_go = label->score - label->spent + front->leg->later_jumps;

    assert(number <= UINT16_MAX);
    return (struct jc_parent){
        .label = label,
        .node = node,
        .number = (uint16_t)number,
        .injections = jc_state_injections(&label->state),
        .lane = jc_lane_of(&front->lanes, jc_vector_of(node->at)),
        .at = jc_vector_of(node->at),
        .fuel = (float)label->state.fuel,
        .floor = floor,
        .tank = tank,
        .full_burn = full_burn,
        .wanted = JC_MIN(tank, floor + to_go * full_burn),
    };
}

static void expand(struct jc_beam *beam, uint32_t count)
{
    struct jc_frontier *front = &beam->front;

    front->plain_targets.count = 0;

    /* Boost stars go first: where they abound, their limits spare the search for plain ones. */
    for (uint32_t i = 0; i < count; i++) {
        const struct jc_parent parent = parent_of(front, i);

        jc_expand_boost(front, &parent);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct jc_parent parent = parent_of(front, i);

        if (jc_expand_plain(front, &parent))
            put_in_backlog(beam, *parent.label);
    }
}

/* The layers that it may go without progress. */
static uint32_t patience(const struct jc_beam *beam)
{
    const uint32_t layers =
        beam->backlog.count > 0 ? JC_BACKLOG_WORK / beam->front.config.width : 0;

    return JC_MAX(JC_GIVE_UP_LAYERS, layers);
}

bool jc_beam_advance(struct jc_beam *beam, struct jc_arrivals *arrivals)
{
    struct jc_frontier *front = &beam->front;
    struct jc_beam_labels *labels = labels_of(front, front->layer);

    labels->count = 0;
    if (jc_step_tree_is_overgrown(&front->steps, front->config.width))
        prune_steps(beam);
    for (uint32_t i = 0; i < front->leg->starts->count; i++) {
        if (jc_path_jumps(&front->leg->starts->items[i].path) == front->layer) {
            add_start(front, i, false);
            add_start(front, i, true);
        }
    }

    /* The heaviest come first, since they bar the lighter and set their limits. */
    admit_group(beam, JC_GOAL_GROUP, arrivals);
    for (unsigned group = JC_FIRST_PLAIN_GROUP; group-- > 0;)
        admit_group(beam, group, arrivals);
    for (unsigned group = JC_GOAL_GROUP; group-- > JC_FIRST_PLAIN_GROUP;)
        admit_group(beam, group, arrivals);
    if (!jc_task_goes_on(front->task) || front->layer >= front->rules->most_jumps)
        return false;

    share_out(beam, labels->count);
    if (labels->count == 0 ? jc_candidates_are_none(&front->candidates)
                           : front->layer > beam->nearest_layer + JC_STALL_LAYERS)
        backtrack(beam, labels);
    if (labels->count > 0) {
        follow_leader(beam, labels);
        expand(beam, (uint32_t)labels->count);
    }
    front->layer++;
    return jc_task_goes_on(front->task) && front->layer - beam->nearest_layer < patience(beam) &&
           (front->layer <= beam->last_start || beam->backlog.count > 0 ||
            !jc_candidates_are_none(&front->candidates));
}

void jc_beam_trace_nearest(const struct jc_beam *beam, struct jc_path *path)
{
    const struct jc_frontier *front = &beam->front;

    if (isfinite(beam->nearest) && jc_task_goes_on(front->task))
        jc_step_tree_trace(front->task, &front->steps,
                           &front->leg->starts->items[beam->nearest_start].path, beam->nearest_step,
                           path);
}
