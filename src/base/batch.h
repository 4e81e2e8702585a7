/* Keyed records in memory, and their stable sort. A zeroed batch is empty. */
#ifndef JC_BASE_BATCH_H
#define JC_BASE_BATCH_H

#include <stdint.h>

#include "base/array.h"

struct jc_keyed_record {
    uint64_t key;
    const uint8_t *bytes;
    size_t size;
};

/* Orders two records whose keys are equal. */
typedef int jc_tie_break(const struct jc_keyed_record *a, const struct jc_keyed_record *b);

struct jc_batch_entry {
    uint64_t key;
    uint32_t offset, size;
};

struct jc_batch {
    JC_ARRAY(struct jc_batch_entry) entries, scratch;
    JC_ARRAY(uint8_t) bytes; /* Under 4 GiB. */
};

/* These return false when memory is short. The tie break may be NULL. */
JC_MUST_USE bool jc_batch_add(struct jc_batch *batch, uint64_t key, const void *bytes, size_t size);
JC_MUST_USE bool jc_batch_add_all(struct jc_batch *batch, const struct jc_batch *others);
JC_MUST_USE bool jc_batch_sort(struct jc_batch *batch, jc_tie_break *tie_break);

static inline struct jc_keyed_record jc_batch_record(const struct jc_batch *batch, size_t index)
{
    const struct jc_batch_entry entry = batch->entries.items[index];

    return (struct jc_keyed_record){entry.key, batch->bytes.items + entry.offset, entry.size};
}

/* In a sorted batch, the index of the first record whose key is not below that one. */
size_t jc_batch_search(const struct jc_batch *batch, uint64_t key);

static inline bool jc_batch_has(const struct jc_batch *sorted, uint64_t key)
{
    const size_t index = jc_batch_search(sorted, key);

    return index < sorted->entries.count && sorted->entries.items[index].key == key;
}

/* Empties it, and keeps its memory. */
static inline void jc_batch_clear(struct jc_batch *batch)
{
    batch->entries.count = batch->bytes.count = 0;
}

/* The memory that its records take. */
static inline size_t jc_batch_weight(const struct jc_batch *batch)
{
    return batch->bytes.count + batch->entries.count * sizeof *batch->entries.items;
}

/* Leaves it empty. */
void jc_batch_release(struct jc_batch *batch);

#endif
