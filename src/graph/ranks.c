#include "graph/ranks.h"

#include <assert.h>

enum { FEW = 12 };

static void swap(uint64_t *a, uint64_t *b)
{
    const uint64_t was_a = *a;

    *a = *b;
    *b = was_a;
}

static size_t median_of_three(const uint64_t *ranks, size_t a, size_t b, size_t c)
{
    if ((ranks[a] < ranks[b]) == (ranks[b] < ranks[c]))
        return b;
    return (ranks[a] < ranks[b]) == (ranks[a] < ranks[c]) ? c : a;
}

/* Lomuto's, with no branch to mispredict. Returns where the pivot ends up. */
static size_t partition(uint64_t *ranks, size_t count)
{
    size_t below = 0;

    swap(&ranks[median_of_three(ranks, count / 4, count / 2, count - 1 - count / 4)],
         &ranks[count - 1]);

    const uint64_t pivot = ranks[count - 1];

    for (size_t i = 0; i < count - 1; i++) {
        const uint64_t rank = ranks[i];

        ranks[i] = ranks[below];
        ranks[below] = rank;
        below += rank < pivot;
    }
    swap(&ranks[below], &ranks[count - 1]);
    return below;
}

/* A rank's place is the number of lesser ones. */
static void sort_few(uint64_t *ranks, size_t count)
{
    uint64_t unsorted[FEW];

    for (size_t i = 0; i < count; i++)
        unsorted[i] = ranks[i];
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;

        for (size_t other = 0; other < count; other++)
            place += unsorted[other] < unsorted[i];
        ranks[place] = unsorted[i];
    }
}

void jc_ranks_sort(uint64_t *ranks, size_t count)
{
    while (count > FEW) {
        const size_t below = partition(ranks, count), above = count - below - 1;

        /* Only the shorter side takes stack. */
        if (below < above) {
            jc_ranks_sort(ranks, below);
            ranks += below + 1;
            count = above;
        } else {
            jc_ranks_sort(ranks + below + 1, above);
            count = below;
        }
    }
    sort_few(ranks, count);
}

uint64_t jc_ranks_select(uint64_t *ranks, size_t count, size_t place)
{
    assert(place < count);
    for (;;) {
        const size_t below = partition(ranks, count);

        if (place == below)
            return ranks[place];
        if (place < below) {
            count = below;
        } else {
            ranks += below + 1;
            count -= below + 1;
            place -= below + 1;
        }
    }
}
