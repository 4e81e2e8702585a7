/* Answers route requests, a JSON line each, from one process that stays warm, and writes nothing to
 * the store. Each reply, refusals too, has `wall_ms`, `cpu_ms` and `peak_mb`, the most memory that
 * its plot was seen to hold.
 *
 *     plot STORE THREADS [portable] < requests */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "support/sample.h"
#include "wire/json.h"
#include "wire/route.h"

static size_t allocated_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();

    return heap.uordblks + heap.hblkhd;
}

/* A plot asks every few milliseconds whether it is cancelled, which is a chance to look. */
static bool note_peak(void *context)
{
    size_t *peak_bytes = context;
    const size_t bytes = allocated_bytes();

    *peak_bytes = JC_MAX(*peak_bytes, bytes);
    return false;
}

static json_t *answer(const struct jc_view *view, const json_t *request,
                      struct jc_plot_limits limits)
{
    const size_t before_bytes = allocated_bytes();
    size_t peak_bytes = before_bytes;
    struct jc_error err;
    json_t *reply;

    limits.cancelled = note_peak;
    limits.context = &peak_bytes;

    const clock_t start_ticks = clock();
    const double start_s = jc_monotonic_s();
    const enum jc_status status = jc_wire_route(view, request, &limits, &reply, &err);
    const double wall_s = jc_monotonic_s() - start_s;
    const double cpu_s = (double)(clock() - start_ticks) / CLOCKS_PER_SEC;

    if (status != JC_OK)
        reply = jc_wire_error(status, &err, reply);
    json_object_set_new(reply, "wall_ms", json_real(wall_s * 1000));
    json_object_set_new(reply, "cpu_ms", json_real(cpu_s * 1000));
    json_object_set_new(reply, "peak_mb", json_real((double)(peak_bytes - before_bytes) / 1e6));
    return reply;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: plot STORE THREADS [portable] < requests\n", stderr);
        return 2;
    }
    struct jc_view *view = bench_view(argv[1]);

    const struct jc_plot_limits limits = {
        .time_s = 15,
        .memory_bytes = 256 << 20,
        .threads = (unsigned)strtoul(argv[2], NULL, 10),
        .portable = argc > 3,
    };

    for (json_t *request; (request = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)) != NULL;) {
        json_t *reply = answer(view, request, limits);

        json_dumpf(reply, stdout, JC_JSON_OUTPUT);
        putchar('\n');
        fflush(stdout);
        json_decref(reply);
        json_decref(request);
    }
    jc_view_unpin(view);
    return 0;
}
