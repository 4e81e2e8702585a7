#include "base/sorter.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/thread.h"

/* A run is a series of LZ4 blocks. In a block, each record follows its key's step and its size. */
enum {
    BLOCK_BYTES = 64 << 10,
    RECORD_HEAD = sizeof(uint64_t) + sizeof(uint16_t),
    STRIDE_BLOCKS = 32, /* The disk is asked for this many at a time, ahead of need. */
    PREFETCH_RECORDS = 16,
};

struct run {
    size_t first_block, next_block, end_block;
    uint8_t *block;
    size_t used, size;
    struct jc_record record;
};

struct jc_sorter {
    const char *dir;
    size_t batch_bytes;
    jc_tie_break *tie_break;
    uint64_t count;
    struct jc_batch filling;

    /* These belong to the spilling thread while there is one. */
    struct jc_batch spilling;
    struct jc_draft file;
    JC_ARRAY(uint64_t) block_ends;
    JC_ARRAY(struct run) runs;
    char *compressed;
    enum jc_status spill_status;
    struct jc_error spill_err;

    struct jc_thread thread;

    bool reading;
    size_t next_in_memory;
    JC_ARRAY(struct run *) heap; /* The runs that have records left, least first. */
};

enum jc_status jc_sorter_open(const char *dir, size_t batch_bytes, jc_tie_break *tie_break,
                              struct jc_sorter **out, struct jc_error *err)
{
    *out = malloc(sizeof **out);
    if (*out == NULL)
        return jc_fail_nomem(err);
    **out = (struct jc_sorter){.dir = dir, .batch_bytes = batch_bytes, .tie_break = tie_break};
    return JC_OK;
}

static enum jc_status write_block(struct jc_sorter *sorter, const uint8_t *block, size_t size,
                                  struct jc_error *err)
{
    const int compressed = LZ4_compress_default((const char *)block, sorter->compressed, (int)size,
                                                LZ4_COMPRESSBOUND(BLOCK_BYTES));

    JC_TRY(jc_draft_append(&sorter->file, sorter->compressed, (size_t)compressed, err));
    return JC_ARRAY_PUSH(&sorter->block_ends, sorter->file.size) ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status write_run(struct jc_sorter *sorter, struct jc_error *err)
{
    struct jc_batch *batch = &sorter->spilling;
    uint64_t last_key = 0;
    size_t used = 0;

    if (!JC_ARRAY_PUSH(&sorter->runs, (struct run){0}))
        return jc_fail_nomem(err);
    struct run *run = &sorter->runs.items[sorter->runs.count - 1];
    run->first_block = run->next_block = sorter->block_ends.count;
    run->block = malloc(BLOCK_BYTES);
    if (run->block == NULL || !jc_batch_sort(batch, sorter->tie_break))
        return jc_fail_nomem(err);

    for (size_t i = 0; i < batch->entries.count; i++) {
        const struct jc_record record = jc_batch_record(batch, i);
        const uint16_t size = (uint16_t)record.size;
        const uint64_t step = record.key - last_key;

        if (i + PREFETCH_RECORDS < batch->entries.count)
            __builtin_prefetch(jc_batch_record(batch, i + PREFETCH_RECORDS).bytes);
        if (used + RECORD_HEAD + size > BLOCK_BYTES) {
            JC_TRY(write_block(sorter, run->block, used, err));
            used = 0;
        }
        last_key = record.key;
        memcpy(run->block + used, &step, sizeof step);
        memcpy(run->block + used + sizeof step, &size, sizeof size);
        memcpy(run->block + used + RECORD_HEAD, record.bytes, size);
        used += RECORD_HEAD + size;
    }
    JC_TRY(write_block(sorter, run->block, used, err));
    run->end_block = sorter->block_ends.count;
    batch->entries.count = batch->bytes.count = 0;
    return JC_OK;
}

static void *spill_thread(void *context)
{
    struct jc_sorter *sorter = context;

    sorter->spill_status = write_run(sorter, &sorter->spill_err);
    return NULL;
}

static enum jc_status await_spill(struct jc_sorter *sorter, struct jc_error *err)
{
    jc_thread_join(&sorter->thread);
    if (sorter->spill_status != JC_OK)
        *err = sorter->spill_err;
    return sorter->spill_status;
}

static enum jc_status start_spill(struct jc_sorter *sorter, struct jc_error *err)
{
    JC_TRY(await_spill(sorter, err));
    if (sorter->runs.count == JC_SORTER_RUNS_MAX)
        return jc_fail(err, JC_E_TOO_LARGE, "more than %llu records are too many to sort at once",
                       (unsigned long long)sorter->count);
    if (sorter->compressed == NULL) {
        JC_TRY(jc_draft_open(&sorter->file, sorter->dir, err));
        sorter->compressed = malloc(LZ4_COMPRESSBOUND(BLOCK_BYTES));
        if (sorter->compressed == NULL)
            return jc_fail_nomem(err);
    }

    const struct jc_batch emptied = sorter->spilling;
    sorter->spilling = sorter->filling;
    sorter->filling = emptied;
    return jc_thread_start(&sorter->thread, spill_thread, sorter, err);
}

enum jc_status jc_sorter_add(struct jc_sorter *sorter, uint64_t key, const void *bytes, size_t size,
                             struct jc_error *err)
{
    const struct jc_batch *batch = &sorter->filling;
    const size_t held = batch->bytes.count + batch->entries.count * sizeof *batch->entries.items;

    if (held >= sorter->batch_bytes && sorter->dir != NULL)
        JC_TRY(start_spill(sorter, err));
    sorter->count++;
    return jc_batch_add(&sorter->filling, key, bytes, size) ? JC_OK : jc_fail_nomem(err);
}

uint64_t jc_sorter_count(const struct jc_sorter *sorter)
{
    return sorter->count;
}

/* Where a block of the run begins in the file or, past its last, where the run ends. */
static uint64_t start_of(const struct jc_sorter *sorter, const struct run *run, size_t block)
{
    block = JC_MIN(block, run->end_block);
    return block > 0 ? sorter->block_ends.items[block - 1] : 0;
}

static enum jc_status read_block(struct jc_sorter *sorter, struct run *run, struct jc_error *err)
{
    const size_t block = run->next_block++;
    const uint64_t start = start_of(sorter, run, block);
    const size_t compressed = start_of(sorter, run, block + 1) - start;

    if ((block - run->first_block) % STRIDE_BLOCKS == 1) {
        jc_draft_discard(&sorter->file, start_of(sorter, run, run->first_block), start);
        jc_draft_expect(&sorter->file, start_of(sorter, run, block + STRIDE_BLOCKS),
                        start_of(sorter, run, block + 2 * STRIDE_BLOCKS));
    }
    JC_TRY(jc_draft_read(&sorter->file, start, sorter->compressed, compressed, err));
    const int size =
        LZ4_decompress_safe(sorter->compressed, (char *)run->block, (int)compressed, BLOCK_BYTES);
    if (size <= 0)
        return jc_fail(err, JC_E_IO, "a temporary file in %s came back damaged", sorter->dir);
    run->size = (size_t)size;
    run->used = 0;
    return JC_OK;
}

static enum jc_status read_record(struct jc_sorter *sorter, struct run *run, struct jc_error *err)
{
    uint64_t step;
    uint16_t size;

    if (run->used == run->size)
        JC_TRY(read_block(sorter, run, err));
    memcpy(&step, run->block + run->used, sizeof step);
    memcpy(&size, run->block + run->used + sizeof step, sizeof size);
    run->record.key += step;
    run->record.bytes = run->block + run->used + RECORD_HEAD;
    run->record.size = size;
    run->used += RECORD_HEAD + size;
    return JC_OK;
}

/* Among equals the earlier run goes first, which keeps the sort stable. */
static bool precedes(const struct jc_sorter *sorter, const struct run *a, const struct run *b)
{
    if (a->record.key != b->record.key)
        return a->record.key < b->record.key;
    const int order = sorter->tie_break != NULL ? sorter->tie_break(&a->record, &b->record) : 0;
    return order != 0 ? order < 0 : a < b;
}

static void sift_down(struct jc_sorter *sorter, size_t at)
{
    struct run **heap = sorter->heap.items, *sinking = heap[at];

    for (size_t child; (child = 2 * at + 1) < sorter->heap.count; at = child) {
        child += child + 1 < sorter->heap.count && precedes(sorter, heap[child + 1], heap[child]);
        if (precedes(sorter, sinking, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static enum jc_status start_merge(struct jc_sorter *sorter, struct jc_error *err)
{
    JC_TRY(start_spill(sorter, err));
    JC_TRY(await_spill(sorter, err));
    jc_batch_release(&sorter->filling);
    jc_batch_release(&sorter->spilling);

    for (size_t i = 0; i < sorter->runs.count; i++) {
        JC_TRY(read_record(sorter, &sorter->runs.items[i], err));
        if (!JC_ARRAY_PUSH(&sorter->heap, &sorter->runs.items[i]))
            return jc_fail_nomem(err);
    }
    for (size_t i = sorter->heap.count / 2; i-- > 0;)
        sift_down(sorter, i);
    return JC_OK;
}

static enum jc_status advance_merge(struct jc_sorter *sorter, struct jc_error *err)
{
    struct run *least = sorter->heap.items[0];

    if (least->used == least->size && least->next_block == least->end_block)
        sorter->heap.items[0] = sorter->heap.items[--sorter->heap.count];
    else
        JC_TRY(read_record(sorter, least, err));
    sift_down(sorter, 0);
    return JC_OK;
}

enum jc_status jc_sorter_next(struct jc_sorter *sorter, struct jc_record *record,
                              struct jc_error *err)
{
    if (sorter->heap.count > 0)
        JC_TRY(advance_merge(sorter, err));
    else if (!sorter->reading && sorter->compressed != NULL)
        JC_TRY(start_merge(sorter, err));
    else if (!sorter->reading && !jc_batch_sort(&sorter->filling, sorter->tie_break))
        return jc_fail_nomem(err);
    sorter->reading = true;

    if (sorter->heap.count > 0)
        *record = sorter->heap.items[0]->record;
    else if (sorter->next_in_memory < sorter->filling.entries.count)
        *record = jc_batch_record(&sorter->filling, sorter->next_in_memory++);
    else
        *record = (struct jc_record){0};
    return JC_OK;
}

void jc_sorter_close(struct jc_sorter *sorter)
{
    if (sorter == NULL)
        return;
    jc_thread_join(&sorter->thread);
    for (size_t i = 0; i < sorter->runs.count; i++)
        free(sorter->runs.items[i].block);
    jc_batch_release(&sorter->filling);
    jc_batch_release(&sorter->spilling);
    jc_draft_close(&sorter->file);
    free(sorter->block_ends.items);
    free(sorter->runs.items);
    free(sorter->heap.items);
    free(sorter->compressed);
    free(sorter);
}
