/* The queue between the thread that receives frames and the one that commits them. It is bounded
 * in bytes, and putting never waits: a relay drops what a slow subscriber leaves, without a word.
 * It also keeps the times in which no frame was missed. */
#ifndef JC_FEED_INBOX_H
#define JC_FEED_INBOX_H

#include <pthread.h>

#include "base/batch.h"
#include "base/spans.h"

/* Over an hour of the real feed at its peak. */
enum { JC_INBOX_MAX_BYTES = 128 << 20 };

struct jc_inbox_counts {
    uint64_t dropped;
    size_t queued_bytes;
    double last_put_s; /* On the monotonic clock; negative before the first. */
    struct jc_spans heard;
    bool hears; /* The span of the latest frame is still growing. */
};

struct jc_inbox {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    struct jc_batch frames;
    struct jc_inbox_counts counts;
    int64_t heard_ms, silence_ms;
    bool closed;
};

/* Frames that come farther apart than `silence_s` have a gap between them. */
void jc_inbox_init(struct jc_inbox *inbox, double silence_s);
void jc_inbox_release(struct jc_inbox *inbox);

/* Copies the frame in, or counts it as dropped. */
void jc_inbox_put(struct jc_inbox *inbox, const void *frame, size_t size);

/* Says that frames could arrive at that time, or that they no longer can. */
void jc_inbox_hear(struct jc_inbox *inbox, int64_t at_ms);
void jc_inbox_deafen(struct jc_inbox *inbox);

/* Waits up to that long for frames, and replaces the contents of *frames with all of them. Every
 * frame of *heard has then been taken. False if the inbox is closed, and these are the last. */
bool jc_inbox_take(struct jc_inbox *inbox, double wait_s, struct jc_batch *frames,
                   struct jc_spans *heard);

/* Forgets what was heard before that time, now that the store knows. A revert may take it back. */
void jc_inbox_forget(struct jc_inbox *inbox, int64_t before_ms);

void jc_inbox_close(struct jc_inbox *inbox);

/* Waits up to that long for the inbox to be closed, and says whether it is. */
bool jc_inbox_await_close(struct jc_inbox *inbox, double wait_s);

struct jc_inbox_counts jc_inbox_counts(struct jc_inbox *inbox);

#endif
