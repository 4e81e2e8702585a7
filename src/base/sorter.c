#include "base/sorter.h"

#include <stdlib.h>

#include "base/thread.h"

/* Few enough that a batch passes from one core to the other through their shared cache. */
enum { MERGED_RECORDS = 32 << 10 };

/* Its own cache lines keep the two threads from slowing each other. */
struct __attribute__((aligned(64))) errand {
    struct jc_spill *spill;
    struct jc_batch batch;
    enum jc_status status;
    struct jc_error err;
};

struct jc_sorter {
    struct errand errand; /* It belongs to the thread while there is one. */
    struct jc_thread thread;

    const char *dir;
    size_t batch_bytes;
    jc_tie_break *tie_break;
    uint64_t count;

    struct jc_batch batch;
    bool reading;
    size_t next; /* In the batch. */
};

enum jc_status jc_sorter_open(const char *dir, size_t batch_bytes, jc_tie_break *tie_break,
                              struct jc_sorter **out, struct jc_error *err)
{
    *out = aligned_alloc(_Alignof(struct jc_sorter), sizeof **out);
    if (*out == NULL)
        return jc_fail_nomem(err);
    **out = (struct jc_sorter){.dir = dir, .batch_bytes = batch_bytes, .tie_break = tie_break};
    return JC_OK;
}

void jc_sorter_clear(struct jc_sorter *sorter)
{
    jc_thread_join(&sorter->thread);
    jc_spill_close(sorter->errand.spill);
    jc_batch_clear(&sorter->errand.batch);
    jc_batch_clear(&sorter->batch);
    sorter->errand = (struct errand){.batch = sorter->errand.batch};
    sorter->count = sorter->next = 0;
    sorter->reading = false;
}

void jc_sorter_close(struct jc_sorter *sorter)
{
    if (sorter == NULL)
        return;
    jc_sorter_clear(sorter);
    jc_batch_release(&sorter->errand.batch);
    jc_batch_release(&sorter->batch);
    free(sorter);
}

static void *write_batch(void *context)
{
    struct errand *errand = context;

    errand->status = jc_spill_write(errand->spill, &errand->batch, &errand->err);
    return NULL;
}

static void *read_batch(void *context)
{
    struct errand *errand = context;

    errand->status = jc_spill_read(errand->spill, &errand->batch, MERGED_RECORDS, &errand->err);
    return NULL;
}

/* Waits for the thread, trades batches with it, and sends it off again. */
static enum jc_status trade(struct jc_sorter *sorter, void *(*job)(void *), struct jc_error *err)
{
    struct errand *errand = &sorter->errand;

    jc_thread_join(&sorter->thread);
    if (errand->status != JC_OK) {
        *err = errand->err;
        return errand->status;
    }

    const struct jc_batch ours = sorter->batch;
    sorter->batch = errand->batch;
    errand->batch = ours;
    sorter->next = 0;
    return jc_thread_start(&sorter->thread, job, errand, err);
}

enum jc_status jc_sorter_add(struct jc_sorter *sorter, uint64_t key, const void *bytes, size_t size,
                             struct jc_error *err)
{
    if (jc_batch_weight(&sorter->batch) >= sorter->batch_bytes && sorter->dir != NULL) {
        if (sorter->errand.spill == NULL)
            JC_TRY(jc_spill_open(sorter->dir, sorter->tie_break, &sorter->errand.spill, err));
        JC_TRY(trade(sorter, write_batch, err));
    }
    sorter->count++;
    return jc_batch_add(&sorter->batch, key, bytes, size) ? JC_OK : jc_fail_nomem(err);
}

uint64_t jc_sorter_count(const struct jc_sorter *sorter)
{
    return sorter->count;
}

static enum jc_status refill(struct jc_sorter *sorter, struct jc_error *err)
{
    const bool first = !sorter->reading;

    sorter->reading = true;
    if (sorter->errand.spill == NULL)
        return !first || jc_batch_sort(&sorter->batch, sorter->tie_break) ? JC_OK
                                                                          : jc_fail_nomem(err);
    if (first) {
        JC_TRY(trade(sorter, write_batch, err));
        jc_batch_release(&sorter->batch);
        JC_TRY(trade(sorter, read_batch, err));
        jc_batch_release(&sorter->batch);
    }
    return trade(sorter, read_batch, err);
}

enum jc_status jc_sorter_next(struct jc_sorter *sorter, struct jc_keyed_record *record,
                              struct jc_error *err)
{
    if (!sorter->reading || sorter->next == sorter->batch.entries.count)
        JC_TRY(refill(sorter, err));
    *record = sorter->next < sorter->batch.entries.count
                  ? jc_batch_record(&sorter->batch, sorter->next++)
                  : (struct jc_keyed_record){0};
    return JC_OK;
}
