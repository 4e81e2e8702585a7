#include "http/turnstile.h"

#include "base/clock.h"

static const double CANCEL_POLL_S = 0.05;

void jc_turnstile_init(struct jc_turnstile *turnstile)
{
    sem_init(&turnstile->places, 0, JC_PLOTS_RUNNING_MAX);
    sem_init(&turnstile->tries, 0, JC_PLOTS_TRYING_MAX);
    atomic_init(&turnstile->running, 0);
    atomic_init(&turnstile->waiting, 0);
}

void jc_turnstile_release(struct jc_turnstile *turnstile)
{
    sem_destroy(&turnstile->places);
    sem_destroy(&turnstile->tries);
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
static bool try_briefly(struct jc_turn turn, const struct jc_plot_limits *limits,
                        enum jc_status *status, json_t **reply, struct jc_error *err)
{
    struct patience patience = {limits, jc_monotonic_s() + JC_PLOT_TRY_S, false};
    struct jc_plot_limits brief = *limits;

    brief.cancelled = runs_out;
    brief.context = &patience;
    *status = turn.take(turn.context, &brief, reply, err);
    if (patience.is_spent) {
        json_decref(*reply);
        *reply = NULL;
    }
    return !patience.is_spent;
}

/* Returns whether it took a place. If not, the turn is over, and *status says how it went. */
static bool await_place(struct jc_turnstile *turnstile, struct jc_turn turn,
                        const struct jc_plot_limits *limits, enum jc_status *status, json_t **reply,
                        struct jc_error *err)
{
    struct patience patience = {limits, jc_monotonic_s() + JC_PLOT_WAIT_S, false};
    bool has_tried = false;

    while (!runs_out(&patience)) {
        if (!has_tried && sem_trywait(&turnstile->tries) == 0) {
            const bool finished = try_briefly(turn, limits, status, reply, err);

            sem_post(&turnstile->tries);
            if (finished)
                return false;
            has_tried = true;
        }

        const struct timespec wake = jc_deadline_in(CANCEL_POLL_S);
        if (sem_clockwait(&turnstile->places, CLOCK_MONOTONIC, &wake) == 0)
            return true;
    }
    *status = JC_E_BUSY;
    return false;
}

enum jc_status jc_turnstile_pass(struct jc_turnstile *turnstile, struct jc_turn turn,
                                 const struct jc_plot_limits *limits, json_t **reply,
                                 struct jc_error *err)
{
    enum jc_status status = JC_E_BUSY;
    bool has_place = sem_trywait(&turnstile->places) == 0;

    *reply = NULL;
    if (!has_place) {
        has_place = turnstile->waiting++ < JC_PLOTS_WAITING_MAX &&
                    await_place(turnstile, turn, limits, &status, reply, err);
        turnstile->waiting--;
    }
    if (has_place) {
        turnstile->running++;
        status = turn.take(turn.context, limits, reply, err);
        turnstile->running--;
        sem_post(&turnstile->places);
    } else if (status == JC_E_BUSY) {
        jc_error_set(err, "too many routes are being plotted; try again");
    }
    return status;
}
