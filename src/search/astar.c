#include "search/astar.h"

#include <stdlib.h>

#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "graph/heap.h"
#include "search/dominance.h"

enum { FINER = 8, MOST_GRADES = 4096, POLISHED_GRADES = 512 };

/* A heap's item is a label, or with this bit a prospect. */
static const uint32_t PROSPECT = 1u << 31;

/* A gain smaller than this is not worth searching for. */
static const double SAME_COST = 1e-6;

/* In jumps. */
static const double FLOAT_ERROR = 0.01, THIRSTY_WAIT = 2;

/* The stars that a label can reach in one way, and has not been offered yet. */
struct prospect {
    struct jc_slicing slicing;
    uint32_t label;
    enum jc_boost boost;
};

struct course {
    struct jc_trial trial;
    double greed;
    bool hasty;
    double jump_price;                      /* The least. */
    struct jc_guide guides[JC_VIA_MAX + 2]; /* To each stop, */
    double jumps_after[JC_VIA_MAX + 2];     /* and the least from there to the end. */
    double best_cost;                       /* Of a whole route so far. */
    unsigned most_injections;
};

struct pass {
    struct course *course;
    struct jc_trial *trial;
    const struct jc_rules *rules;

    struct jc_labels labels;
    JC_ARRAY(struct prospect) prospects;
    struct jc_heap heap;
    struct jc_sites sites;

    bool skips;
    struct jc_skipper skippers[JC_VIA_MAX + 2]; /* On the way to each stop. */
    uint32_t slicer;                            /* The label whose slice is being taken. */
    float highest_score;                        /* That has left the heap. */

    bool found;
    uint32_t arrival; /* The best label at the end. */
};

double jc_steady_greed(const struct jc_rules *rules)
{
    const double step_ly = fmax(1e-3, jc_ration_reach_ly(rules, JC_BOOST_NONE));

    return fmin(1.5 * fmax(1, rules->longest_ly / step_ly), JC_BOOST_MAX);
}

/* In jumps: what a greedy search holds against a flight that will soon have to look for fuel. */
static double thirst(const struct jc_rules *rules, const struct jc_flight *flight)
{
    const double comfort = fmin(2 * rules->ship->max_fuel_per_jump, rules->ship->tank / 2);

    return rules->scoops
               ? 4 * fmax(0, 1 - (flight->fuel - jc_flight_floor(rules, flight)) / comfort)
               : 0;
}

/* Queues an item that will have flown so far, and then needs at least that many jumps. */
static void queue(struct pass *pass, uint32_t item, const struct jc_flight *flight, unsigned jumps,
                  double least_left)
{
    const struct course *course = pass->course;
    const double cost = jc_label_cost(flight), whole_jumps = ceil(least_left - 1e-9);
    double score = cost + course->greed * course->jump_price * least_left;

    if (cost + course->jump_price * whole_jumps > course->best_cost - SAME_COST ||
        jc_flight_injections(flight) > course->most_injections)
        return;
    if (jumps + fmax(whole_jumps, !(item & PROSPECT)) > pass->rules->most_jumps) {
        pass->labels.lossy = true;
        return;
    }
    if (course->greed > 1)
        score +=
            (course->greed - 1) * (thirst(pass->rules, flight) + (cost - flight->cost) / FINER);
    jc_heap_push(&pass->trial->task, &pass->heap, jc_rank((float)score, item));
}

static bool may_leave(const struct jc_rules *rules, const struct jc_label *label,
                      enum jc_boost boost)
{
    if (jc_takes_injection(&label->site, boost))
        return jc_flight_can_inject(rules, &label->flight, &label->site, boost);
    return boost == label->site.boost ||
           (boost == JC_BOOST_NONE && (label->jumps > 0 || !jc_starts_charged(rules)));
}

static double jumps_left(const struct pass *pass, const struct jc_label *label)
{
    const double reach_ly = jc_ration_reach_ly(pass->rules, label->site.boost);

    return jc_guide_jumps(&pass->course->guides[label->next_stop], &label->site, reach_ly) +
           pass->course->jumps_after[label->next_stop];
}

static void keep(struct pass *pass, const struct jc_label *label)
{
    struct course *course = pass->course;
    const struct jc_rules *rules = pass->rules;
    const uint32_t index = (uint32_t)pass->labels.count;

    if (jc_label_cost(&label->flight) > course->best_cost - SAME_COST ||
        !jc_labels_add(&pass->labels, pass->trial, label))
        return;
    if (label->next_stop > rules->last_stop) {
        course->best_cost = jc_label_cost(&label->flight);
        pass->found = true;
        pass->arrival = index;
        return;
    }
    queue(pass, index, &label->flight, label->jumps, jumps_left(pass, label));
}

/* Keeps the flight as it is, and as it would be with a full tank. */
static void arrive(struct pass *pass, struct jc_label label)
{
    const struct jc_rules *rules = pass->rules;

    while (label.next_stop <= rules->last_stop &&
           rules->stops[label.next_stop].id64 == label.site.id64)
        label.next_stop++;
    keep(pass, &label);
    if (label.next_stop <= rules->last_stop &&
        jc_flight_can_refuel(rules, &label.flight, &label.site)) {
        jc_flight_refuel(rules, &label.flight, &label.site);
        label.refuelled = true;
        keep(pass, &label);
    }
}

static void jump(struct pass *pass, uint32_t index, enum jc_boost boost, const struct jc_site *to)
{
    const struct jc_rules *rules = pass->rules;
    const struct jc_label *from = &pass->labels.items[index];
    struct jc_label label = {
        *to,  from->flight, index, 0, (uint16_t)(from->jumps + 1), from->next_stop, (uint8_t)boost,
        false};

    /* With no fuel to save, a boost is only for a jump that needs it. */
    if (!jc_ship_burns(rules->ship) && may_leave(rules, from, JC_BOOST_NONE) &&
        jc_flight_jump(rules, &label.flight, &from->site, JC_BOOST_NONE, to))
        label.arrival = JC_BOOST_NONE;
    else if (!jc_flight_jump(rules, &label.flight, &from->site, boost, to))
        return;
    if (to->id64 != from->site.id64)
        arrive(pass, label);
}

static void queue_prospect(struct pass *pass, uint32_t index)
{
    const struct jc_rules *rules = pass->rules;
    const struct prospect *prospect = &pass->prospects.items[index];
    const struct jc_label *label = &pass->labels.items[prospect->label];
    const double reach_ly = jc_ration_reach_ly(
        rules, prospect->slicing.table == JC_TABLE_HIGHWAY ? rules->star_boost : JC_BOOST_NONE);
    struct jc_flight flight = label->flight;

    flight.cost += jc_flight_fare(rules, &label->site, prospect->boost);
    if (jc_takes_injection(&label->site, prospect->boost))
        flight.injected[prospect->boost - JC_BOOST_BASIC]++;
    queue(pass, index | PROSPECT, &flight, label->jumps + 1u,
          jc_guide_slicing_jumps(&pass->course->guides[label->next_stop], &prospect->slicing,
                                 reach_ly) +
              pass->course->jumps_after[label->next_stop]);
}

static void add_prospect(struct pass *pass, uint32_t index, enum jc_boost boost,
                         enum jc_table_id table)
{
    const struct jc_label *label = &pass->labels.items[index];
    const struct jc_sphere sphere = {label->site.at,
                                     jc_flight_reach(pass->rules, &label->flight, boost) + 1e-7};
    const struct prospect prospect = {
        jc_guide_slicing(&pass->course->guides[label->next_stop], table, sphere), index, boost};

    if (JC_TASK_PUSH(&pass->trial->task, &pass->prospects, prospect))
        queue_prospect(pass, (uint32_t)pass->prospects.count - 1);
}

static void open_label(struct pass *pass, uint32_t index)
{
    const struct jc_rules *rules = pass->rules;
    const uint64_t id64 = pass->labels.items[index].site.id64;
    struct jc_site beyond;

    for (size_t gate = 0; jc_gate_next(rules, id64, false, &gate, &beyond);)
        jump(pass, index, JC_BOOST_GATE, &beyond);
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++) {
        if (!may_leave(rules, &pass->labels.items[index], boost))
            continue;
        add_prospect(pass, index, boost, JC_TABLE_SYSTEMS);
        if (rules->star_boost != JC_BOOST_NONE)
            add_prospect(pass, index, boost, JC_TABLE_HIGHWAY);
    }
}

/* Whether a way there with a jump less would have left the heap by now. The estimate, rounded up,
 * falls by no more than one in a jump. A ship that is low on fuel waits longer for a fuller one. */
static bool is_settled(const void *context, uint64_t id64)
{
    const struct pass *pass = context;
    struct jc_label like = pass->labels.items[pass->slicer];

    like.site.id64 = id64;
    like.jumps++;

    const struct jc_label *label = jc_labels_fullest(&pass->labels, pass->rules, &like);

    if (label == NULL)
        return false;

    const double wait = thirst(pass->rules, &label->flight) > 0 ? THIRSTY_WAIT : 0;

    return label->jumps - 1 + wait + pass->course->greed * ceil(jumps_left(pass, label) - 1e-9) <
           pass->highest_score - FLOAT_ERROR;
}

static struct jc_skipper *skipper_for(struct pass *pass, uint32_t label)
{
    struct jc_skipper *skipper = &pass->skippers[pass->labels.items[label].next_stop];

    pass->slicer = label;
    skipper->is_done = is_settled;
    skipper->context = pass;
    return pass->skips ? skipper : NULL;
}

/* Boost stars promise more, so they come from the highway, and earlier. */
static void take_slice(struct pass *pass, uint32_t index)
{
    struct prospect *prospect = &pass->prospects.items[index];
    const bool boosts = prospect->slicing.table == JC_TABLE_HIGHWAY;

    jc_slicing_next(&prospect->slicing, pass->trial, skipper_for(pass, prospect->label),
                    &pass->sites);
    for (size_t i = 0; i < pass->sites.count && jc_trial_spend(pass->trial, 1); i++)
        if ((pass->sites.items[i].boost != JC_BOOST_NONE) == boosts)
            jump(pass, prospect->label, prospect->boost, &pass->sites.items[i]);
    if (isfinite(prospect->slicing.depth_ly))
        queue_prospect(pass, index);
}

static bool is_over(const struct pass *pass)
{
    const struct course *course = pass->course;

    return pass->heap.count == 0 || (pass->found && course->greed > 1) ||
           jc_rank_score(pass->heap.items[0]) >= (float)course->best_cost;
}

/* Returns whether finer grades might find what this pass did not. */
static bool run_pass(struct course *course, unsigned grades, struct jc_path *path)
{
    struct jc_trial *trial = &course->trial;
    const size_t spare_bytes = trial->task.spare_bytes;
    struct pass pass = {course, trial, trial->rules, .labels = {.grades = grades}};

    /* Only at a fixed range is the way with the fewest jumps sure to be the best. */
    pass.skips =
        pass.rules->objective == JC_FEWEST_JUMPS &&
        (jc_is_plain(pass.rules) || (course->hasty && grades == 1 && pass.rules->leeway == 0));
    pass.labels.lossy = pass.skips && !jc_is_plain(pass.rules);
    arrive(&pass, (struct jc_label){.site = pass.rules->start, jc_flight_start(pass.rules)});
    while (!is_over(&pass) && jc_trial_spend(trial, 1)) {
        const uint64_t rank = jc_heap_pop(&pass.heap);
        const uint32_t item = (uint32_t)rank, index = item & ~PROSPECT;

        pass.highest_score = fmaxf(pass.highest_score, jc_rank_score(rank));
        if (item & PROSPECT && jc_labels_keep(&pass.labels, pass.prospects.items[index].label))
            take_slice(&pass, index);
        else if (!(item & PROSPECT) && jc_labels_keep(&pass.labels, index))
            open_label(&pass, index);
    }
    if (pass.found)
        jc_labels_trace(&pass.labels, trial, pass.arrival, path);
    jc_labels_release(&pass.labels);
    for (size_t stop = 0; stop <= pass.rules->last_stop; stop++)
        jc_checklist_release(&pass.skippers[stop].done);
    free(pass.prospects.items);
    free(pass.heap.items);
    free(pass.sites.items);
    trial->task.spare_bytes = spare_bytes;
    return pass.labels.lossy;
}

static void plan(struct course *course, const struct jc_path *path)
{
    const struct jc_rules *rules = course->trial.rules;
    struct jc_flight flight;

    course->jump_price = fmin(rules->prices.jump, rules->prices.boosted_jump);
    course->best_cost = INFINITY;
    course->most_injections = JC_JUMPS_MAX;
    if (path->count > 0 && jc_path_fly(rules, path, &flight)) {
        course->best_cost = jc_label_cost(&flight);
        course->most_injections = jc_flight_injections(&flight);
    }
    for (size_t stop = rules->last_stop; stop > 0; stop--) {
        const struct jc_site *before = jc_leg_start(rules, stop - 1);

        jc_guide_build(&course->guides[stop], &course->trial, &rules->stops[stop],
                       rules->longest_ly, false);
        if (jc_trial_goes_on(&course->trial))
            course->jumps_after[stop - 1] =
                course->jumps_after[stop] +
                ceil(jc_guide_jumps(&course->guides[stop], before,
                                    jc_ration_reach_ly(rules, before->boost)) -
                     1e-9);
    }
}

enum jc_status jc_best_first(const struct jc_search *search, struct jc_order *order,
                             struct jc_path *path)
{
    struct course course = {.trial = jc_trial_start(search, order->most_work),
                            .greed = order->greed,
                            .hasty = order->hasty};
    bool lossy = true;

    plan(&course, path);
    for (unsigned grades = 1; lossy && grades <= MOST_GRADES && jc_trial_goes_on(&course.trial);
         grades *= FINER) {
        lossy = run_pass(&course, grades, path);
        if (path->count > 0 && (!order->polish || grades == POLISHED_GRADES))
            break;
    }
    for (size_t stop = 0; stop <= search->rules->last_stop; stop++)
        free(course.guides[stop].items);
    order->finished = jc_trial_goes_on(&course.trial);
    order->wants_more_work = course.trial.work >= order->most_work;

    const enum jc_status status = jc_trial_verdict(&course.trial, false);

    if (path->count > 0 && jc_is_verdict(status))
        return JC_OK;
    if (status == JC_E_NO_ROUTE && lossy)
        return jc_fail(search->err, JC_E_GAVE_UP,
                       "no route was found, though one with just the right fuel is not ruled out");
    return status;
}
