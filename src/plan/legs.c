#include "plan/legs.h"

#include "beam/parallel.h"
#include "plan/refuel_stops.h"

/* Before a leg has a field, its jumps are guessed at this many times the least. */
static const float USUAL_EXCESS = 1.3f;

/* For a ship that must make its fuel last, each after the one before has left it stranded. */
static const float CAUTIONS[] = {1.05f, 1.5f, 3};

/* Short jumps make a tank last no more than so many times as far. */
static const float MOST_STRETCH = 8;

struct journey {
    const struct jc_search *search;
    float caution;
    float expected[JC_VIA_MAX + 2]; /* Jumps from the stop before. */
    bool cut_short;
};

static enum jc_status status_of(struct journey *journey, const struct jc_task *task)
{
    journey->cut_short |= task->status == JC_E_GAVE_UP;
    if (task->status == JC_OK || task->status == JC_E_GAVE_UP)
        return JC_OK;
    return jc_fail(journey->search->err, task->status, "%s", task->err.text);
}

static size_t allowance_bytes(const struct jc_search *search)
{
    return JC_MIN(search->watch->limits->memory_bytes, JC_BEAM_MEMORY_MAX);
}

static struct jc_task new_task(const struct journey *journey)
{
    const struct jc_search *search = journey->search;

    return jc_task_start(search->view, search->watch->limits, allowance_bytes(search));
}

static const struct jc_site *stop_before(const struct jc_rules *rules, size_t stop)
{
    return stop == 1 ? &rules->start : &rules->stops[stop - 1];
}

/* Saving fuel takes a good idea of all the way, before the first jump. */
static enum jc_status measure_legs(struct journey *journey)
{
    const struct jc_rules *rules = journey->search->rules;
    const struct jc_survey survey = jc_portfolio_for(rules->request->effort).tactics[0].survey;

    for (size_t stop = 1; stop <= rules->last_stop; stop++) {
        const struct jc_site *from = stop_before(rules, stop);
        struct jc_task task = new_task(journey);
        struct jc_cost_field field;

        if (jc_watch_says_stop(journey->search->watch))
            break;
        if (jc_field_build(&field, &task, rules, from->at, &rules->stops[stop], survey))
            journey->expected[stop] = jc_field_value(&field, jc_vector_of(from->at), from->boost);
        jc_field_release(&field);
        JC_TRY(status_of(journey, &task));
    }
    return JC_OK;
}

static float jumps_after(const struct journey *journey, size_t stop)
{
    float jumps = 0;

    while (++stop <= journey->search->rules->last_stop)
        jumps += journey->expected[stop];
    return jumps;
}

/* Replaces the arrivals at the stop before by those at this one. */
static enum jc_status fly_leg(struct journey *journey, size_t stop, struct jc_arrivals *arrivals)
{
    const struct jc_search *search = journey->search;
    struct jc_arrivals starts = *arrivals;
    struct jc_race race = {
        .view = search->view,
        .watch = search->watch,
        .memory_bytes = allowance_bytes(search),
        .leg = {.rules = search->rules,
                .starts = &starts,
                .from = *stop_before(search->rules, stop),
                .goal = search->rules->stops[stop],
                .is_last = stop == search->rules->last_stop,
                .later_jumps = jumps_after(journey, stop),
                .caution = journey->caution},
        .portfolio = jc_portfolio_for(search->rules->request->effort),
    };

    *arrivals = (struct jc_arrivals){0};

    const enum jc_status status = jc_race_run(&race, arrivals, search->err);

    journey->expected[stop] = race.expected;
    journey->cut_short |= race.cut_short;
    jc_arrivals_release(&starts);
    return status;
}

static enum jc_status take_gate(const struct journey *journey, size_t stop,
                                struct jc_arrivals *arrivals)
{
    const struct jc_rules *rules = journey->search->rules;

    for (size_t i = 0; i < arrivals->count; i++) {
        struct jc_path *path = &arrivals->items[i].path;

        path->items[path->count - 1].boost = JC_BOOST_GATE;
        if (!JC_ARRAY_PUSH(path, (struct jc_step){.site = rules->stops[stop]}))
            return jc_fail_nomem(journey->search->err);
        jc_path_fly(rules, path, &arrivals->items[i].flight);
    }
    return JC_OK;
}

/* Judges the arrivals, and any path that there is already, after the refuel pass. */
static enum jc_status keep_best(struct journey *journey, struct jc_arrivals *arrivals,
                                struct jc_path *path)
{
    const struct jc_rules *rules = journey->search->rules;
    struct jc_task task = new_task(journey);
    struct jc_flight flight;
    double least =
        path->count > 0 && jc_path_fly(rules, path, &flight) ? jc_arrival_cost(&flight) : INFINITY;

    for (size_t i = 0; i < arrivals->count; i++) {
        struct jc_arrival *arrival = &arrivals->items[i];

        jc_polish(&task, rules, arrival);
        if (jc_arrival_cost(&arrival->flight) < least) {
            const struct jc_path beaten = *path;

            least = jc_arrival_cost(&arrival->flight);
            *path = arrival->path;
            arrival->path = beaten;
        }
    }
    return status_of(journey, &task);
}

static enum jc_status travel(struct journey *journey, struct jc_path *path)
{
    const struct jc_rules *rules = journey->search->rules;
    struct jc_arrival start = {.flight = jc_flight_start(rules)};
    struct jc_arrivals arrivals = {0};
    enum jc_status status = JC_OK;

    if (!JC_ARRAY_PUSH(&start.path, (struct jc_step){.site = rules->start}) ||
        !JC_ARRAY_PUSH(&arrivals, start)) {
        jc_path_release(&start.path);
        return jc_fail_nomem(journey->search->err);
    }
    for (size_t stop = 1; stop <= rules->last_stop && status == JC_OK && arrivals.count > 0; stop++)
        if (rules->stops[stop].id64 != rules->stops[stop - 1].id64)
            status = jc_rules_has_gate(rules, rules->stops[stop - 1].id64, rules->stops[stop].id64)
                         ? take_gate(journey, stop, &arrivals)
                         : fly_leg(journey, stop, &arrivals);
    if (status == JC_OK)
        status = keep_best(journey, &arrivals, path);
    jc_arrivals_release(&arrivals);
    return status;
}

static struct journey journey_of(const struct jc_search *search)
{
    const struct jc_rules *rules = search->rules;
    struct journey journey = {.search = search};

    for (size_t stop = 1; stop <= rules->last_stop; stop++)
        journey.expected[stop] = USUAL_EXCESS * (float)(jc_distance_ly(rules->stops[stop - 1].at,
                                                                       rules->stops[stop].at) /
                                                        fmax(rules->longest_ly, 1));
    return journey;
}

enum jc_status jc_journey_find(const struct jc_search *search, struct jc_path *path,
                               bool *cut_short)
{
    const struct jc_rules *rules = search->rules;
    struct journey journey = journey_of(search);
    const bool burns = jc_ship_burns(rules->ship);

    if (!burns || rules->scoops)
        JC_TRY(travel(&journey, path));

    /* A ship with a scoop may still have nothing to scoop from. */
    if (burns && path->count == 0 && rules->last_stop > 1)
        JC_TRY(measure_legs(&journey));
    for (size_t i = 0; i < JC_COUNT(CAUTIONS) && burns && path->count == 0 && !journey.cut_short;
         i++) {
        if (rules->scoops && jumps_after(&journey, 0) * rules->ship->max_fuel_per_jump >
                                 MOST_STRETCH * rules->ship->tank)
            break;
        journey.caution = CAUTIONS[i];
        JC_TRY(travel(&journey, path));
        if (rules->scoops)
            break;
    }
    *cut_short |= journey.cut_short;
    return JC_OK;
}

enum jc_status jc_journey_save_fuel(const struct jc_search *search, struct jc_path *path,
                                    bool *cut_short)
{
    struct journey journey = journey_of(search);

    JC_TRY(measure_legs(&journey));
    journey.caution = (float)jc_path_jumps(path) / fmaxf(1, jumps_after(&journey, 0));
    JC_TRY(travel(&journey, path));
    *cut_short |= journey.cut_short;
    return JC_OK;
}
