#include "http/plot_queue.h"

#include "base/clock.h"

static const double CANCEL_POLL_S = 0.05;

/* Most plots are done by this age, even if they have to share the cores. */
static const double YOUNG_S = 0.5;

/* An old plot sleeps so long for each old one to a core, between spells of some 3 ms. */
static const double SLEEP_S = 0.008;

void jc_plot_queue_init(struct jc_plot_queue *queue)
{
    sem_init(&queue->places, 0, JC_PLOTS_RUNNING_MAX);
    sem_init(&queue->tries, 0, JC_PLOTS_TRYING_MAX);
    atomic_init(&queue->running, 0);
    atomic_init(&queue->waiting, 0);
    atomic_init(&queue->young, 0);
    atomic_init(&queue->old, 0);
    queue->cores = jc_default_limits().threads;
}

void jc_plot_queue_release(struct jc_plot_queue *queue)
{
    sem_destroy(&queue->places);
    sem_destroy(&queue->tries);
}

struct ageing {
    struct jc_plot_queue *queue;
    double old_at_s;
    atomic_bool is_old;
};

static void give_way(void *scheduler)
{
    struct ageing *plot = scheduler;
    struct jc_plot_queue *queue = plot->queue;

    if (jc_monotonic_s() < plot->old_at_s)
        return;
    if (!atomic_exchange(&plot->is_old, true)) {
        queue->young--;
        queue->old++;
    }
    if (queue->young > 0 && queue->young + queue->old > queue->cores) {
        const struct timespec wake = jc_deadline_in(SLEEP_S * queue->old / queue->cores);

        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
    }
}

static enum jc_status take_turn(struct jc_plot_queue *queue, struct jc_turn turn,
                                struct jc_plot_limits limits, json_t **reply, struct jc_error *err)
{
    struct ageing plot = {queue, .old_at_s = jc_monotonic_s() + YOUNG_S};

    limits.give_way = give_way;
    limits.scheduler = &plot;
    queue->young++;

    const enum jc_status status = turn.take(turn.context, &limits, reply, err);

    atomic_fetch_sub(plot.is_old ? &queue->old : &queue->young, 1);
    return status;
}

struct patience {
    const struct jc_plot_limits *limits;
    double deadline_s;
    bool is_spent;
};

static bool runs_out(void *context)
{
    struct patience *patience = context;
    const struct jc_plot_limits *limits = patience->limits;

    patience->is_spent |= jc_monotonic_s() >= patience->deadline_s ||
                          (limits->cancelled != NULL && limits->cancelled(limits->context));
    return patience->is_spent;
}

/* The try is cancelled rather than given less time, which could change the route. Returns whether
 * it finished. */
static bool try_briefly(struct jc_plot_queue *queue, struct jc_turn turn,
                        const struct jc_plot_limits *limits, enum jc_status *status, json_t **reply,
                        struct jc_error *err)
{
    struct patience patience = {limits, jc_monotonic_s() + JC_PLOT_TRY_S, false};
    struct jc_plot_limits brief = *limits;

    brief.cancelled = runs_out;
    brief.context = &patience;
    *status = take_turn(queue, turn, brief, reply, err);
    if (patience.is_spent) {
        json_decref(*reply);
        *reply = NULL;
    }
    return !patience.is_spent;
}

/* Returns whether it took a place. If not, the turn is over, and *status says how it went. */
static bool await_place(struct jc_plot_queue *queue, struct jc_turn turn,
                        const struct jc_plot_limits *limits, enum jc_status *status, json_t **reply,
                        struct jc_error *err)
{
    struct patience patience = {limits, jc_monotonic_s() + JC_PLOT_WAIT_S, false};
    bool has_tried = false;

    while (!runs_out(&patience)) {
        if (!has_tried && sem_trywait(&queue->tries) == 0) {
            const bool finished = try_briefly(queue, turn, limits, status, reply, err);

            sem_post(&queue->tries);
            if (finished)
                return false;
            has_tried = true;
        }

        const struct timespec wake = jc_deadline_in(CANCEL_POLL_S);
        if (sem_clockwait(&queue->places, CLOCK_MONOTONIC, &wake) == 0)
            return true;
    }
    *status = JC_E_BUSY;
    return false;
}

enum jc_status jc_plot_queue_run(struct jc_plot_queue *queue, struct jc_turn turn,
                                 const struct jc_plot_limits *limits, json_t **reply,
                                 struct jc_error *err)
{
    enum jc_status status = JC_E_BUSY;
    bool has_place = sem_trywait(&queue->places) == 0;

    *reply = NULL;
    if (!has_place) {
        has_place = queue->waiting++ < JC_PLOTS_WAITING_MAX &&
                    await_place(queue, turn, limits, &status, reply, err);
        queue->waiting--;
    }
    if (has_place) {
        queue->running++;
        status = take_turn(queue, turn, *limits, reply, err);
        queue->running--;
        sem_post(&queue->places);
    } else if (status == JC_E_BUSY) {
        jc_error_set(err, "too many routes are being plotted; try again");
    }
    return status;
}
