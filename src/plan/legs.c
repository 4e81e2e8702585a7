#include "plan/legs.h"

#include "beam/parallel.h"
#include "plan/crossover.h"
#include "plan/refuel_stops.h"
#include "plan/shortcuts.h"

struct legs {
    const struct jc_query *query;
    float caution;
    float expected[JC_RULES_STOPS_MAX]; /* Jumps from the stop before. */
    bool met_limit;
    struct jc_path *partial;
};

static struct legs legs_of(const struct jc_query *query)
{
    const struct jc_rules *rules = query->rules;
    struct legs legs = {.query = query};

    for (size_t stop = 1; stop <= rules->last_stop; stop++) {
        const double distance_ly = jc_distance_ly(rules->stops[stop - 1].at, rules->stops[stop].at);

        legs.expected[stop] = JC_USUAL_EXCESS * (float)(distance_ly / fmax(rules->longest_ly, 1));
    }
    return legs;
}

/* A limit ends a beam, but not the plot. */
static enum jc_status note_limit(struct legs *legs, enum jc_status status)
{
    legs->met_limit |= status == JC_E_GAVE_UP;
    return status == JC_E_GAVE_UP ? JC_OK : status;
}

static float jumps_after(const struct legs *legs, size_t stop)
{
    float jumps = 0;

    while (++stop <= legs->query->rules->last_stop)
        jumps += legs->expected[stop];
    return jumps;
}

static struct jc_leg leg_to(const struct legs *legs, size_t stop, const struct jc_arrivals *starts)
{
    const struct jc_rules *rules = legs->query->rules;

    return (struct jc_leg){.starts = starts,
                           .from = stop == 1 ? rules->start : rules->stops[stop - 1],
                           .goal = rules->stops[stop],
                           .is_last = stop == rules->last_stop,
                           .later_jumps = jumps_after(legs, stop),
                           .caution = legs->caution,
                           .partial = legs->partial};
}

/* Saving fuel takes a good idea of all the way, before the first jump. */
static enum jc_status measure(struct legs *legs)
{
    for (size_t stop = 1; stop <= legs->query->rules->last_stop; stop++) {
        const struct jc_leg leg = leg_to(legs, stop, NULL);

        JC_TRY(note_limit(legs, jc_beams_expect(legs->query, &leg, &legs->expected[stop])));
    }
    return JC_OK;
}

/* Each replaces the arrivals at the stop before by those at this one. */
static enum jc_status by_beams(struct legs *legs, size_t stop, struct jc_arrivals *arrivals)
{
    struct jc_arrivals starts = *arrivals;
    const struct jc_leg leg = leg_to(legs, stop, &starts);

    *arrivals = (struct jc_arrivals){0};

    const enum jc_status status = jc_beams_run(legs->query, &leg, arrivals, &legs->expected[stop]);

    jc_arrivals_release(&starts);
    return note_limit(legs, status);
}

static enum jc_status by_gate(const struct jc_query *query, size_t stop,
                              struct jc_arrivals *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        struct jc_path *path = &arrivals->items[i].path;

        path->items[path->count - 1].boost = JC_BOOST_GATE;
        if (!JC_ARRAY_PUSH(path, (struct jc_step){.node = query->rules->stops[stop]}))
            return jc_fail_nomem(query->err);
        jc_path_fly(query->rules, path, &arrivals->items[i].state);
    }
    return JC_OK;
}

/* Rivals, and any path that there is already, are judged once their refuels are placed. */
static enum jc_status fly(struct legs *legs, struct jc_path *path)
{
    const struct jc_rules *rules = legs->query->rules;
    struct jc_arrival start = {.state = jc_state_start(rules)};
    struct jc_arrivals arrivals = {0};
    enum jc_status status = JC_OK;

    if (!JC_ARRAY_PUSH(&start.path, (struct jc_step){.node = rules->start}) ||
        !JC_ARRAY_PUSH(&arrivals, start)) {
        jc_path_release(&start.path);
        return jc_fail_nomem(legs->query->err);
    }
    for (size_t stop = 1; stop <= rules->last_stop && status == JC_OK && arrivals.count > 0; stop++)
        if (rules->stops[stop].id64 != rules->stops[stop - 1].id64)
            status = jc_has_gate(rules, rules->stops[stop - 1].id64, rules->stops[stop].id64)
                         ? by_gate(legs->query, stop, &arrivals)
                         : by_beams(legs, stop, &arrivals);
    for (size_t i = 0; i < arrivals.count && status == JC_OK; i++) {
        status = jc_place_refuels(legs->query, &arrivals.items[i].path);
        if (status == JC_OK)
            status = jc_take_shortcuts(legs->query, &arrivals.items[i].path);
        if (status == JC_OK)
            status = jc_cross_over(legs->query, path, &arrivals.items[i].path);
    }
    jc_arrivals_release(&arrivals);
    return status;
}

static enum jc_status fly_on_one_tank(struct legs *legs, struct jc_path *path)
{
    const size_t tries = legs->query->rules->scoops ? 1 : JC_COUNT(JC_CAUTIONS);

    for (size_t i = 0; i < tries && path->count == 0 && !legs->met_limit; i++) {
        legs->caution = JC_CAUTIONS[i];
        JC_TRY(fly(legs, path));
    }
    return JC_OK;
}

enum jc_status jc_legs_find(const struct jc_query *query, struct jc_path *path,
                            struct jc_path *partial)
{
    const struct jc_rules *rules = query->rules;
    struct legs legs = legs_of(query);

    legs.partial = partial;
    if (!jc_is_on_one_tank(rules))
        JC_TRY(fly(&legs, path));
    if (!jc_ship_burns(rules->ship) || path->count > 0)
        return JC_OK;

    /* A ship with a scoop may still have nothing to scoop from. It gets one try at saving fuel. */
    if (rules->last_stop > 1)
        JC_TRY(measure(&legs));
    if (rules->scoops && jumps_after(&legs, 0) * rules->ship->max_fuel_per_jump >
                             JC_MOST_STRETCH * rules->ship->tank)
        return JC_OK;
    return fly_on_one_tank(&legs, path);
}

enum jc_status jc_legs_save_fuel(const struct jc_query *query, struct jc_path *path)
{
    struct legs legs = legs_of(query);
    struct jc_path rival = {0};
    enum jc_status status = measure(&legs);
    const float excess = (float)jc_path_jumps(path) / fmaxf(1, jumps_after(&legs, 0));

    for (size_t i = 0;
         i < JC_COUNT(JC_SAVING_CAUTIONS) && status == JC_OK && rival.count == 0 && !legs.met_limit;
         i++) {
        legs.caution = JC_SAVING_CAUTIONS[i] * excess;
        status = fly(&legs, &rival);
    }
    if (status == JC_OK)
        status = jc_cross_over(query, path, &rival);
    jc_path_release(&rival);
    return status;
}
