/* A pilot's stars stay over the store's while the feed, compactions and reverts change those. */
#include "base/random.h"
#include "store/compact.h"
#include "store/ingest.h"
#include "store/private_stars.h"
#include "store/revert.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "view/near.h"

enum { SYSTEMS = 120, STEPS = 900, SEED = 3 };

struct world {
    struct jc_store *store;
    struct jc_private_stars stars;
    bool is_private[SYSTEMS], is_shared[SYSTEMS];
};

/* The pilot finds neutron stars, and the feed calls them something else. */
static void step(struct world *world, uint64_t *luck)
{
    const uint32_t number = jc_random_below(luck, SYSTEMS), roll = jc_random_below(luck, 100);
    struct jc_report report = life_report(number, roll < 15 ? JC_CLASS_NEUTRON : JC_CLASS_K, 0);
    struct jc_reverted reverted = {0};
    enum jc_merged outcome;
    struct jc_error err;

    if (roll < 15) {
        assert_ok(jc_private_stars_add(&world->stars, &report, 1, &outcome, &err));
        world->is_private[number] = true;
    } else if (roll < 94) {
        report.system.star.at.y += (int32_t)(roll % 2) * JC_UNITS_PER_LY;
        assert_ok(jc_store_ingest(world->store, &report, 1, &outcome, &err));
        world->is_shared[number] = true;
    } else if (roll < 99) {
        assert_ok(jc_store_compact(world->store, 0, &(struct jc_compaction){0}, &err));
    } else {
        assert_ok(jc_store_revert(world->store, &(struct jc_selection){0}, false, &reverted, &err));
        jc_batch_release(&reverted.examples);
        memset(world->is_shared, 0, sizeof world->is_shared);
    }
}

static void assert_shows(const struct world *world, const struct jc_view *view, bool to_pilot)
{
    static struct jc_system found[2 * SYSTEMS];
    const struct jc_near_query query = {{0}, JC_ANYWHERE_LY, JC_ANY_CLASS, JC_COUNT(found)};
    uint32_t systems = 0, neutrons = 0;
    struct jc_error err;
    size_t count;

    assert_ok(jc_view_near(view, &query, found, &count, &err));
    for (uint32_t i = 0; i < SYSTEMS; i++) {
        const bool is_own = to_pilot && world->is_private[i];

        if (!is_own && !world->is_shared[i])
            continue;
        assert_true(systems < count);
        assert_int_equal(found[systems].star.id64, life_report(i, 0, 0).system.star.id64);
        assert_int_equal(found[systems++].star.star_class, is_own ? JC_CLASS_NEUTRON : JC_CLASS_K);
        neutrons += is_own;
    }
    assert_int_equal(count, systems);
    assert_int_equal(jc_view_total(view).counts[JC_TALLY_SYSTEMS], systems);
    assert_int_equal(jc_view_total(view).counts[JC_TALLY_NEUTRONS], neutrons);
}

static void test_the_pilot_sees_each_system_once_and_others_see_none_of_them(void **state)
{
    static struct world world;
    uint64_t luck = SEED;
    struct jc_view *view;
    struct jc_error err;

    print_message("seed %d\n", SEED);
    assert_ok(jc_store_open(*state, JC_STORE_CREATE, &world.store, &err));
    jc_private_stars_init(&world.stars, world.store);
    for (unsigned i = 0; i < STEPS; i++) {
        step(&world, &luck);
        if (jc_random_below(&luck, 3) != 0)
            continue;
        assert_ok(jc_private_stars_view(&world.stars, &view, &err));
        assert_shows(&world, view, true);
        jc_view_unpin(view);
        assert_ok(jc_store_view(world.store, &view, &err));
        assert_shows(&world, view, false);
        jc_view_unpin(view);
    }
    jc_private_stars_release(&world.stars);
    jc_store_close(world.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_the_pilot_sees_each_system_once_and_others_see_none_of_them)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
