/* One lying program among honest ones, beside a store that never hears it. */
#include <stdio.h>

#include "base/random.h"
#include "store/compact.h"
#include "store/import.h"
#include "store/ingest.h"
#include "store/revert.h"
#include "store/verify.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/galaxy.h"
#include "wire/json.h"
#include "wire/route.h"

/* The first are in the seed, the next are there to be found, and the last do not exist. */
enum { SEEDED = 500, REAL = 900, ALL = 1000 };
enum { SEEDS = 3, DAYS = 6, REPORTS_A_DAY = 1500, ROUTES_A_DAY = 6, FIRST_DAY = 20000 };
enum { LENGTH_LY = 900, WIDTH_LY = 60, HONEST_PROGRAMS = 3 };

static const uint8_t CLASSES[] = {JC_CLASS_K, JC_CLASS_M, JC_CLASS_L, JC_CLASS_L, JC_CLASS_NEUTRON};

struct world {
    uint64_t luck;
    uint16_t day;
    struct jc_system truth[ALL];
    bool has_firm_class[ALL]; /* By an honest word, before any lie. */
    bool is_lied_of[ALL];
    struct jc_store *hearing, *deaf;
    unsigned boosts;
};

static uint32_t below(struct world *world, uint32_t bound)
{
    return jc_random_below(&world->luck, bound);
}

static void make_truth(struct world *world)
{
    for (uint32_t i = 0; i < ALL; i++) {
        const struct jc_point at = {(int32_t)below(world, LENGTH_LY * JC_UNITS_PER_LY), 0,
                                    (int32_t)below(world, WIDTH_LY * JC_UNITS_PER_LY)};

        world->truth[i] = test_system(i, at, CLASSES[below(world, JC_COUNT(CLASSES))]);
        world->truth[i].star.companion_ls[JC_COMPANION_SCOOP] =
            below(world, 2) * (1 + below(world, 900));
        world->truth[i].star.day = FIRST_DAY - 30;
        world->has_firm_class[i] = i < SEEDED;
    }
}

static void import(struct jc_store *store, const struct world *world, uint32_t first, uint32_t end)
{
    const struct jc_import_options options = {.logged_max = first > 0 ? ALL : 0,
                                              .is_fetched = true};
    struct jc_import_counts counts;
    struct jc_spool *spool;
    struct jc_error err;

    assert_ok(jc_spool_open(store->dir, &spool, &err));
    for (uint32_t i = first; i < end; i++) {
        struct jc_report report = {.flags = JC_REPORT_FROM_DUMP | JC_REPORT_HAS_POSITION |
                                            JC_REPORT_LISTS_STARS,
                                   .system = world->truth[i]};

        report.system.star.day = first > 0 ? world->day : report.system.star.day;
        assert_ok(jc_spool_add(spool, &report, &err));
    }
    assert_ok(jc_store_import(store, spool, &options, &counts, &err));
    jc_spool_close(spool);
}

/* A jump, a plotted route, a scan of the arrival star, or one of the second body. */
static struct jc_report report_of(struct world *world, const struct jc_system *said, unsigned kind)
{
    struct jc_report report = {.flags = JC_REPORT_HAS_POSITION, .system = *said};
    struct jc_star *star = &report.system.star;

    star->day = world->day;
    star->flags = kind == 0 ? 0 : kind == 1 ? JC_WEAK_CLASS : JC_WEAK_POSITION;
    report.body = kind >= 2 ? (uint16_t)kind : 0;
    if (kind == 0 || kind == 3)
        star->star_class = JC_CLASS_UNKNOWN;
    if (kind != 3)
        memset(star->companion_ls, 0, sizeof star->companion_ls);
    return report;
}

static struct jc_system lie_about(struct world *world, uint32_t number)
{
    struct jc_system lie = world->truth[number];
    struct jc_star *star = &lie.star;

    star->star_class = CLASSES[below(world, JC_COUNT(CLASSES))];
    star->companion_ls[below(world, JC_COMPANIONS)] = 1 + below(world, 900);
    if (below(world, 8) == 0)
        star->at.y = jc_id64_box(star->id64).low.y + (int32_t)below(world, 80 * JC_UNITS_PER_LY);
    if (below(world, 8) == 0)
        jc_name_copy(&lie.name, &world->truth[below(world, REAL)].name);
    return lie;
}

static void tell(struct jc_store *store, const struct jc_report *reports, size_t count)
{
    static enum jc_merged outcomes[REPORTS_A_DAY];
    struct jc_error err;

    assert_ok(jc_store_ingest(store, reports, count, outcomes, &err));
}

static void pass_day(struct world *world)
{
    static struct jc_report all[REPORTS_A_DAY], honest[REPORTS_A_DAY];
    const struct jc_source sources[HONEST_PROGRAMS + 1] = {
        jc_source_of_feed("Liar", "1"), jc_source_of_feed("A", "1"), jc_source_of_feed("B", "1"),
        jc_source_of_feed("C", "1")};
    size_t honest_count = 0;

    for (size_t i = 0; i < REPORTS_A_DAY; i++) {
        const unsigned sender = below(world, JC_COUNT(sources)), kind = below(world, 4);
        const uint32_t number = below(world, sender == 0 ? ALL : REAL);
        const struct jc_system said = sender == 0 ? lie_about(world, number) : world->truth[number];

        all[i] = report_of(world, &said, kind);
        all[i].source = &sources[sender];
        all[i].program = jc_source_program(all[i].source);
        world->is_lied_of[number] |= sender == 0;
        world->has_firm_class[number] |= kind == 2 && !world->is_lied_of[number];
        if (sender != 0)
            honest[honest_count++] = all[i];
    }
    for (size_t i = 0; i < REPORTS_A_DAY; i += REPORTS_A_DAY / 10)
        tell(world->hearing, all + i, REPORTS_A_DAY / 10);
    tell(world->deaf, honest, honest_count);
}

static void check_hop(struct world *world, const json_t *hop)
{
    const uint64_t id64 = (uint64_t)json_integer_value(json_object_get(hop, "id64"));
    const bool is_warned = json_is_string(json_object_get(hop, "warning"));
    uint32_t number = 0;

    while (world->truth[number].star.id64 != id64)
        number++;
    const struct jc_star *star = &world->truth[number].star;
    const bool boosts = strcmp(jc_string_at(hop, "boost"), "neutron") == 0;
    const bool scoops = jc_true_at(hop, "refuel") && jc_number_at(hop, "cruise_to_scoop_ls") == 0;

    world->boosts += boosts;
    if ((boosts && star->star_class != JC_CLASS_NEUTRON) ||
        (scoops && !jc_class_is_scoopable(star->star_class)))
        assert_true(is_warned && !world->has_firm_class[number]);
    if (jc_number_at(hop, "cruise_to_scoop_ls") > 0 && star->companion_ls[JC_COMPANION_SCOOP] == 0)
        assert_true(is_warned);
    if (number < SEEDED)
        assert_true(jc_number_at(hop, "y") == 0 &&
                    jc_system_has_name(&world->truth[number], jc_string_at(hop, "name")));
}

static void check_routes(struct world *world)
{
    const struct jc_plot_limits limits = {.time_s = 60, .memory_bytes = 64 << 20, .threads = 1};
    struct jc_view *view;
    struct jc_error err;

    assert_ok(jc_store_view(world->hearing, &view, &err));
    for (int i = 0; i < ROUTES_A_DAY; i++) {
        json_t *request =
            json_pack("{so so ss sf ss}", "from", json_sprintf("Test %u", below(world, SEEDED)),
                      "to", json_sprintf("Test %u", below(world, SEEDED)), "ship", "mandalay",
                      "fuel", 12.0, "effort", "quick");
        json_t *route;

        assert_ok(jc_wire_route(view, request, &limits, &route, &err));
        for (size_t at = 0; at < json_array_size(json_object_get(route, "hops")); at++)
            check_hop(world, json_array_get(json_object_get(route, "hops"), at));
        json_decref(route);
        json_decref(request);
    }
    jc_view_unpin(view);
}

static void assert_same_facts(const struct world *world)
{
    struct jc_view *views[2];
    struct jc_error err;

    assert_ok(jc_store_view(world->hearing, &views[0], &err));
    assert_ok(jc_store_view(world->deaf, &views[1], &err));
    for (uint32_t i = 0; i < ALL; i++) {
        struct jc_system got, wanted;
        bool is_there, should_be;

        assert_ok(jc_view_get(views[0], world->truth[i].star.id64, &got, &is_there, &err));
        assert_ok(jc_view_get(views[1], world->truth[i].star.id64, &wanted, &should_be, &err));
        assert_int_equal(is_there, should_be);
        if (is_there && !jc_system_equal(&got, &wanted))
            fail_msg("system %u differs", i);
    }
    jc_view_unpin(views[0]);
    jc_view_unpin(views[1]);
}

static void live(struct world *world)
{
    struct jc_reverted reverted = {0};
    struct jc_verified verified;
    struct jc_error err;

    make_truth(world);
    import(world->hearing, world, 0, SEEDED);
    import(world->deaf, world, 0, SEEDED);
    for (world->day = FIRST_DAY; world->day < FIRST_DAY + DAYS; world->day++) {
        const uint32_t first = 1 + below(world, REAL - 60);

        pass_day(world);
        check_routes(world);
        import(world->hearing, world, first, first + 50);
        import(world->deaf, world, first, first + 50);
    }
    assert_true(world->boosts > DAYS);

    assert_ok(jc_store_revert(world->hearing, &(struct jc_selection){.sender = "liar"}, false,
                              &reverted, &err));
    jc_batch_release(&reverted.examples);
    assert_true(reverted.removals >= (ALL - REAL) / 2 && reverted.systems > SEEDED / 4);
    assert_same_facts(world);
    assert_ok(jc_store_compact(world->hearing, 0, &(struct jc_compaction){0}, &err));
    assert_ok(jc_store_verify(world->hearing, NULL, &verified, &err));
    assert_same_facts(world);
}

static void test_no_route_counts_on_a_lie_and_a_revert_leaves_no_trace(void **state)
{
    static struct world world;
    struct jc_error err;
    char dir[PATH_MAX];

    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        print_message("seed %u\n", seed);
        world = (struct world){.luck = seed};
        snprintf(dir, sizeof dir, "%s/hearing-%u", (const char *)*state, seed);
        assert_ok(jc_store_open(dir, JC_STORE_CREATE, &world.hearing, &err));
        snprintf(dir, sizeof dir, "%s/deaf-%u", (const char *)*state, seed);
        assert_ok(jc_store_open(dir, JC_STORE_CREATE, &world.deaf, &err));
        live(&world);
        jc_store_close(world.hearing);
        jc_store_close(world.deaf);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_no_route_counts_on_a_lie_and_a_revert_leaves_no_trace)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
