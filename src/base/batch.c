#include "base/batch.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, RADIX_WORTH_IT = 256 };

struct ordering {
    const uint8_t *bytes;
    jc_tie_break *tie_break;
};

bool jc_batch_add(struct jc_batch *batch, uint64_t key, const void *bytes, size_t size)
{
    const struct jc_batch_entry entry = {key, (uint32_t)batch->bytes.count, (uint32_t)size};

    /* With the spare byte, even an empty record has an address. */
    if (batch->bytes.count + size > UINT32_MAX || !JC_ARRAY_RESERVE(&batch->bytes, size + 1) ||
        !JC_ARRAY_PUSH(&batch->entries, entry))
        return false;
    memcpy(batch->bytes.items + entry.offset, bytes, size);
    batch->bytes.count += size;
    return true;
}

static int compare_entries(const void *left, const void *right, void *context)
{
    const struct jc_batch_entry *a = left, *b = right;
    const struct ordering *ordering = context;
    int order = JC_ORDER(a->key, b->key);

    if (order == 0 && ordering->tie_break != NULL)
        order = ordering->tie_break(
            &(struct jc_keyed_record){a->key, ordering->bytes + a->offset, a->size},
            &(struct jc_keyed_record){b->key, ordering->bytes + b->offset, b->size});
    return order != 0 ? order : JC_ORDER(a->offset, b->offset);
}

static void sort_by_digit(const struct jc_batch_entry *from, struct jc_batch_entry *to,
                          size_t count, unsigned shift)
{
    uint32_t starts[DIGITS] = {0};

    for (size_t i = 0; i < count; i++)
        starts[from[i].key >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, start = 0; digit < DIGITS; digit++) {
        const uint32_t many = starts[digit];

        starts[digit] = start;
        start += many;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
}

/* Least significant digit first, passing over the bits in which no two keys differ. */
static void sort_by_key(struct jc_batch *batch)
{
    struct jc_batch_entry *from = batch->entries.items, *to = batch->scratch.items;
    const size_t count = batch->entries.count;
    uint64_t varying = 0;

    for (size_t i = 1; i < count; i++)
        varying |= from[i].key ^ from[0].key;
    while (varying != 0) {
        const unsigned shift = (unsigned)__builtin_ctzll(varying);
        struct jc_batch_entry *sorted = to;

        sort_by_digit(from, to, count, shift);
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        to = from;
        from = sorted;
    }
    if (from != batch->entries.items)
        memcpy(batch->entries.items, from, count * sizeof *from);
}

bool jc_batch_sort(struct jc_batch *batch, jc_tie_break *tie_break)
{
    struct ordering ordering = {batch->bytes.items, tie_break};
    struct jc_batch_entry *entries = batch->entries.items;
    const size_t count = batch->entries.count;

    if (count < RADIX_WORTH_IT) {
        if (count > 1)
            qsort_r(entries, count, sizeof *entries, compare_entries, &ordering);
        return true;
    }
    if (!JC_ARRAY_RESERVE(&batch->scratch, count))
        return false;
    sort_by_key(batch);
    for (size_t first = 0, end = 0; tie_break != NULL && first < count; first = end) {
        while (end < count && entries[end].key == entries[first].key)
            end++;
        if (end - first > 1)
            qsort_r(entries + first, end - first, sizeof *entries, compare_entries, &ordering);
    }
    return true;
}

bool jc_batch_add_all(struct jc_batch *batch, const struct jc_batch *others)
{
    for (size_t i = 0; i < others->entries.count; i++) {
        const struct jc_keyed_record record = jc_batch_record(others, i);

        if (!jc_batch_add(batch, record.key, record.bytes, record.size))
            return false;
    }
    return true;
}

size_t jc_batch_search(const struct jc_batch *batch, uint64_t key)
{
    const struct jc_batch_entry *entries = batch->entries.items;
    size_t first = 0, count = batch->entries.count;

    for (; count > 1; count -= count / 2)
        first += entries[first + count / 2 - 1].key < key ? count / 2 : 0;
    return first + (count == 1 && entries[first].key < key);
}

void jc_batch_release(struct jc_batch *batch)
{
    free(batch->entries.items);
    free(batch->scratch.items);
    free(batch->bytes.items);
    *batch = (struct jc_batch){0};
}
