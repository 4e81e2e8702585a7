#include "beam/beam.h"

#include <stdlib.h>

#include "beam/bridge.h"
#include "beam/expand_boost.h"
#include "beam/expand_plain.h"

/* Layers that may pass without any label coming nearer to the goal: until the beam suspects a dead
 * end, until it gives up, and until it does so while labels wait on the bench. */
enum { STALL = 4, PATIENCE = 48, MAZE_PATIENCE = 400 };

enum {
    BENCH_MAX = 1 << 15,
    TURNS = 2,   /* That a label may have on the bench. */
    RETRIES = 2, /* Of a bridge. */
};

/* No offer is wanted that scores this much more than the layer's leader. */
static const float WINDOW = 20;

/* Walkers get a share of the width, or of what boost stars leave of it, whichever is more. Each
 * takes several times the work. */
static const float WALK_SHARE = 0.4f;
static const float WALK_SPARE = 0.5f;

/* Coming this much later with less fuel is no use, though a lighter ship jumps farther. */
static const float LATE = 0.5f;

struct jc_beam {
    struct jc_front front;
    uint32_t quotas[JC_GROUPS], admitted[JC_GROUPS];
    uint32_t last_start;           /* The layer of the latest of the leg's starts. */
    double best[JC_ARRIVAL_BANDS]; /* The cost of arriving with that much fuel. */
    float nearest;                 /* The least that any label has expected to spend yet, */
    uint32_t nearest_layer;        /* and when. */
};

static struct jc_beam_labels *labels_of(struct jc_front *front, uint32_t layer)
{
    return &front->labels[layer % JC_LAYER_RING];
}

/* The groups that have had labels of late share the width. */
static void share_out(struct jc_beam *beam, const struct jc_beam_labels *labels)
{
    struct jc_front *front = &beam->front;
    const float width = (float)front->tactic.width;
    unsigned boost_groups = 0, walk_groups = 0, walkers = 0;

    for (unsigned group = 0; group < JC_GOAL_GROUP; group++) {
        const bool is_walk = group >= JC_FIRST_WALK_GROUP;

        *(is_walk ? &walk_groups : &boost_groups) +=
            beam->admitted[group] * 4 > beam->quotas[group];
        walkers += is_walk ? beam->admitted[group] : 0;
    }

    const float at_boosts = (float)(labels->count - walkers);
    const float for_walkers = JC_MAX(width * WALK_SHARE, (width - at_boosts) * WALK_SPARE);

    for (unsigned group = 0; group < JC_GROUPS; group++) {
        const float quota = group == JC_GOAL_GROUP ? width
                            : group >= JC_FIRST_WALK_GROUP
                                ? for_walkers / (float)JC_MAX(walk_groups, 1)
                                : width / (float)JC_MAX(boost_groups, 1);

        beam->quotas[group] = JC_MAX((uint32_t)quota, 2);
        front->agenda.room[group] = beam->quotas[group] + beam->quotas[group] / 8 + 2;
    }
}

struct jc_beam *jc_beam_open(struct jc_task *task, const struct jc_leg *leg,
                             const struct jc_tactic *tactic)
{
    struct jc_beam *beam = jc_task_alloc(task, 1, sizeof *beam);

    if (beam == NULL)
        return NULL;

    struct jc_front *front = &beam->front;

    front->task = task;
    front->leg = leg;
    front->rules = leg->rules;
    front->tactic = *tactic;
    front->layer = UINT32_MAX;
    front->ceiling = JC_FAR / 2;
    front->highway = (struct jc_highway){.task = task, .rules = leg->rules, .field = leg->field};
    jc_tariff_init(&front->tariff, leg, tactic);
    for (size_t i = 0; i < leg->starts->count; i++) {
        front->layer = JC_MIN(front->layer, jc_path_jumps(&leg->starts->items[i].path));
        beam->last_start = JC_MAX(beam->last_start, jc_path_jumps(&leg->starts->items[i].path));
    }
    for (unsigned band = 0; band < JC_ARRIVAL_BANDS; band++)
        beam->best[band] = INFINITY;
    beam->nearest = INFINITY;
    beam->nearest_layer = front->layer;
    if (!jc_agenda_init(&front->agenda, task, tactic->width) ||
        !jc_marks_init(&front->visits, task, 64 * JC_MAX(tactic->width, 128))) {
        jc_beam_close(beam);
        return NULL;
    }
    front->lanes =
        tactic->has_lanes ? jc_lanes_along(leg->from.at, leg->goal.at) : (struct jc_lanes){0};
    share_out(beam, &front->bench);
    return beam;
}

void jc_beam_close(struct jc_beam *beam)
{
    if (beam == NULL)
        return;

    struct jc_front *front = &beam->front;

    for (unsigned i = 0; i < JC_LAYER_RING; i++)
        free(front->labels[i].items);
    jc_trail_release(&front->trail);
    jc_agenda_release(&front->agenda);
    jc_highway_release(&front->highway);
    free(front->bench.items);
    free(front->visits.slots);
    free(front->walks.items);
    free(front->sightings.items);
    free(beam);
}

uint32_t jc_beam_layer(const struct jc_beam *beam)
{
    return beam->front.layer;
}

/* Whether the label is the best yet in its state. If so, later ones with less fuel are barred. */
static bool visit(struct jc_front *front, const struct jc_site *site,
                  const struct jc_beam_label *label)
{
    const uint32_t star = jc_star_key(jc_vector_of(site->at));
    const unsigned injections = jc_flight_injections(&label->flight);
    const uint32_t key = star + jc_load_key(front, label->flight.fuel, injections);
    const uint32_t band = jc_fuel_band(front->rules, label->flight.fuel, JC_VISIT_BANDS);

    if (!jc_front_is_news(front, key, label->spent) ||
        !jc_marks_lower(&front->visits,
                        star + jc_fine_load_key(front, label->flight.fuel, injections),
                        label->spent))
        return false;
    for (uint32_t less = 0; less <= band; less++)
        jc_marks_lower(&front->visits, key - less,
                       label->spent + LATE * front->tariff.fares[JC_BOOST_NONE]);
    return true;
}

static void add_start(struct jc_front *front, uint32_t start, bool refuel)
{
    const struct jc_arrival *arrival = &front->leg->starts->items[start];
    const struct jc_site *site = &arrival->path.items[arrival->path.count - 1].site;
    const struct jc_arrival *first = &front->leg->starts->items[0];
    const struct jc_footprint print = {.site = *site, .parent = JC_NO_PARENT, .refuel = refuel};
    struct jc_beam_label label = {.flight = arrival->flight, .start = (uint16_t)start};

    if (refuel)
        jc_flight_refuel(front->rules, &label.flight, site);
    label.spent = jc_tariff_charge(&front->tariff, &first->flight, &label.flight,
                                   front->layer - jc_path_jumps(&first->path));
    label.score =
        label.spent + jc_field_value(front->leg->field, jc_vector_of(site->at), site->boost) +
        front->tariff.missing_tonne * (float)(front->rules->ship->tank - label.flight.fuel);
    label.print = jc_trail_add(&front->trail, front->task, print);
    visit(front, site, &label);
    if (front->task->status == JC_OK)
        (void)JC_TASK_PUSH(front->task, labels_of(front, front->layer), label);
}

static void add_starts(struct jc_front *front)
{
    for (uint32_t i = 0; i < front->leg->starts->count; i++) {
        const struct jc_arrival *start = &front->leg->starts->items[i];

        if (jc_path_jumps(&start->path) != front->layer)
            continue;
        add_start(front, i, false);
        if (jc_flight_can_refuel(front->rules, &start->flight,
                                 &start->path.items[front->layer].site))
            add_start(front, i, true);
    }
}

static bool find_target(const struct jc_front *front, struct jc_offer offer, struct jc_site *site)
{
    if (offer.target == JC_TARGET_HIGHWAY)
        return jc_highway_admit(&front->highway, offer.origin, site) &&
               site->id64 != front->leg->goal.id64 &&
               (!offer.refuel || offer.stones > 0 || site->has_fuel);
    *site = offer.target == JC_TARGET_GOAL ? front->leg->goal : front->walks.items[offer.origin];
    return true;
}

/* A bridge that failed may do with one more stone. */
static void retry(struct jc_front *front, unsigned group, struct jc_offer offer)
{
    if (offer.target == JC_TARGET_WALK ||
        (offer.target == JC_TARGET_HIGHWAY && offer.stones == 0) || offer.stones == JC_STONES_MAX ||
        offer.retries >= RETRIES)
        return;
    offer.stones++;
    offer.retries++;
    offer.score += front->tariff.fares[JC_BOOST_NONE];
    jc_agenda_add(&front->agenda, front->layer + 1, group, offer);
}

/* On success the label is complete but for its footprint, which is the parent's. */
static bool fly(struct jc_front *front, unsigned group, struct jc_offer offer,
                struct jc_bridge *bridge, struct jc_beam_label *label)
{
    const struct jc_beam_label *parent =
        &labels_of(front, front->layer - 1 - offer.stones)->items[offer.parent];

    *label = *parent;
    label->turns = 0;
    bridge->from = front->trail.prints.items[parent->print].site;
    bridge->boost = offer.boost;
    bridge->stone_count = offer.stones;
    bridge->refuel = offer.refuel;
    bridge->even = front->tariff.throttle < 1;
    if (!find_target(front, offer, &bridge->to) || bridge->to.id64 == bridge->from.id64)
        return false;
    if (!jc_bridge_build(bridge, front->task, front->rules, front->leg->field, &label->flight)) {
        retry(front, group, offer);
        return false;
    }
    label->spent +=
        jc_tariff_charge(&front->tariff, &parent->flight, &label->flight, offer.stones + 1u);
    label->score = offer.score;
    return true;
}

static uint32_t leave_prints(struct jc_front *front, uint32_t parent,
                             const struct jc_bridge *bridge)
{
    for (unsigned i = 0; i <= bridge->stone_count; i++)
        parent = jc_trail_add(&front->trail, front->task,
                              (struct jc_footprint){
                                  .site = i < bridge->stone_count ? bridge->stones[i] : bridge->to,
                                  .parent = parent,
                                  .came_by = i == 0 ? (uint8_t)bridge->boost : JC_BOOST_NONE,
                                  .refuel = bridge->refuels >> i & 1,
                              });
    return parent;
}

static void arrive(struct jc_beam *beam, const struct jc_beam_label *label,
                   const struct jc_bridge *bridge, struct jc_arrivals *arrivals)
{
    struct jc_front *front = &beam->front;
    const struct jc_path *start = &front->leg->starts->items[label->start].path;
    double *best = &beam->best[jc_fuel_band(front->rules, label->flight.fuel, JC_ARRIVAL_BANDS)];
    const double cost = jc_arrival_cost(&label->flight);
    struct jc_arrival arrival = {.flight = label->flight, .layer = front->layer};

    if (cost >= *best)
        return;
    *best = cost;
    for (size_t i = 0; i < start->count; i++)
        if (!JC_TASK_PUSH(front->task, &arrival.path, start->items[i]))
            break;

    const uint32_t last = leave_prints(front, label->print, bridge);

    if (front->task->status != JC_OK ||
        !jc_trail_follow(&front->trail, front->task, last, &arrival.path) ||
        !JC_TASK_PUSH(front->task, arrivals, arrival))
        jc_path_release(&arrival.path);
}

static void admit_group(struct jc_beam *beam, unsigned group, struct jc_arrivals *arrivals)
{
    struct jc_front *front = &beam->front;
    const struct jc_offers *offers = jc_agenda_take(&front->agenda, front->layer, group);
    struct jc_bridge bridge;
    struct jc_beam_label label;

    beam->admitted[group] = 0;
    for (size_t i = 0; i < offers->count && beam->admitted[group] < beam->quotas[group]; i++) {
        const struct jc_offer offer = offers->items[i];

        if (offer.stones > 0 && group != JC_GOAL_GROUP) {
            const float spent =
                labels_of(front, front->layer - 1 - offer.stones)->items[offer.parent].spent;

            if (!jc_front_is_news(front, offer.key,
                                  spent + front->tariff.fares[offer.boost] +
                                      (float)offer.stones * front->tariff.fares[JC_BOOST_NONE]))
                continue;
        }
        if (!fly(front, group, offer, &bridge, &label))
            continue;
        if (bridge.to.id64 == front->leg->goal.id64) {
            arrive(beam, &label, &bridge, arrivals);
        } else if (visit(front, &bridge.to, &label)) {
            label.print = leave_prints(front, label.print, &bridge);
            beam->admitted[group] +=
                JC_TASK_PUSH(front->task, labels_of(front, front->layer), label);
        }
    }
}

static void sweep_trail(struct jc_front *front)
{
    struct jc_trail *trail = &front->trail;

    for (unsigned layer = 0; layer <= JC_LAYER_RING; layer++) {
        const struct jc_beam_labels *labels =
            layer < JC_LAYER_RING ? &front->labels[layer] : &front->bench;

        for (size_t i = 0; i < labels->count; i++)
            trail->prints.items[labels->items[i].print].wanted = true;
    }
    if (!jc_trail_sweep(trail, front->task))
        return;
    for (unsigned layer = 0; layer <= JC_LAYER_RING; layer++) {
        const struct jc_beam_labels *labels =
            layer < JC_LAYER_RING ? &front->labels[layer] : &front->bench;

        for (size_t i = 0; i < labels->count; i++)
            labels->items[i].print = trail->new_numbers.items[labels->items[i].print];
    }
}

/* Notes how near the layer has come, and lets its leader set the prices. */
static void take_stock(struct jc_beam *beam, const struct jc_beam_labels *labels)
{
    struct jc_front *front = &beam->front;
    const struct jc_beam_label *leader = labels->items;

    for (size_t i = 0; i < labels->count; i++) {
        const struct jc_beam_label *label = &labels->items[i];

        if (label->score < leader->score)
            leader = label;
        if (label->score - label->spent < beam->nearest - 0.1f) {
            beam->nearest = label->score - label->spent;
            beam->nearest_layer = front->layer;
        }
    }
    front->ceiling = JC_MIN(leader->score + WINDOW, JC_FAR / 2);
    jc_tariff_adjust(&front->tariff, &leader->flight, front->layer, leader->score - leader->spent);
}

/* A label on the bench pays for each layer that it waits, so that it covers no ground twice. */
static void charge_wait(struct jc_beam_label *label, float layers, const struct jc_front *front)
{
    label->spent += layers * front->tariff.fares[JC_BOOST_NONE];
    label->score += layers * front->tariff.fares[JC_BOOST_NONE];
}

static void bench(struct jc_front *front, struct jc_beam_label label)
{
    struct jc_beam_labels *bench = &front->bench;

    if (label.turns++ == TURNS)
        return;
    if (bench->count == BENCH_MAX) {
        bench->count /= 2;
        memcpy(bench->items, bench->items + bench->count, bench->count * sizeof label);
    }
    charge_wait(&label, -(float)front->layer, front);
    (void)JC_TASK_PUSH(front->task, bench, label);
}

/* At a dead end, goes back to look for turnings that there was no room for. */
static void backtrack(struct jc_front *front, struct jc_beam_labels *labels)
{
    for (uint32_t i = 0; i < front->tactic.width && front->bench.count > 0; i++) {
        struct jc_beam_label label = front->bench.items[--front->bench.count];

        charge_wait(&label, (float)front->layer, front);
        (void)JC_TASK_PUSH(front->task, labels, label);
    }
}

static void send_scouts(struct jc_front *front, uint32_t count)
{
    front->walks.count = 0;

    /* Boost stars go first: where they abound, their limits spare the search for walks. */
    for (uint32_t i = 0; i < count; i++) {
        const struct jc_outlook outlook = jc_outlook_of(front, i);

        jc_scout_ahead(front, &outlook);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct jc_outlook outlook = jc_outlook_of(front, i);

        if (jc_scout_walks(front, &outlook))
            bench(front, *outlook.label);
    }
}

bool jc_beam_advance(struct jc_beam *beam, struct jc_arrivals *arrivals)
{
    struct jc_front *front = &beam->front;
    struct jc_beam_labels *labels = labels_of(front, front->layer);

    labels->count = 0;
    if (jc_trail_needs_sweeping(&front->trail, front->tactic.width))
        sweep_trail(front);
    if (front->layer <= beam->last_start)
        add_starts(front);

    /* The heaviest come first, since they bar the lighter and set their limits. */
    admit_group(beam, JC_GOAL_GROUP, arrivals);
    for (unsigned group = JC_FIRST_WALK_GROUP; group-- > 0;)
        admit_group(beam, group, arrivals);
    for (unsigned group = JC_GOAL_GROUP; group-- > JC_FIRST_WALK_GROUP;)
        admit_group(beam, group, arrivals);
    if (front->task->status != JC_OK || front->layer >= front->rules->most_jumps)
        return false;

    share_out(beam, labels);
    if (labels->count == 0 ? jc_agenda_is_empty(&front->agenda)
                           : front->layer > beam->nearest_layer + STALL)
        backtrack(front, labels);
    if (labels->count > 0) {
        take_stock(beam, labels);
        send_scouts(front, (uint32_t)labels->count);
    }
    front->layer++;
    return front->task->status == JC_OK &&
           front->layer - beam->nearest_layer <
               (front->bench.count > 0 ? MAZE_PATIENCE : PATIENCE) &&
           (front->layer <= beam->last_start || front->bench.count > 0 ||
            !jc_agenda_is_empty(&front->agenda));
}
