#include "base/spill.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

/* A run is a series of blocks, each of whole records and compressed by itself. */
enum {
    BLOCK_BYTES = 32 << 10,
    STRIDE_BLOCKS = 32, /* The disk is asked for this many at a time, ahead of need. */
    PREFETCH_RECORDS = 16,
};

/* Before each record's bytes. The steps between sorted keys compress better than the keys. */
struct __attribute__((packed)) record_head {
    uint64_t key_step;
    uint16_t size;
};

struct run {
    size_t first_block, next_block, end_block;
    uint8_t *block;
    size_t used, size;
    struct jc_keyed_record record; /* Its bytes are in the block. */
};

struct jc_spill {
    jc_tie_break *tie_break;
    struct jc_draft file;
    JC_ARRAY(uint64_t) block_ends;
    JC_ARRAY(struct run) runs;
    bool reading;
    JC_ARRAY(struct run *) heap; /* While reading: the runs that have records left, least first. */
    char compressed[LZ4_COMPRESSBOUND(BLOCK_BYTES)];
};

enum jc_status jc_spill_open(const char *dir, jc_tie_break *tie_break, struct jc_spill **out,
                             struct jc_error *err)
{
    struct jc_spill *spill = calloc(1, sizeof *spill);

    *out = NULL;
    if (spill == NULL)
        return jc_fail_nomem(err);
    spill->tie_break = tie_break;

    const enum jc_status status = jc_draft_open(&spill->file, dir, err);
    if (status == JC_OK)
        *out = spill;
    else
        jc_spill_close(spill);
    return status;
}

void jc_spill_close(struct jc_spill *spill)
{
    if (spill == NULL)
        return;
    for (size_t i = 0; i < spill->runs.count; i++)
        free(spill->runs.items[i].block);
    jc_draft_close(&spill->file);
    free(spill->block_ends.items);
    free(spill->runs.items);
    free(spill->heap.items);
    free(spill);
}

static enum jc_status write_block(struct jc_spill *spill, const uint8_t *block, size_t size,
                                  struct jc_error *err)
{
    /* With room for the worst case, this cannot fail. */
    const int compressed_size = LZ4_compress_default((const char *)block, spill->compressed,
                                                     (int)size, sizeof spill->compressed);

    JC_TRY(jc_draft_append(&spill->file, spill->compressed, (size_t)compressed_size, err));
    return JC_ARRAY_PUSH(&spill->block_ends, spill->file.size) ? JC_OK : jc_fail_nomem(err);
}

/* Most records straddle two cache lines. */
static void prefetch(struct jc_keyed_record record)
{
    __builtin_prefetch(record.bytes);
    __builtin_prefetch(record.bytes + record.size - 1);
}

enum jc_status jc_spill_write(struct jc_spill *spill, struct jc_batch *batch, struct jc_error *err)
{
    uint64_t last_key = 0;
    size_t used = 0;

    if (spill->runs.count == JC_SPILL_RUNS_MAX)
        return jc_fail(err, JC_E_TOO_LARGE, "there is too much to sort at once: split the input");
    if (!JC_ARRAY_PUSH(&spill->runs, (struct run){0}))
        return jc_fail_nomem(err);
    struct run *run = &spill->runs.items[spill->runs.count - 1];
    run->first_block = run->next_block = spill->block_ends.count;
    run->block = malloc(BLOCK_BYTES);
    if (run->block == NULL || !jc_batch_sort(batch, spill->tie_break))
        return jc_fail_nomem(err);

    for (size_t i = 0; i < batch->entries.count; i++) {
        const struct jc_keyed_record record = jc_batch_record(batch, i);
        const struct record_head head = {record.key - last_key, (uint16_t)record.size};

        if (i + PREFETCH_RECORDS < batch->entries.count)
            prefetch(jc_batch_record(batch, i + PREFETCH_RECORDS));
        if (used + sizeof head + record.size > BLOCK_BYTES) {
            JC_TRY(write_block(spill, run->block, used, err));
            used = 0;
        }
        memcpy(mempcpy(run->block + used, &head, sizeof head), record.bytes, record.size);
        used += sizeof head + record.size;
        last_key = record.key;
    }
    JC_TRY(write_block(spill, run->block, used, err));
    run->end_block = spill->block_ends.count;
    jc_batch_clear(batch);
    return JC_OK;
}

/* Where a block of the run begins in the file or, past its last, where the run ends. */
static uint64_t start_of(const struct jc_spill *spill, const struct run *run, size_t block)
{
    block = JC_MIN(block, run->end_block);
    return block > 0 ? spill->block_ends.items[block - 1] : 0;
}

static enum jc_status fail_damaged(const struct jc_spill *spill, struct jc_error *err)
{
    return jc_fail(err, JC_E_IO, "a temporary file in %s came back damaged", spill->file.dir);
}

static enum jc_status read_block(struct jc_spill *spill, struct run *run, struct jc_error *err)
{
    const size_t block = run->next_block++;
    const uint64_t start = start_of(spill, run, block);
    const size_t compressed_size = start_of(spill, run, block + 1) - start;

    if ((block - run->first_block) % STRIDE_BLOCKS == 1) {
        jc_draft_discard(&spill->file, start_of(spill, run, run->first_block), start);
        jc_draft_expect(&spill->file, start_of(spill, run, block + STRIDE_BLOCKS),
                        start_of(spill, run, block + 2 * STRIDE_BLOCKS));
    }
    JC_TRY(jc_draft_read(&spill->file, start, spill->compressed, compressed_size, err));

    const int size = LZ4_decompress_safe(spill->compressed, (char *)run->block,
                                         (int)compressed_size, BLOCK_BYTES);
    if (size < 0)
        return fail_damaged(spill, err);
    run->size = (size_t)size;
    run->used = 0;
    return JC_OK;
}

static enum jc_status read_record(struct jc_spill *spill, struct run *run, struct jc_error *err)
{
    struct record_head head;

    if (run->used == run->size)
        JC_TRY(read_block(spill, run, err));
    if (run->used + sizeof head > run->size)
        return fail_damaged(spill, err);
    memcpy(&head, run->block + run->used, sizeof head);
    run->used += sizeof head;
    if (head.size > JC_SPILL_RECORD_MAX || run->used + head.size > run->size)
        return fail_damaged(spill, err);
    run->record = (struct jc_keyed_record){run->record.key + head.key_step, run->block + run->used,
                                           head.size};
    run->used += head.size;
    return JC_OK;
}

/* Among equals the earlier run goes first, which keeps the sort stable. */
static bool precedes(const struct jc_spill *spill, const struct run *a, const struct run *b)
{
    if (a->record.key != b->record.key)
        return a->record.key < b->record.key;
    const int order = spill->tie_break != NULL ? spill->tie_break(&a->record, &b->record) : 0;
    return order != 0 ? order < 0 : a < b;
}

static void sift_down(struct jc_spill *spill, size_t at)
{
    struct run **heap = spill->heap.items, *sinking = heap[at];

    for (size_t child; (child = 2 * at + 1) < spill->heap.count; at = child) {
        child += child + 1 < spill->heap.count && precedes(spill, heap[child + 1], heap[child]);
        if (precedes(spill, sinking, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static enum jc_status start_merge(struct jc_spill *spill, struct jc_error *err)
{
    spill->reading = true;
    for (size_t i = 0; i < spill->runs.count; i++) {
        JC_TRY(read_record(spill, &spill->runs.items[i], err));
        if (!JC_ARRAY_PUSH(&spill->heap, &spill->runs.items[i]))
            return jc_fail_nomem(err);
    }
    for (size_t i = spill->heap.count / 2; i-- > 0;)
        sift_down(spill, i);
    return JC_OK;
}

static enum jc_status advance_merge(struct jc_spill *spill, struct jc_error *err)
{
    struct run *least = spill->heap.items[0];

    if (least->used == least->size && least->next_block == least->end_block)
        spill->heap.items[0] = spill->heap.items[--spill->heap.count];
    else
        JC_TRY(read_record(spill, least, err));
    sift_down(spill, 0);
    return JC_OK;
}

enum jc_status jc_spill_read(struct jc_spill *spill, struct jc_batch *batch, size_t most,
                             struct jc_error *err)
{
    if (!spill->reading)
        JC_TRY(start_merge(spill, err));
    jc_batch_clear(batch);
    while (batch->entries.count < most && spill->heap.count > 0) {
        const struct jc_keyed_record *least = &spill->heap.items[0]->record;

        if (!jc_batch_add(batch, least->key, least->bytes, least->size))
            return jc_fail_nomem(err);
        JC_TRY(advance_merge(spill, err));
    }
    return JC_OK;
}
