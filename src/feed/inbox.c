#include "feed/inbox.h"

#include <math.h>

#include "base/clock.h"

/* A buffer that a burst has grown past this is given back. */
enum { KEPT_BYTES = 1 << 20 };

void jc_inbox_init(struct jc_inbox *inbox, double silence_s)
{
    *inbox = (struct jc_inbox){.counts.last_put_s = -1};
    inbox->silence_ms = (int64_t)fmin(1000 * silence_s, 0x1p62);
    pthread_mutex_init(&inbox->mutex, NULL);
    pthread_cond_init(&inbox->changed, NULL);
}

void jc_inbox_release(struct jc_inbox *inbox)
{
    jc_batch_release(&inbox->frames);
    pthread_cond_destroy(&inbox->changed);
    pthread_mutex_destroy(&inbox->mutex);
}

/* A machine that slept, or a process that was stopped, wakes to find its connection still there. */
static void hear(struct jc_inbox *inbox, int64_t at_ms)
{
    const int64_t since_ms = at_ms - inbox->heard_ms;
    const bool goes_on = inbox->counts.hears && since_ms >= 0 && since_ms <= inbox->silence_ms;

    if (!goes_on || since_ms > 0)
        jc_spans_add(&inbox->counts.heard,
                     (struct jc_span){goes_on ? inbox->heard_ms : at_ms, at_ms}, 0);
    inbox->heard_ms = at_ms;
    inbox->counts.hears = true;
}

void jc_inbox_put(struct jc_inbox *inbox, const void *frame, size_t size)
{
    pthread_mutex_lock(&inbox->mutex);
    inbox->counts.last_put_s = jc_monotonic_s();
    if (jc_batch_weight(&inbox->frames) + size <= JC_INBOX_MAX_BYTES &&
        jc_batch_add(&inbox->frames, 0, frame, size)) {
        hear(inbox, jc_wall_ms());
    } else {
        inbox->counts.dropped++;
        inbox->counts.hears = false;
    }
    pthread_cond_signal(&inbox->changed);
    pthread_mutex_unlock(&inbox->mutex);
}

void jc_inbox_hear(struct jc_inbox *inbox, int64_t at_ms)
{
    pthread_mutex_lock(&inbox->mutex);
    hear(inbox, at_ms);
    pthread_mutex_unlock(&inbox->mutex);
}

void jc_inbox_deafen(struct jc_inbox *inbox)
{
    pthread_mutex_lock(&inbox->mutex);
    inbox->counts.hears = false;
    pthread_mutex_unlock(&inbox->mutex);
}

/* With the mutex held. False once the deadline has passed. */
static bool await_change(struct jc_inbox *inbox, const struct timespec *deadline)
{
    return pthread_cond_clockwait(&inbox->changed, &inbox->mutex, CLOCK_MONOTONIC, deadline) == 0;
}

bool jc_inbox_take(struct jc_inbox *inbox, double wait_s, struct jc_batch *frames,
                   struct jc_spans *heard)
{
    const struct timespec deadline = jc_deadline_in(wait_s);

    if (jc_batch_weight(frames) > KEPT_BYTES)
        jc_batch_release(frames);
    jc_batch_clear(frames);

    pthread_mutex_lock(&inbox->mutex);
    while (inbox->frames.entries.count == 0 && !inbox->closed && await_change(inbox, &deadline))
        continue;
    const struct jc_batch full = inbox->frames;
    const bool open = !inbox->closed;
    inbox->frames = *frames;
    *heard = inbox->counts.heard;
    pthread_mutex_unlock(&inbox->mutex);

    *frames = full;
    return open;
}

void jc_inbox_forget(struct jc_inbox *inbox, int64_t before_ms)
{
    pthread_mutex_lock(&inbox->mutex);
    jc_spans_remove(&inbox->counts.heard, (struct jc_span){0, before_ms});
    jc_spans_add(&inbox->counts.heard, (struct jc_span){before_ms, before_ms}, 0);
    pthread_mutex_unlock(&inbox->mutex);
}

void jc_inbox_close(struct jc_inbox *inbox)
{
    pthread_mutex_lock(&inbox->mutex);
    inbox->closed = true;
    pthread_cond_broadcast(&inbox->changed);
    pthread_mutex_unlock(&inbox->mutex);
}

bool jc_inbox_await_close(struct jc_inbox *inbox, double wait_s)
{
    const struct timespec deadline = jc_deadline_in(wait_s);

    pthread_mutex_lock(&inbox->mutex);
    while (!inbox->closed && await_change(inbox, &deadline))
        continue;
    const bool closed = inbox->closed;
    pthread_mutex_unlock(&inbox->mutex);
    return closed;
}

struct jc_inbox_counts jc_inbox_counts(struct jc_inbox *inbox)
{
    pthread_mutex_lock(&inbox->mutex);
    struct jc_inbox_counts counts = inbox->counts;
    counts.queued_bytes = jc_batch_weight(&inbox->frames);
    pthread_mutex_unlock(&inbox->mutex);
    return counts;
}
