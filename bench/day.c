/* Makes a day's changes, scattered as the store's systems are. Half are scans of known systems,
 * and half are new systems beside them; one in sixty is a neutron star, as in the real feed.
 *
 *     day STORE COUNT SEED            writes them as a Spansh systems dump
 *     day STORE COUNT SEED pending    commits them to the store's log instead */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/random.h"
#include "base/text.h"
#include "store/ingest.h"
#include "support/sample.h"

static int32_t nudged(int32_t at, int32_t low, int32_t high, uint64_t *seed)
{
    const int32_t to = at + (int32_t)jc_random_below(seed, 2 * JC_BOXEL_UNITS) - JC_BOXEL_UNITS;

    return JC_MAX(low, JC_MIN(to, high));
}

/* Turns a known system into a new one of the same boxel, with the next serial that is free. */
static void make_new(const struct jc_view *view, struct jc_system *system, uint64_t *seed)
{
    struct jc_star *star = &system->star;
    const struct jc_boxel boxel = jc_id64_boxel(star->id64);
    const struct jc_box box = jc_boxel_box(boxel);
    struct jc_system taken;
    struct jc_error err;

    for (bool found = true; found;) {
        star->id64 =
            jc_id64_make(boxel, jc_id64_serial(star->id64) + 1 + jc_random_below(seed, 32));
        bench_check(jc_view_get(view, star->id64, &taken, &found, &err), &err);
    }
    star->at.x = nudged(star->at.x, box.low.x, box.high.x, seed);
    star->at.y = nudged(star->at.y, box.low.y, box.high.y, seed);
    star->at.z = nudged(star->at.z, box.low.z, box.high.z, seed);
    if (system->name.form == JC_NAME_WHOLE)
        system->name.length = (uint8_t)sprintf(system->name.text, "New %" PRIu64, star->id64);
}

static struct jc_report any_change(const struct jc_view *view, bool is_new, uint64_t *seed)
{
    struct jc_system system;

    do /* A dump of today cannot overrule what is already dated today. */
        system = bench_any_system(view, seed);
    while (system.star.day == jc_today());
    if (is_new)
        make_new(view, &system, seed);

    const uint8_t old_class = system.star.star_class;
    system.star.day = jc_today();
    system.star.star_class = jc_random_below(seed, 60) == 0 ? JC_CLASS_NEUTRON : old_class;
    while (system.star.star_class == old_class)
        system.star.star_class = (uint8_t)(JC_CLASS_O + jc_random_below(seed, JC_CLASS_M));
    return (struct jc_report){.flags = JC_REPORT_HAS_POSITION, .system = system};
}

static void print_record(const struct jc_system *system)
{
    const struct jc_star *star = &system->star;
    const time_t now = time(NULL);
    char name[JC_NAME_BUFFER], stamp[32];

    jc_name_spell(&system->name, star->id64, name);
    strftime(stamp, sizeof stamp, "%F %T+00", gmtime(&now));
    printf("{\"id64\":%" PRIu64 ",\"name\":\"%s\",\"coords\":{\"x\":%.5f,\"y\":%.5f,\"z\":%.5f},"
           "\"mainStar\":\"%s\",\"updateTime\":\"%s\"}\n",
           star->id64, name, jc_ly(star->at.x), jc_ly(star->at.y), jc_ly(star->at.z),
           jc_class_name(star->star_class), stamp);
}

static void commit(const char *dir, const struct jc_report *reports, size_t count)
{
    enum jc_merged *outcomes = calloc(count, sizeof *outcomes);
    struct jc_store *store;
    struct jc_error err;

    bench_check(outcomes != NULL ? JC_OK : jc_fail_nomem(&err), &err);
    bench_check(jc_store_open(dir, JC_STORE_WRITE, &store, &err), &err);
    bench_check(jc_store_ingest(store, reports, count, outcomes, &err), &err);
    jc_store_close(store);
    free(outcomes);
}

int main(int argc, char **argv)
{
    uint64_t count, seed;

    if (argc < 4 || !jc_text_to_u64(argv[2], &count) || count == 0 ||
        !jc_text_to_u64(argv[3], &seed)) {
        fputs("usage: day STORE COUNT SEED [pending]\n", stderr);
        return 2;
    }
    struct jc_report *reports = calloc(count, sizeof *reports);
    if (reports == NULL)
        return 1;

    struct jc_view *view = bench_view(argv[1]);
    seed = jc_mix(seed);
    for (size_t i = 0; i < count; i++)
        reports[i] = any_change(view, i % 2 == 0, &seed);
    jc_view_unpin(view);

    if (argc > 4)
        commit(argv[1], reports, count);
    for (size_t i = 0; argc == 4 && i < count; i++)
        print_record(&reports[i].system);
    free(reports);
    return 0;
}
