#include "bound/reachability.h"

#include <stdlib.h>

#include "bound/relaxed_fuel.h"
#include "bound/straight_line.h"
#include "graph/hash_map.h"
#include "graph/heap.h"

enum { FORWARD, BACKWARD, SIDES };

/* The start is not in the map, because the same star is another place once its charge is spent. */
enum { START, END };

enum {
    SETTLING_WORK = 200000,
    GLANCE_WORK = 100000, /* Enough to look through a locked region. */
    ISLAND_PLACES = 16,
};

/* A heap's item is a place, or with this bit a prospect. */
static const uint32_t PROSPECT = 1u << 31;

/* Places that are seen again with more fuel wait for all the new ones, and go fullest first. */
static const float REVISIT_SCORE = 0x1p17f;

struct place {
    struct jc_site site;
    double ration[SIDES]; /* The most with which a ship can arrive, and the least that it needs. */
    uint32_t link[SIDES]; /* The place before, and the place after. */
    bool queued[SIDES], opened[SIDES];
};

/* The neighbours of a place that have not been looked at yet. */
struct prospect {
    struct jc_slicing slicing;
    uint32_t place;
};

struct side {
    struct jc_guide guide;
    struct jc_heap heap;
    struct jc_skipper skipper;
    uint64_t work;
    size_t places;
};

struct leg {
    struct jc_trial trial;
    bool is_first;
    struct side sides[SIDES];
    struct jc_hash_map numbers;
    JC_ARRAY(struct place) places;
    JC_ARRAY(struct prospect) prospects;
    struct jc_sites sites;

    bool met;
    uint32_t meeting;
};

static struct place unseen(const struct jc_site *site)
{
    return (struct place){.site = *site, .ration = {-1, INFINITY}};
}

/* The start's number, on failure. */
static uint32_t number_of(struct leg *leg, const struct jc_site *site)
{
    uint32_t *number = jc_hash_map_at(&leg->trial.task, &leg->numbers, site->id64);

    if (number != NULL && *number == 0 &&
        JC_TASK_PUSH(&leg->trial.task, &leg->places, unseen(site)))
        *number = (uint32_t)leg->places.count - 1;
    return number != NULL ? *number : START;
}

/* A boost belongs to the star being left, so it is of no help in going backward. */
static double lead_ly(const struct leg *leg, unsigned side, enum jc_boost boost)
{
    return jc_ration_reach_ly(leg->trial.rules, side == FORWARD ? boost : JC_BOOST_NONE);
}

static void record(struct leg *leg, unsigned side, uint32_t number, double ration, uint32_t link)
{
    struct place *place = &leg->places.items[number];

    if (side == FORWARD ? ration < 0 || ration <= place->ration[side]
                        : ration >= place->ration[side])
        return;
    leg->sides[side].places += !place->queued[side] && !place->opened[side];
    place->ration[side] = ration;
    place->link[side] = link;
    if (!leg->met && place->ration[FORWARD] >= place->ration[BACKWARD]) {
        leg->met = true;
        leg->meeting = number;
    }
    if (place->queued[side] && !place->opened[side])
        return;

    const double score = place->opened[side]
                             ? REVISIT_SCORE + (side == FORWARD ? -ration : ration)
                             : jc_guide_jumps(&leg->sides[side].guide, &place->site,
                                              lead_ly(leg, side, place->site.boost));

    place->queued[side] = true;
    jc_heap_push(&leg->trial.task, &leg->sides[side].heap, jc_rank((float)score, number));
}

/* Tries the jump from `known` to `other` or, backward, from `other` to `known`. */
static void try_leap(struct leg *leg, unsigned side, uint32_t known, uint32_t other, bool by_gate)
{
    const struct jc_rules *rules = leg->trial.rules;
    const struct place *places = leg->places.items;
    const uint32_t from = side == FORWARD ? known : other;
    const struct jc_leap leap = {&places[from].site, from == START && leg->is_first, by_gate,
                                 jc_distance_ly(places[known].site.at, places[other].site.at)};
    const double ration = places[known].ration[side];

    if (places[known].site.id64 != places[other].site.id64 && jc_trial_goes_on(&leg->trial))
        record(leg, side, other,
               side == FORWARD ? jc_ration_after(rules, leap, ration)
                               : jc_ration_before(rules, leap, ration),
               known);
}

static void queue_prospect(struct leg *leg, unsigned side, uint32_t index)
{
    const struct jc_slicing *slicing = &leg->prospects.items[index].slicing;
    const enum jc_boost boost =
        slicing->table == JC_TABLE_HIGHWAY ? leg->trial.rules->star_boost : JC_BOOST_NONE;
    const double score =
        jc_guide_slicing_jumps(&leg->sides[side].guide, slicing, lead_ly(leg, side, boost));

    jc_heap_push(&leg->trial.task, &leg->sides[side].heap, jc_rank((float)score, index | PROSPECT));
}

static void add_prospect(struct leg *leg, unsigned side, uint32_t number, enum jc_table_id table,
                         enum jc_boost boost)
{
    const struct jc_sphere sphere = {leg->places.items[number].site.at,
                                     jc_ration_reach_ly(leg->trial.rules, boost)};
    const struct prospect prospect = {jc_guide_slicing(&leg->sides[side].guide, table, sphere),
                                      number};

    if (JC_TASK_PUSH(&leg->trial.task, &leg->prospects, prospect))
        queue_prospect(leg, side, (uint32_t)leg->prospects.count - 1);
}

static void open_place(struct leg *leg, unsigned side, uint32_t number)
{
    const struct jc_rules *rules = leg->trial.rules;
    struct place *place = &leg->places.items[number];
    const struct jc_site site = place->site;
    struct jc_site beyond;

    if (!place->queued[side] || (side == BACKWARD && number == START))
        return;
    place->queued[side] = false;
    place->opened[side] = true;
    if (side == BACKWARD)
        try_leap(leg, side, number, START,
                 jc_rules_has_gate(rules, leg->places.items[START].site.id64, site.id64));
    for (size_t gate = 0; jc_gate_next(rules, site.id64, side == BACKWARD, &gate, &beyond);)
        try_leap(leg, side, number, number_of(leg, &beyond), true);
    add_prospect(leg, side, number, JC_TABLE_SYSTEMS, side == FORWARD ? site.boost : JC_BOOST_NONE);
    if (rules->star_boost != JC_BOOST_NONE)
        add_prospect(leg, side, number, JC_TABLE_HIGHWAY,
                     side == FORWARD ? site.boost : rules->star_boost);
}

static void take_slice(struct leg *leg, unsigned side, uint32_t index)
{
    struct prospect *prospect = &leg->prospects.items[index];

    jc_slicing_next(&prospect->slicing, &leg->trial, &leg->sides[side].skipper, &leg->sites);
    for (size_t i = 0; i < leg->sites.count && jc_trial_goes_on(&leg->trial); i++)
        try_leap(leg, side, prospect->place, number_of(leg, &leg->sites.items[i]), false);
    if (isfinite(prospect->slicing.depth_ly))
        queue_prospect(leg, side, index);
}

/* False if that side has nowhere left to go, or the trial has failed. */
static bool advance(struct leg *leg, unsigned side)
{
    const uint64_t work_before = leg->trial.work;

    if (leg->sides[side].heap.count == 0 || !jc_trial_spend(&leg->trial, 1))
        return false;

    const uint32_t item = (uint32_t)jc_heap_pop(&leg->sides[side].heap);

    if (item & PROSPECT)
        take_slice(leg, side, item & ~PROSPECT);
    else
        open_place(leg, side, item);
    leg->sides[side].work += leg->trial.work - work_before;
    return true;
}

static const struct place *find_place(const struct leg *leg, uint64_t id64)
{
    const uint32_t number = jc_hash_map_get(&leg->numbers, id64);

    return number != 0 ? &leg->places.items[number] : NULL;
}

/* No other way there can leave the ship with more. */
static bool is_reached_for_good(const void *context, uint64_t id64)
{
    const struct leg *leg = context;
    const struct place *place = find_place(leg, id64);

    return place != NULL && place->ration[FORWARD] >= 0 &&
           jc_ration_is_most(leg->trial.rules, &place->site, place->ration[FORWARD]);
}

static bool needs_nothing(const void *context, uint64_t id64)
{
    const struct place *place = find_place(context, id64);

    return place != NULL && place->ration[BACKWARD] == 0;
}

static void begin(struct leg *leg, const struct jc_site *start, const struct jc_site *end,
                  double ration)
{
    const struct jc_rules *rules = leg->trial.rules;

    leg->is_first = start == &rules->start;
    leg->sides[FORWARD].skipper = (struct jc_skipper){is_reached_for_good, .context = leg};
    leg->sides[BACKWARD].skipper = (struct jc_skipper){needs_nothing, .context = leg};
    jc_guide_build(&leg->sides[FORWARD].guide, &leg->trial, end, rules->longest_ly, false);
    jc_guide_build(&leg->sides[BACKWARD].guide, &leg->trial, start, rules->longest_ly, true);
    if (!JC_TASK_PUSH(&leg->trial.task, &leg->places, unseen(start)) ||
        number_of(leg, end) != END || !jc_trial_goes_on(&leg->trial))
        return;
    record(leg, FORWARD, START, ration, START);
    record(leg, BACKWARD, END, 0, END);
}

/* The most with which the next leg can begin: known only where this one is small enough to search
 * to the end. Running out of work for that is no failure. */
static double ration_at_end(struct leg *leg)
{
    const double most = jc_ration_most(leg->trial.rules);
    const uint64_t last_work = JC_MIN(leg->trial.work + SETTLING_WORK, leg->trial.most_work / 2);

    if (most == 0 || leg->places.items[END].site.has_fuel)
        return most;
    while (leg->trial.work < last_work && advance(leg, FORWARD)) {
    }
    if (leg->trial.task.status == JC_E_GAVE_UP) {
        leg->trial.task.status = JC_OK;
        return most;
    }
    return leg->sides[FORWARD].heap.count == 0 ? leg->places.items[END].ration[FORWARD] : most;
}

static void trace(struct leg *leg, struct jc_path *path)
{
    struct place *places = leg->places.items;

    for (uint32_t at = leg->meeting; at != START; at = places[at].link[FORWARD])
        places[places[at].link[FORWARD]].link[BACKWARD] = at;
    for (uint32_t at = START; at != END; at = places[at].link[BACKWARD])
        jc_path_extend(&leg->trial, path, &places[at].site);
    jc_path_extend(&leg->trial, path, &places[END].site);
}

static void release(struct leg *leg)
{
    for (unsigned side = 0; side < SIDES; side++) {
        free(leg->sides[side].guide.items);
        free(leg->sides[side].heap.items);
        jc_checklist_release(&leg->sides[side].skipper.done);
    }
    free(leg->numbers.entries);
    free(leg->places.items);
    free(leg->prospects.items);
    free(leg->sites.items);
}

/* Brings *ration up to date for the next leg. */
static enum jc_status reach_leg(const struct jc_search *search, size_t number, uint64_t most_work,
                                double *ration, struct jc_path *path)
{
    const struct jc_rules *rules = search->rules;
    const struct jc_site *start = jc_leg_start(rules, number), *end = &rules->stops[number + 1];
    struct leg leg = {.trial = jc_trial_start(search, most_work)};

    if (start->id64 == end->id64) {
        if (path != NULL)
            jc_path_extend(&leg.trial, path, start);
        return jc_trial_verdict(&leg.trial, true);
    }
    begin(&leg, start, end, *ration);
    while (!leg.met && advance(&leg, leg.sides[BACKWARD].work < leg.sides[FORWARD].work)) {
    }
    *ration = jc_ration_most(rules);
    if (leg.met && jc_trial_goes_on(&leg.trial)) {
        if (path != NULL)
            trace(&leg, path);
        else if (number + 1 < rules->last_stop)
            *ration = ration_at_end(&leg);
    }
    release(&leg);
    return jc_trial_verdict(&leg.trial, leg.met);
}

/* Where the traced path leaps too far for the drive, and there is no gate, it takes the weakest
 * injection that will do. False if the stock runs out. */
static bool inject(const struct jc_rules *rules, struct jc_path *path)
{
    struct jc_flight flight = jc_flight_start(rules);

    for (struct jc_step *step = path->items; step + 1 < path->items + path->count; step++) {
        while (!jc_flight_jump(rules, &flight, &step->site, step->boost, &step[1].site)) {
            do {
                if ((step->boost = JC_MAX(JC_BOOST_BASIC, step->boost + 1)) == JC_BOOSTS)
                    return false;
            } while (!jc_flight_can_inject(rules, &flight, &step->site, step->boost));
        }
    }
    return true;
}

static enum jc_status reach_legs(const struct jc_search *search, uint64_t most_work,
                                 struct jc_path *path)
{
    const struct jc_rules *rules = search->rules;
    double ration = jc_ration_at_start(rules);
    enum jc_status status = JC_OK;

    if (jc_ship_burns(rules->ship))
        path = NULL;

    /* A leg that is left undecided does not keep a later one from being ruled out. */
    for (size_t leg = 0; leg < rules->last_stop && (status == JC_OK || status == JC_E_GAVE_UP);
         leg++) {
        const enum jc_status verdict =
            reach_leg(search, leg, most_work, &ration, status == JC_OK ? path : NULL);

        status = verdict != JC_OK ? verdict : status;
    }
    if (path != NULL && (status != JC_OK || !inject(rules, path)))
        jc_path_release(path);
    return status;
}

enum jc_status jc_reach(const struct jc_search *search, uint64_t most_work, struct jc_path *path)
{
    const enum jc_status status = reach_legs(search, most_work, path);

    if (status != JC_E_GAVE_UP || !jc_ration_counts(search->rules))
        return status;

    /* Without fuel to count, no star is looked at twice, so the same work goes much farther. */
    struct jc_rules rules = *search->rules;
    const struct jc_search by_range = {search->view, &rules, search->watch, search->err};

    rules.leeway |= JC_IGNORE_FUEL;

    const enum jc_status range_status = reach_legs(&by_range, most_work, NULL);

    return range_status == JC_OK ? status : range_status;
}

bool jc_search_is_cut_off(const struct jc_search *search)
{
    const struct jc_rules *rules = search->rules;
    bool seen = false;

    for (size_t number = 0; number < rules->last_stop && !seen; number++) {
        const struct jc_site *start = jc_leg_start(rules, number), *end = &rules->stops[number + 1];
        struct leg leg = {.trial = jc_trial_start(search, GLANCE_WORK)};

        if (start->id64 == end->id64)
            continue;
        begin(&leg, start, end,
              start == &rules->start ? jc_ration_at_start(rules) : jc_ration_most(rules));
        for (unsigned side = 0; side < SIDES; side++) {
            while (!leg.met && leg.sides[side].places < ISLAND_PLACES && advance(&leg, side)) {
            }
            seen |= !leg.met && leg.sides[side].heap.count == 0 && jc_trial_goes_on(&leg.trial);
        }
        release(&leg);
    }
    return seen;
}
