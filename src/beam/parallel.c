#include "beam/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "beam/beam.h"

static const double WATCH_EVERY_S = 0.002;

/* On the way to another stop, arriving a little later with more fuel may pay. */
enum { VIA_GRACE = 2 };

struct runner {
    struct jc_task task;
    struct jc_arrivals arrivals;
    float expected;
    bool stopped;
};

struct course {
    const struct jc_race *race;
    struct runner runners[JC_TACTICS_MAX];
    atomic_uint next_runner;
    atomic_uint last_layer;
    atomic_bool stop;
};

/* The last layer worth searching, once there is an arrival in this one. */
static uint32_t horizon(const struct jc_leg *leg, uint32_t layer)
{
    const uint32_t grace = leg->is_last ? 0 : VIA_GRACE;

    if (leg->rules->objective == JC_LEAST_FUEL && leg->is_last)
        return leg->rules->most_jumps;
    if (leg->rules->objective == JC_FEWEST_JUMPS && leg->rules->injection == JC_BOOST_NONE)
        return layer + grace;
    return layer + grace + 4 + (layer - jc_path_jumps(&leg->starts->items[0].path)) / 16;
}

static void lower(atomic_uint *shared, uint32_t value)
{
    for (unsigned seen = *shared;
         value < seen && !atomic_compare_exchange_weak(shared, &seen, value);)
        continue;
}

/* Only the thread that called has the watch. */
static void run_beam(struct course *course, struct runner *runner, const struct jc_leg *leg,
                     struct jc_tactic tactic, struct jc_watch *watch)
{
    struct jc_beam *beam = jc_beam_open(&runner->task, leg, &tactic);

    for (bool alive = beam != NULL; alive && jc_beam_layer(beam) <= course->last_layer;) {
        const uint32_t layer = jc_beam_layer(beam);

        if (watch != NULL && jc_watch_says_stop(watch))
            course->stop = true;
        runner->stopped = course->stop;
        alive = !runner->stopped && jc_beam_advance(beam, &runner->arrivals);
        if (runner->arrivals.count > 0)
            lower(&course->last_layer, horizon(leg, layer));
    }
    jc_beam_close(beam);
}

static void run_tactic(struct course *course, unsigned number, struct jc_watch *watch)
{
    const struct jc_tactic tactic = course->race->portfolio.tactics[number];
    struct runner *runner = &course->runners[number];
    struct jc_leg leg = course->race->leg;
    struct jc_cost_field field;

    if (jc_field_build(&field, &runner->task, leg.rules, leg.from.at, &leg.goal, tactic.survey)) {
        const float so_far = (float)jc_path_jumps(&leg.starts->items[0].path);

        leg.field = &field;
        runner->expected = jc_field_value(&field, jc_vector_of(leg.from.at), leg.from.boost);
        run_beam(course, runner, &leg,
                 jc_tactic_for_jumps(tactic, so_far + runner->expected + leg.later_jumps), watch);
    }
    jc_field_release(&field);
}

static void run_beams(struct course *course, struct jc_watch *watch)
{
    const unsigned count = course->race->portfolio.count;

    for (unsigned number; (number = atomic_fetch_add(&course->next_runner, 1)) < count;)
        run_tactic(course, number, watch);
}

static void *help(void *course)
{
    run_beams(course, NULL);
    return NULL;
}

static void wait_for(struct course *course, pthread_t helper)
{
    for (;;) {
        const struct timespec deadline = jc_deadline_in(WATCH_EVERY_S);

        if (pthread_clockjoin_np(helper, NULL, CLOCK_MONOTONIC, &deadline) == 0)
            return;
        if (jc_watch_says_stop(course->race->watch))
            course->stop = true;
    }
}

static void run_all(struct course *course)
{
    const struct jc_race *race = course->race;
    const unsigned threads = JC_MIN(race->watch->limits->threads, race->portfolio.count);
    pthread_t helpers[JC_TACTICS_MAX];
    unsigned started = 0;

    /* A thread that cannot be had only makes the race longer. */
    while (started + 1 < threads && pthread_create(&helpers[started], NULL, help, course) == 0)
        started++;
    run_beams(course, race->watch);
    while (started > 0)
        wait_for(course, helpers[--started]);
}

/* Takes the best in each band of fuel away from the runners. */
static bool judge(struct course *course, struct jc_arrivals *winners)
{
    const struct jc_race *race = course->race;
    struct jc_arrival *best[JC_ARRIVAL_BANDS] = {0};

    for (unsigned number = 0; number < race->portfolio.count; number++) {
        const struct jc_arrivals *arrivals = &course->runners[number].arrivals;

        for (size_t i = 0; i < arrivals->count; i++) {
            struct jc_arrival *arrival = &arrivals->items[i];
            struct jc_arrival **rival =
                &best[jc_fuel_band(race->leg.rules, arrival->flight.fuel, JC_ARRIVAL_BANDS)];

            if (arrival->layer <= course->last_layer &&
                (*rival == NULL ||
                 jc_arrival_cost(&arrival->flight) < jc_arrival_cost(&(*rival)->flight)))
                *rival = arrival;
        }
    }
    for (unsigned band = 0; band < JC_ARRIVAL_BANDS; band++) {
        if (best[band] == NULL)
            continue;
        if (!JC_ARRAY_PUSH(winners, *best[band]))
            return false;
        best[band]->path = (struct jc_path){0};
    }
    return true;
}

enum jc_status jc_race_run(struct jc_race *race, struct jc_arrivals *arrivals, struct jc_error *err)
{
    struct course course = {.race = race, .last_layer = race->leg.rules->most_jumps};

    /* Memory is shared out as if all ran at once, whatever the threads. */
    for (unsigned i = 0; i < race->portfolio.count; i++)
        course.runners[i].task = jc_task_start(race->view, race->watch->limits,
                                               race->memory_bytes / race->portfolio.count);
    run_all(&course);
    race->expected = course.runners[0].expected;

    enum jc_status status = judge(&course, arrivals) ? JC_OK : jc_fail_nomem(err);

    for (unsigned i = 0; i < race->portfolio.count; i++) {
        struct runner *runner = &course.runners[i];

        race->cut_short |= runner->stopped || runner->task.status == JC_E_GAVE_UP;
        if (runner->task.status != JC_OK && runner->task.status != JC_E_GAVE_UP)
            status = jc_fail(err, runner->task.status, "%s", runner->task.err.text);
        jc_arrivals_release(&runner->arrivals);
    }
    return status;
}

void jc_arrivals_release(struct jc_arrivals *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++)
        jc_path_release(&arrivals->items[i].path);
    free(arrivals->items);
    *arrivals = (struct jc_arrivals){0};
}
