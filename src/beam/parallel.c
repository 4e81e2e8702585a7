#include "beam/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "beam/beam.h"
#include "field/tube.h"

static const double CHECK_EVERY_S = 0.002;

struct worker {
    struct jc_task task;
    struct jc_arrivals arrivals;
    float expected;
};

struct shared {
    const struct jc_query *query;
    const struct jc_leg *leg;
    unsigned count;
    struct worker workers[JC_BEAMS_MAX];
    atomic_uint next_worker;
    atomic_uint last_layer;
    atomic_bool stop;
};

static const struct jc_beam_config *configs_of(const struct jc_rules *rules)
{
    return JC_BEAMS[rules->effort];
}

/* With its share of the memory, as if all ran at once, whatever the threads. */
static struct jc_task task_among(const struct jc_query *query, unsigned count)
{
    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);

    task.spare_bytes = JC_MIN(task.spare_bytes, JC_BEAM_MEMORY_MAX) / count;
    return task;
}

/* The last layer worth searching, once there is an arrival in this one. */
static uint32_t horizon(const struct jc_rules *rules, const struct jc_leg *leg, uint32_t layer)
{
    const uint32_t grace = leg->is_last ? 0 : JC_VIA_GRACE;
    const uint32_t layers = layer - jc_path_jumps(&leg->starts->items[0].path);

    if (rules->costs.free_jumps && leg->is_last)
        return rules->most_jumps;
    if (rules->costs.counts_jumps && rules->injection == JC_BOOST_NONE)
        return layer + grace;
    return layer + grace + JC_COST_GRACE + layers / JC_LAYERS_PER_GRACE;
}

static void lower(atomic_uint *shared, uint32_t value)
{
    for (unsigned seen = *shared;
         value < seen && !atomic_compare_exchange_weak(shared, &seen, value);)
        continue;
}

static bool build_field(struct jc_task *task, const struct jc_leg *leg, unsigned number,
                        struct jc_cost_field *field, float *expected)
{
    if (!jc_field_build(task, field, leg->from.at, &leg->goal,
                        configs_of(task->rules)[number].field))
        return false;
    *expected = jc_field_value(field, jc_vector_of(leg->from.at), leg->from.boost);
    return true;
}

/* Whether it would have come had the beams run in any other order. */
static bool is_sure(const struct shared *shared, unsigned number, const struct jc_arrival *arrival)
{
    return number == 0 || arrival->layer <= shared->last_layer;
}

/* This leg's steps on the shortest way that the first beams have found, borrowed; or none. */
static struct jc_path shortest_way(const struct shared *shared)
{
    struct jc_path way = {0};

    for (unsigned number = 0; number < JC_BEAMS_ABREAST; number++) {
        const struct jc_arrivals *arrivals = &shared->workers[number].arrivals;

        for (size_t i = 0; i < arrivals->count; i++)
            if (is_sure(shared, number, &arrivals->items[i]) &&
                (way.count == 0 || arrivals->items[i].path.count < way.count))
                way = arrivals->items[i].path;
    }
    for (size_t first = way.count; first-- > 0;)
        if (way.items[first].node.id64 == shared->leg->from.id64)
            return (struct jc_path){way.items + first, .count = way.count - first};
    return way;
}

/* The beam that goes with the field; NULL if the task has failed. */
static const struct jc_beam_config *prepare(struct shared *shared, unsigned number,
                                            struct jc_cost_field *field)
{
    struct worker *worker = &shared->workers[number];
    const struct jc_path way =
        number < JC_BEAMS_ABREAST ? (struct jc_path){0} : shortest_way(shared);

    if (way.count > 0 && jc_field_build_tube(&worker->task, field, &way, JC_TUBE_BEAM.field)) {
        worker->expected = (float)jc_path_jumps(&way);
        return &JC_TUBE_BEAM;
    }
    if (!build_field(&worker->task, shared->leg, number, field, &worker->expected))
        return NULL;
    return &configs_of(shared->query->rules)[number];
}

/* Only the thread that called has the budget. */
static void run_beam(struct shared *shared, unsigned number, struct jc_budget *budget)
{
    const struct jc_rules *rules = shared->query->rules;
    const struct jc_leg *leg = shared->leg;
    struct worker *worker = &shared->workers[number];
    struct jc_cost_field field;
    const struct jc_beam_config *chosen = prepare(shared, number, &field);

    if (chosen == NULL)
        return;

    struct jc_beam_config config = *chosen;
    const float so_far = (float)jc_path_jumps(&leg->starts->items[0].path);
    const float jumps = so_far + worker->expected + leg->later_jumps;
    const float full_jumps =
        rules->star_boost == JC_BOOST_NONE ? JC_FULL_PLAIN_JUMPS : config.full_jumps;

    if (jumps > full_jumps)
        config.width = JC_MAX(JC_NARROWEST, (uint32_t)((float)config.width * full_jumps / jumps));

    struct jc_beam *beam = jc_beam_start(&worker->task, leg, &field, config);
    uint32_t own_last_layer = rules->most_jumps;

    /* The first runs as it would alone, so that more beams never do worse than it does. */
    for (bool alive = beam != NULL;
         alive && jc_beam_layer(beam) <= (number == 0 ? own_last_layer : shared->last_layer);) {
        const uint32_t layer = jc_beam_layer(beam);

        if (budget != NULL && jc_budget_says_stop(budget))
            shared->stop = true;
        if (shared->stop)
            jc_task_fail(&worker->task, JC_E_GAVE_UP, "the plot was stopped");
        alive = jc_task_goes_on(&worker->task) && jc_beam_advance(beam, &worker->arrivals);
        if (worker->arrivals.count > 0)
            own_last_layer = JC_MIN(own_last_layer, horizon(rules, leg, layer));
        lower(&shared->last_layer, own_last_layer);
    }
    if (number == 0 && beam != NULL && worker->arrivals.count == 0 && leg->partial != NULL &&
        leg->partial->count == 0)
        jc_beam_trace_nearest(beam, leg->partial);
}

static void run_beams(struct shared *shared, struct jc_budget *budget)
{
    for (unsigned number; (number = atomic_fetch_add(&shared->next_worker, 1)) < shared->count;) {
        run_beam(shared, number, budget);
        jc_task_free_since(&shared->workers[number].task, 0);
    }
}

static void *help(void *shared)
{
    run_beams(shared, NULL);
    return NULL;
}

/* Runs the effort's next beams, up to that one, at once. */
static void run_up_to(struct shared *shared, unsigned end)
{
    struct jc_budget *budget = shared->query->budget;
    const unsigned first = shared->count;
    pthread_t others[JC_BEAMS_ABREAST];
    unsigned started = 0;

    while (shared->count < end && configs_of(shared->query->rules)[shared->count].width > 0)
        shared->count++;
    for (unsigned i = first; i < shared->count; i++)
        shared->workers[i].task = task_among(shared->query, shared->count - first);
    shared->next_worker = first;

    const unsigned threads = JC_MIN(budget->limits->threads, shared->count - first);

    /* A thread that cannot be had only makes it take longer. */
    while (started + 1 < threads && pthread_create(&others[started], NULL, help, shared) == 0)
        started++;
    run_beams(shared, budget);
    while (started > 0) {
        const struct timespec deadline = jc_deadline_in(CHECK_EVERY_S);

        if (pthread_clockjoin_np(others[started - 1], NULL, CLOCK_MONOTONIC, &deadline) == 0)
            started--;
        else if (jc_budget_says_stop(budget))
            shared->stop = true;
    }
}

/* Whether no beam has arrived nearly as soon as the first field expects. */
static bool were_misled(const struct shared *shared)
{
    const struct jc_leg *leg = shared->leg;
    const float jumps = fminf(JC_MISLED_EXCESS * shared->workers[0].expected, JC_JUMPS_MAX);
    const uint32_t layer =
        jc_path_jumps(&leg->starts->items[0].path) + (uint32_t)jumps + JC_MISLED_GRACE;

    return shared->last_layer > horizon(shared->query->rules, leg, layer);
}

/* Takes the best in each band of fuel from those workers. False when memory is short. */
static bool collect(const struct shared *shared, unsigned first, unsigned end,
                    struct jc_arrivals *winners)
{
    struct jc_arrival *best[JC_ARRIVAL_BANDS] = {0};

    for (unsigned number = first; number < end; number++) {
        const struct jc_arrivals *arrivals = &shared->workers[number].arrivals;

        for (size_t i = 0; i < arrivals->count; i++) {
            struct jc_arrival *arrival = &arrivals->items[i];
            struct jc_arrival **rival =
                &best[jc_fuel_band(shared->query->rules, arrival->state.fuel, JC_ARRIVAL_BANDS)];

            if (is_sure(shared, number, arrival) &&
                (*rival == NULL || jc_state_cost(&arrival->state, JC_INJECTION_COST) <
                                       jc_state_cost(&(*rival)->state, JC_INJECTION_COST)))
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

/* At the end each beam's own are kept, since a beaten one may still have the better stretch. */
static bool collect_all(const struct shared *shared, struct jc_arrivals *winners)
{
    const unsigned split = shared->leg->is_last ? 1 : shared->count;

    return collect(shared, 0, split, winners) && collect(shared, split, shared->count, winners);
}

enum jc_status jc_beams_run(const struct jc_query *query, const struct jc_leg *leg,
                            struct jc_arrivals *arrivals, float *expected)
{
    struct shared shared = {query, leg, .last_layer = query->rules->most_jumps};

    run_up_to(&shared, JC_BEAMS_ABREAST);
    if (!shared.stop && were_misled(&shared))
        run_up_to(&shared, JC_BEAMS_MAX);
    *expected = shared.workers[0].expected;

    enum jc_status status = collect_all(&shared, arrivals) ? JC_OK : jc_fail_nomem(query->err);

    for (unsigned i = 0; i < shared.count; i++) {
        if (jc_is_verdict(status) && !jc_task_goes_on(&shared.workers[i].task))
            status = jc_task_finish(&shared.workers[i].task, true);
        else
            jc_task_end(&shared.workers[i].task);
        jc_arrivals_release(&shared.workers[i].arrivals);
    }
    return status;
}

enum jc_status jc_beams_expect(const struct jc_query *query, const struct jc_leg *leg,
                               float *expected)
{
    struct jc_task task = task_among(query, 1);
    struct jc_cost_field field;

    if (jc_task_check(&task))
        build_field(&task, leg, 0, &field, expected);
    return jc_task_finish(&task, true);
}
