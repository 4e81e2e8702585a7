/* Which dumps are taken, over invented years of a host whose times drift. */

#include "base/clock.h"
#include "base/random.h"
#include "support/check.h"
#include "upkeep/catalogue.h"

static const int64_t HOUR_MS = JC_MS_PER_DAY / 24, START_MS = INT64_C(19000) * JC_MS_PER_DAY;

struct world {
    struct jc_dump_needs needs;
    uint64_t luck;
    int64_t made_ms[JC_DUMP_COUNT], due_ms[JC_DUMP_COUNT];
    bool is_broken[JC_DUMP_COUNT];
    unsigned taken[JC_DUMP_COUNT], asked;
};

static int64_t made_ms(void *context, enum jc_dump_id id)
{
    struct world *world = context;

    world->asked |= 1u << id;
    return world->is_broken[id] ? 0 : world->made_ms[id];
}

/* Each file drifts by itself, by up to four hours, so a larger may well come before a smaller. */
static void publish(struct world *world)
{
    for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++) {
        while (world->due_ms[id] <= world->needs.now_ms) {
            world->made_ms[id] = world->due_ms[id];
            world->due_ms[id] = (world->due_ms[id] / JC_MS_PER_DAY + 1) * JC_MS_PER_DAY +
                                (id >= JC_GALAXY_1DAY ? 4 : 6) * HOUR_MS +
                                jc_random_below(&world->luck, (uint32_t)(4 * HOUR_MS));
        }
    }
}

static void look(struct world *world)
{
    struct jc_dump_needs *needs = &world->needs;

    publish(world);
    for (enum jc_dump_id id; (id = jc_dump_next(needs)) != JC_NO_DUMP;) {
        assert_int_not_equal(needs->merged_ms[id], world->made_ms[id]);
        jc_coverage_add(&needs->coverage, jc_dump_cover(id, world->made_ms[id], needs->now_ms));
        needs->merged_ms[id] = world->made_ms[id];
        world->taken[id]++;
    }
}

static void run_for(struct world *world, int64_t hours)
{
    for (; hours > 0; hours--) {
        const struct jc_spans heard = {1, {{world->needs.now_ms, world->needs.now_ms + HOUR_MS}}};

        world->needs.now_ms += HOUR_MS;
        jc_coverage_hear(&world->needs.coverage, &heard);
        look(world);
    }
}

/* It leaves a store that is seeded and complete, and no file counted. */
static void begin(struct world *world, uint64_t seed, bool wants_galaxy)
{
    *world = (struct world){.luck = seed};
    world->needs = (struct jc_dump_needs){.now_ms = START_MS + 12 * HOUR_MS,
                                          .has_feed = true,
                                          .wants_galaxy = wants_galaxy,
                                          .made_ms = made_ms,
                                          .context = world};
    for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++)
        world->due_ms[id] = START_MS + 6 * HOUR_MS;
    run_for(world, 48);
    assert_int_equal(world->taken[JC_GALAXY_WHOLE], wants_galaxy);
    assert_int_equal(world->taken[JC_SYSTEMS_WHOLE], !wants_galaxy);
    memset(world->taken, 0, sizeof world->taken);
}

static void assert_complete(const struct world *world)
{
    const struct jc_dump_needs *needs = &world->needs;

    assert_int_equal(jc_spans_unbroken_ms(&needs->coverage.systems), needs->now_ms);
    assert_true(needs->coverage.dumped_ms > needs->now_ms - 30 * HOUR_MS);
}

static unsigned taken_but_the_daily(const struct world *world)
{
    unsigned files = 0;

    for (enum jc_dump_id id = JC_SYSTEMS_1WEEK; id < JC_DUMP_COUNT; id++)
        files |= world->taken[id] > 0 ? 1u << id : 0;
    return files;
}

static void test_a_year_of_brief_restarts_costs_only_the_daily_dump(void **state)
{
    struct world world;

    (void)state;
    begin(&world, 1, false);
    world.asked = 0;
    while (world.needs.now_ms < START_MS + INT64_C(365) * JC_MS_PER_DAY) {
        world.needs.now_ms += 1 + jc_random_below(&world.luck, 60000);
        run_for(&world, 1 + jc_random_below(&world.luck, 20));
    }
    run_for(&world, 30);
    assert_complete(&world);
    assert_int_equal(taken_but_the_daily(&world), 0);
    assert_int_equal(world.asked, 1u << JC_SYSTEMS_1DAY);
    assert_in_range(world.taken[JC_SYSTEMS_1DAY], 363, 366);
}

static void test_an_outage_is_filled_by_the_smallest_files_that_cover_it(void **state)
{
    static const struct {
        int64_t hours;
        enum jc_dump_id systems, galaxy;
    } OUTAGES[] = {
        {1, JC_NO_DUMP, JC_GALAXY_1DAY},
        {72, JC_SYSTEMS_1WEEK, JC_GALAXY_7DAYS},
        {10 * 24, JC_SYSTEMS_2WEEKS, JC_GALAXY_1MONTH},
        {20 * 24, JC_SYSTEMS_1MONTH, JC_GALAXY_1MONTH},
        {120 * 24, JC_SYSTEMS_6MONTHS, JC_GALAXY_1MONTH},
        {400 * 24, JC_SYSTEMS_WHOLE, JC_GALAXY_1MONTH},
    };
    struct world world;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(OUTAGES); i++) {
        const unsigned files = (1u << OUTAGES[i].systems | 1u << OUTAGES[i].galaxy) & 0x3ff;
        const unsigned last_hours = 1u << JC_GALAXY_1DAY | 1u << JC_GALAXY_7DAYS;

        begin(&world, i, false);
        world.needs.now_ms += OUTAGES[i].hours * HOUR_MS;
        run_for(&world, 1);
        run_for(&world, 10 * 24);
        assert_complete(&world);

        /* The hours since the host's last edition come in the next one. */
        assert_int_equal(taken_but_the_daily(&world) | last_hours, files | last_hours);
        assert_true((taken_but_the_daily(&world) & files) == files);
        assert_int_equal(world.taken[OUTAGES[i].galaxy] <= 2, true);

        const struct jc_spans owed =
            jc_spans_gaps(&world.needs.coverage.companions, world.needs.now_ms);
        assert_int_equal(owed.count, OUTAGES[i].hours > 28 * 24);
    }
}

static void test_only_an_operator_who_asked_gets_the_whole_galaxy(void **state)
{
    struct world world;

    (void)state;
    begin(&world, 1, true);
    world.needs.now_ms += 60 * 24 * HOUR_MS;
    run_for(&world, 72);
    assert_int_equal(world.taken[JC_GALAXY_WHOLE], 1);
    assert_int_equal(jc_spans_unbroken_ms(&world.needs.coverage.companions), world.needs.now_ms);
}

static void test_a_broken_daily_dump_is_made_up_for_once_a_day(void **state)
{
    struct world world;

    (void)state;
    begin(&world, 1, false);
    world.is_broken[JC_SYSTEMS_1DAY] = true;
    run_for(&world, 5 * 24);
    assert_complete(&world);
    assert_int_equal(taken_but_the_daily(&world), 1u << JC_SYSTEMS_1WEEK);
    assert_int_equal(world.taken[JC_SYSTEMS_1WEEK], 5);
}

static void test_whatever_breaks_the_store_ends_complete(void **state)
{
    struct world world;

    (void)state;
    for (uint64_t seed = 0; seed < 50; seed++) {
        begin(&world, seed, seed % 2);
        for (unsigned step = 0; step < 40; step++) {
            for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++)
                world.is_broken[id] = jc_random_below(&world.luck, 3) == 0;
            world.needs.now_ms += jc_random_below(&world.luck, 1000u << step % 19);
            run_for(&world, jc_random_below(&world.luck, 30));
        }
        memset(world.is_broken, 0, sizeof world.is_broken);
        run_for(&world, 48);
        assert_complete(&world);
        assert_int_equal(world.needs.coverage.companions.count, 1);
        assert_int_equal(world.taken[JC_GALAXY_WHOLE], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_year_of_brief_restarts_costs_only_the_daily_dump),
        cmocka_unit_test(test_an_outage_is_filled_by_the_smallest_files_that_cover_it),
        cmocka_unit_test(test_only_an_operator_who_asked_gets_the_whole_galaxy),
        cmocka_unit_test(test_a_broken_daily_dump_is_made_up_for_once_a_day),
        cmocka_unit_test(test_whatever_breaks_the_store_ends_complete),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
