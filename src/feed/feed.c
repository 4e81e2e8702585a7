#include "feed/feed.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/thread.h"
#include "feed/eddn.h"
#include "store/coverage.h"
#include "store/ingest.h"

/* A commit ends with the message that reaches either. */
enum { COMMIT_REPORTS = 4096, COMMIT_MESSAGES = 8192 };

/* A crash widens its gap by up to NOTE_EVERY_S. */
static const double RETRY_S = 0.5, IDLE_S = 0.25, NOTE_EVERY_S = 5;

struct message {
    enum jc_reject rejection;
    size_t report_count;
    struct jc_source source; /* Of no kind, if the message was not read that far. */
};

struct jc_feed {
    struct jc_store *store;
    struct jc_inbox inbox;
    struct jc_subscriber *subscriber;
    struct jc_eddn *decoder;
    struct jc_thread thread;
    _Atomic double turned_s;

    /* The commit being put together. */
    JC_ARRAY(struct jc_report) reports;
    JC_ARRAY(enum jc_merged) outcomes;
    struct message messages[COMMIT_MESSAGES];
    size_t message_count;

    /* The last note of what was heard: when it was made, and how far it reached. */
    double noted_s;
    int64_t noted_ms;

    pthread_mutex_t mutex;
    struct jc_feed_counts counts;
    struct jc_blocked_senders blocked;
};

static bool admit_sender(void *context, const struct jc_source *source)
{
    struct jc_feed *feed = context;

    feed->messages[feed->message_count].source = *source;
    pthread_mutex_lock(&feed->mutex);
    const bool is_blocked = jc_sender_is_blocked(&feed->blocked, source);
    pthread_mutex_unlock(&feed->mutex);
    return !is_blocked;
}

static enum jc_status accept_report(void *context, const struct jc_report *report,
                                    struct jc_error *err)
{
    struct jc_feed *feed = context;
    struct message *message = &feed->messages[feed->message_count];

    if (!JC_ARRAY_PUSH(&feed->reports, *report) ||
        !JC_ARRAY_PUSH(&feed->outcomes, JC_MERGED_UNCHANGED))
        return jc_fail_nomem(err);
    feed->reports.items[feed->reports.count - 1].source = &message->source;
    message->report_count++;
    return JC_OK;
}

static void reject_message(void *context, enum jc_reject reason, uint64_t line)
{
    struct jc_feed *feed = context;

    (void)line;
    feed->messages[feed->message_count].rejection = reason;
}

static void count_message(struct jc_feed_counts *counts, const struct message *message,
                          const enum jc_merged *outcomes)
{
    struct jc_sender_counts sent = {.messages = 1};
    enum jc_reject rejection =
        message->report_count > 0 ? JC_REJECT_NO_POSITION : message->rejection;

    for (size_t i = 0; i < message->report_count; i++) {
        sent.changes += jc_merged_is_change(outcomes[i]);
        sent.disputes += outcomes[i] == JC_MERGED_DISPUTED;
        if (outcomes[i] != JC_MERGED_NO_POSITION)
            rejection = JC_REJECT_NONE;
    }
    if (rejection != JC_REJECT_NONE)
        counts->rejected[rejection]++;
    else if (message->report_count == 0)
        counts->ignored++;
    else
        counts->accepted++;
    counts->received++;

    sent.rejected = rejection != JC_REJECT_NONE && rejection != JC_REJECT_BLOCKED;
    if (message->source.kind == JC_SOURCE_FEED)
        jc_senders_count(&counts->senders, &message->source, sent);
}

static void count_messages(struct jc_feed *feed)
{
    pthread_mutex_lock(&feed->mutex);
    for (size_t i = 0, first = 0; i < feed->message_count;
         first += feed->messages[i++].report_count)
        count_message(&feed->counts, &feed->messages[i],
                      feed->messages[i].report_count > 0 ? &feed->outcomes.items[first] : NULL);
    pthread_mutex_unlock(&feed->mutex);
}

/* Commits some of the frames from *next on, and moves it past them. A failure changes nothing. */
static enum jc_status commit_some(struct jc_feed *feed, const struct jc_batch *frames, size_t *next,
                                  struct jc_error *err)
{
    const struct jc_sink sink = {accept_report, reject_message, feed, admit_sender};
    const size_t most = JC_MIN(frames->entries.count - *next, COMMIT_MESSAGES);

    feed->reports.count = feed->outcomes.count = feed->message_count = 0;
    for (; feed->message_count < most && feed->reports.count < COMMIT_REPORTS;
         feed->message_count++) {
        const struct jc_keyed_record frame = jc_batch_record(frames, *next + feed->message_count);

        feed->messages[feed->message_count] = (struct message){.rejection = JC_REJECT_NONE};
        JC_TRY(jc_eddn_decode(feed->decoder, frame.bytes, frame.size, &sink, err));
    }
    if (feed->reports.count > 0)
        JC_TRY(jc_store_ingest(feed->store, feed->reports.items, feed->reports.count,
                               feed->outcomes.items, err));
    count_messages(feed);
    *next += feed->message_count;
    return JC_OK;
}

static void set_fault(struct jc_feed *feed, enum jc_status status, const struct jc_error *err)
{
    const enum jc_status was = feed->counts.fault.status;

    if (status == was)
        return;
    if (status == JC_OK)
        jc_log(JC_LOG_INFO, "the feed is committing again");
    else
        jc_log(JC_LOG_ERROR, "the feed waits until it can commit: %s", err->text);
    pthread_mutex_lock(&feed->mutex);
    feed->counts.fault = (struct jc_fault){status, *err};
    pthread_mutex_unlock(&feed->mutex);
}

/* A full disk may be mended, so frames are kept for as long as the server runs. False if it stops
 * first. */
static bool commit_all(struct jc_feed *feed, const struct jc_batch *frames)
{
    struct jc_error err = {""};
    bool last_try = false;

    for (size_t next = 0; next < frames->entries.count;) {
        const enum jc_status status = commit_some(feed, frames, &next, &err);

        feed->turned_s = jc_monotonic_s();
        set_fault(feed, status, &err);
        if (status != JC_OK && last_try) {
            jc_log(JC_LOG_ERROR, "stopping without the latest messages, which will show as a gap");
            return false;
        }
        last_try = status != JC_OK && jc_inbox_await_close(&feed->inbox, RETRY_S);
    }
    return true;
}

/* A note that fails loses nothing: the next says it all, and with none the gap is only wider. */
static void note_heard(struct jc_feed *feed, const struct jc_spans *heard, bool last)
{
    struct jc_error ignored;

    if (heard->count == 0)
        return;
    const int64_t span_ms = heard->items[heard->count - 1].from_ms;
    if (!last && span_ms == feed->noted_ms && feed->turned_s < feed->noted_s + NOTE_EVERY_S)
        return;
    if (jc_store_hear(feed->store, heard, &ignored) == JC_OK) {
        feed->noted_s = feed->turned_s;
        feed->noted_ms = jc_spans_end_ms(heard);
        jc_inbox_forget(&feed->inbox, feed->noted_ms);
    }
}

static void *run(void *context)
{
    struct jc_feed *feed = context;
    struct jc_batch frames = {0};
    struct jc_spans heard;

    for (bool open = true; open;) {
        open = jc_inbox_take(&feed->inbox, IDLE_S, &frames, &heard);
        feed->turned_s = jc_monotonic_s();
        if (!commit_all(feed, &frames))
            break;
        note_heard(feed, &heard, !open);
    }
    jc_batch_release(&frames);
    return NULL;
}

enum jc_status jc_feed_start(struct jc_store *store, const struct jc_relays *relays,
                             const struct jc_blocked_senders *blocked, struct jc_feed **out,
                             struct jc_error *err)
{
    struct jc_feed *feed = calloc(1, sizeof *feed);

    *out = NULL;
    if (feed == NULL)
        return jc_fail_nomem(err);
    feed->store = store;
    feed->blocked = *blocked;
    feed->counts.relays = (unsigned)relays->count;
    feed->turned_s = jc_monotonic_s();
    jc_inbox_init(&feed->inbox, relays->silence_s);
    pthread_mutex_init(&feed->mutex, NULL);

    enum jc_status status = jc_eddn_open(&feed->decoder, err);
    if (status == JC_OK)
        status = jc_thread_start(&feed->thread, run, feed, err);
    if (status == JC_OK)
        status = jc_subscriber_start(relays, &feed->inbox, &feed->subscriber, err);
    if (status == JC_OK)
        *out = feed;
    else
        jc_feed_stop(feed);
    return status;
}

void jc_feed_stop(struct jc_feed *feed)
{
    if (feed == NULL)
        return;
    jc_subscriber_stop(feed->subscriber);
    jc_inbox_close(&feed->inbox);
    jc_thread_join(&feed->thread);

    jc_eddn_close(feed->decoder);
    jc_inbox_release(&feed->inbox);
    pthread_mutex_destroy(&feed->mutex);
    free(feed->reports.items);
    free(feed->outcomes.items);
    free(feed);
}

void jc_feed_block(struct jc_feed *feed, const struct jc_blocked_senders *blocked)
{
    pthread_mutex_lock(&feed->mutex);
    feed->blocked = *blocked;
    pthread_mutex_unlock(&feed->mutex);
}

struct jc_feed_counts jc_feed_counts(struct jc_feed *feed)
{
    if (feed == NULL)
        return JC_NO_FEED;

    const struct jc_inbox_counts inbox = jc_inbox_counts(&feed->inbox);
    pthread_mutex_lock(&feed->mutex);
    struct jc_feed_counts counts = feed->counts;
    pthread_mutex_unlock(&feed->mutex);

    jc_senders_sort(&counts.senders);
    counts.dropped = inbox.dropped;
    counts.received += inbox.dropped;
    counts.queued_bytes = inbox.queued_bytes;
    counts.reconnects = jc_subscriber_reconnects(feed->subscriber);
    counts.connected = jc_subscriber_connected(feed->subscriber);
    counts.heard = inbox.heard;
    counts.hears = inbox.hears;
    counts.last_message_age_s = inbox.last_put_s < 0 ? -1 : jc_monotonic_s() - inbox.last_put_s;
    return counts;
}

double jc_feed_turned_s(const struct jc_feed *feed)
{
    if (feed == NULL)
        return jc_monotonic_s();
    return fmin(feed->turned_s, jc_subscriber_turned_s(feed->subscriber));
}
