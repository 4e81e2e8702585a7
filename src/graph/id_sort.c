#include "graph/id_sort.h"

#include <stdlib.h>

enum { FEW_ITEMS = 16384 };

static uint64_t id_of(const void *item)
{
    uint64_t id64;

    memcpy(&id64, item, sizeof id64);
    return id64;
}

int jc_compare_by_id64(const void *a, const void *b)
{
    return JC_ORDER(id_of(a), id_of(b));
}

static void swap(char *a, char *b, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        const uint64_t word = id_of(a + at);

        memmove(a + at, b + at, sizeof word);
        memcpy(b + at, &word, sizeof word);
    }
}

/* Splits the items by the highest bit in which they differ, until qsort() is quick. */
void jc_sort_by_id64(struct jc_task *task, void *items, size_t count, size_t size)
{
    char *const bytes = items;
    uint64_t differing = 0;
    size_t low = 0;

    if (count > 1 && count <= FEW_ITEMS)
        qsort(items, count, size, jc_compare_by_id64);
    if (count <= FEW_ITEMS || !jc_task_check(task))
        return;
    for (size_t i = 1; i < count; i++)
        differing |= id_of(bytes + i * size) ^ id_of(bytes);
    if (differing == 0)
        return;

    const int bit = 63 - __builtin_clzll(differing);

    for (size_t i = 0; i < count; i++)
        if ((id_of(bytes + i * size) >> bit & 1) == 0)
            swap(bytes + low++ * size, bytes + i * size, size);
    jc_sort_by_id64(task, bytes, low, size);
    jc_sort_by_id64(task, bytes + low * size, count - low, size);
}
