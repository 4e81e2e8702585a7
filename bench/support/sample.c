#include "sample.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "view/stack.h"

void bench_check(enum jc_status status, const struct jc_error *err)
{
    if (status != JC_OK) {
        fprintf(stderr, "%s\n", err->text);
        exit(EXIT_FAILURE);
    }
}

struct jc_view *bench_view(const char *dir)
{
    struct jc_store *store;
    struct jc_view *view;
    struct jc_error err;

    bench_check(jc_store_open(dir, JC_STORE_READ, &store, &err), &err);
    bench_check(jc_store_view(store, &view, &err), &err);
    jc_store_close(store);
    return view;
}

/* Drawing among all the places that a full table would have, and again at each empty one, gives
 * every system the same chance. */
struct jc_system bench_any_system(const struct jc_view *view, uint64_t *seed)
{
    const struct jc_table *table = &jc_view_generation(view)->tables[JC_TABLE_SYSTEMS];
    struct jc_system system;
    struct jc_error err;

    for (;;) {
        struct jc_table_cursor cursor = {.table = table};

        cursor.branch = jc_random_below(seed, table->top.count);
        cursor.leaf = jc_random_below(seed, JC_DIRECTORY_MAX);
        bench_check(jc_table_directory(table, cursor.branch, &cursor.directory, &err), &err);
        if (cursor.leaf >= cursor.directory.count)
            continue;

        const struct jc_page *page = jc_table_page(&cursor, &err);
        const uint32_t slot = jc_random_below(seed, table->format->most_items);
        if (page == NULL) {
            bench_check(JC_E_CORRUPT, &err);
        } else if (slot < page->count) {
            table->format->get(page, slot, &system);
            return system;
        }
    }
}

static int compare(const void *a, const void *b)
{
    return JC_ORDER(*(const double *)a, *(const double *)b);
}

double bench_percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)(share * (double)(count - 1))];
}
