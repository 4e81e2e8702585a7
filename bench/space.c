/* Times "any fuel within r?" through agg250, against scanning to the first hit. It prints a JSON
 * line for each radius, in microseconds a query.
 *
 *     space STORE */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/random.h"
#include "support/sample.h"
#include "view/near.h"
#include "view/scan.h"
#include "view/stack.h"

enum { QUERIES = 2000, PASSES = 3, COMPANION_LS = 1500 };

static const struct jc_view *view;
static struct jc_point centres[QUERIES];

typedef uint64_t query(struct jc_point centre, double radius_ly);

static uint64_t fuel_by_agg250(struct jc_point centre, double radius_ly)
{
    struct jc_error err;
    bool any;

    bench_check(jc_view_any_fuel(view, centre, radius_ly, COMPANION_LS, &any, &err), &err);
    return any;
}

static bool has_fuel(const struct jc_run *run, uint32_t slot)
{
    struct jc_star star = {.star_class = run->traits[slot] & JC_TRAIT_CLASS};

    if (run->traits[slot] & JC_TRAIT_SCOOP_COMPANION)
        jc_run_star(run, slot, &star);
    return jc_star_has_fuel(&star, COMPANION_LS);
}

static uint64_t fuel_by_scan(struct jc_point centre, double radius_ly)
{
    const struct jc_box box = jc_box_around(centre, radius_ly);
    uint8_t slots[JC_RUN_MAX];
    struct jc_error err;
    struct jc_scan scan;

    jc_scan_start(&scan, view, JC_TABLE_SYSTEMS, box, &err);
    while (jc_scan_next(&scan))
        for (uint32_t i = 0, count = jc_run_select(&scan.run, box, slots); i < count; i++)
            if (jc_distance_sq(centre, jc_run_point(&scan.run, slots[i])) <=
                    jc_radius_sq(radius_ly) &&
                has_fuel(&scan.run, slots[i]))
                return true;
    bench_check(scan.status, &err);
    return false;
}

/* The best of a few passes, whose answers must be those of the first query to be timed. */
static double time_us(query *ask, double radius_ly, uint64_t answers[QUERIES], bool first)
{
    double best_s = INFINITY;

    for (int pass = 0; pass < PASSES; pass++) {
        const double started_s = jc_monotonic_s();

        for (size_t i = 0; i < QUERIES; i++) {
            const uint64_t answer = ask(centres[i], radius_ly);

            if (!first && answer != answers[i]) {
                fprintf(stderr, "space: the answers differ at query %zu\n", i);
                exit(EXIT_FAILURE);
            }
            answers[i] = answer;
        }
        best_s = fmin(best_s, jc_monotonic_s() - started_s);
    }
    return best_s / QUERIES * 1e6;
}

static void compare_fuel(double radius_ly)
{
    uint64_t answers[QUERIES];
    const double scan_us = time_us(fuel_by_scan, radius_ly, answers, true);
    const double agg250_us = time_us(fuel_by_agg250, radius_ly, answers, false);

    printf("{\"radius\": %g, \"scan\": %.3f, \"agg250\": %.3f}\n", radius_ly, scan_us, agg250_us);
}

int main(int argc, char **argv)
{
    static const double FUEL_LY[] = {25, 50, 100, 250, 500};
    uint64_t seed = 1;

    if (argc != 2) {
        fputs("usage: space STORE\n", stderr);
        return 2;
    }
    view = bench_view(argv[1]);
    for (size_t i = 0; i < QUERIES; i++)
        centres[i] = bench_any_system(view, &seed).star.at;
    for (size_t i = 0; i < JC_COUNT(FUEL_LY); i++)
        compare_fuel(FUEL_LY[i]);
    return 0;
}
