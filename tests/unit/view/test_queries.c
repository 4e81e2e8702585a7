/* Every query against brute force, over the same stars held two ways: all compacted, and with
 * changes pending in two layers. */
#include "base/random.h"
#include "base/text.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/galaxy.h"
#include "view/names.h"
#include "view/near.h"
#include "view/scan.h"
#include "view/stack.h"

enum {
    SEED = 2024,
    SYSTEMS = 5000,
    ADDED = 400,
    CHANGED = 800,
    QUERIES = 300,
    LIMIT = 20,
    VIEWS = 2,
};

static struct jc_system truth[SYSTEMS];
static char names[SYSTEMS][JC_NAME_BUFFER];
static struct jc_view *views[VIEWS];

#define FOR_EACH_VISIBLE(system)                                                           \
    for (const struct jc_system *(system) = truth; (system) < truth + SYSTEMS; (system)++) \
        if (((system)->star.flags & JC_REMOVED) == 0)

static int make_views(void **state)
{
    static struct jc_system history[SYSTEMS + CHANGED];
    uint64_t seed = SEED;

    (void)state;
    test_awkward_systems(&seed, truth, SYSTEMS);
    memcpy(history, truth, sizeof truth);
    for (size_t i = 0; i < CHANGED; i++) {
        struct jc_system *system = &truth[SYSTEMS - 1 - jc_random_below(&seed, 3 * ADDED)];

        test_awkward_change(&seed, system);
        history[SYSTEMS + i] = *system;
    }
    for (size_t i = 0; i < SYSTEMS; i++)
        jc_name_spell(&truth[i].name, truth[i].star.id64, names[i]);
    views[0] = test_view(truth, SYSTEMS, 0);
    views[1] = test_view(history, JC_COUNT(history), ADDED + CHANGED);
    return views[1]->layer_count == 3 ? 0 : -1;
}

static int unpin_views(void **state)
{
    (void)state;
    jc_view_unpin(views[0]);
    jc_view_unpin(views[1]);
    return 0;
}

static double any_radius(uint64_t *seed)
{
    return pow(20000, jc_random_unit(seed)) - 1;
}

static void test_every_system_comes_back_exactly(void **state)
{
    struct jc_system system;
    struct jc_error err;
    bool found;

    (void)state;
    for (size_t v = 0; v < VIEWS; v++) {
        for (size_t i = 0; i < SYSTEMS; i++) {
            assert_ok(jc_view_get(views[v], truth[i].star.id64, &system, &found, &err));
            assert_int_equal(found, (truth[i].star.flags & JC_REMOVED) == 0);
            assert_true(jc_system_equal(&system, &truth[i]));
        }
        for (uint64_t i = 0; i < QUERIES; i++) {
            assert_ok(jc_view_get(views[v], jc_mix(i + 1), &system, &found, &err));
            assert_false(found);
        }
    }
}

/* A sum of hashes stands for a set of systems. */
static uint64_t sum_of_run(const struct jc_run *run, struct jc_box box)
{
    uint8_t slots[JC_RUN_MAX];
    uint64_t sum = 0;

    for (uint32_t i = 0, count = jc_run_select(run, box, slots); i < count; i++)
        sum += jc_mix(jc_run_id64(run, slots[i]) + 1);
    return sum;
}

static uint64_t sum_by_scan(const struct jc_view *view, enum jc_table_id table, struct jc_box box)
{
    struct jc_error err;
    struct jc_scan scan;
    uint64_t sum = 0;

    jc_scan_start(&scan, view, table, box, &err);
    while (jc_scan_next(&scan))
        sum += sum_of_run(&scan.run, box);
    assert_ok(scan.status);
    return sum;
}

static void test_boxes_equal_brute_force(void **state)
{
    uint64_t seed = SEED;

    (void)state;
    for (int query = 0; query < QUERIES; query++) {
        const struct jc_point centre = test_awkward_point(&seed);
        const struct jc_box box = jc_box_around(centre, any_radius(&seed));
        uint64_t all = 0, boosts = 0;

        FOR_EACH_VISIBLE (system) {
            const uint64_t hash =
                jc_box_holds(box, system->star.at) * jc_mix(system->star.id64 + 1);

            all += hash;
            boosts += jc_star_boosts(&system->star) * hash;
        }
        for (size_t v = 0; v < VIEWS; v++) {
            assert_int_equal(sum_by_scan(views[v], JC_TABLE_SYSTEMS, box), all);
            assert_int_equal(sum_by_scan(views[v], JC_TABLE_HIGHWAY, box), boosts);
        }
    }
}

static void test_cards_equal_brute_force(void **state)
{
    uint64_t seed = SEED;
    struct jc_error err;

    (void)state;
    for (unsigned query = 0; query < QUERIES; query++) {
        const unsigned level = query % JC_CARD_LEVELS, shift = jc_card_shift(level);
        const uint64_t cube = jc_key(test_awkward_point(&seed)) >> shift;
        struct jc_card expected = {{0}}, card;

        FOR_EACH_VISIBLE (system)
            jc_card_count(&expected, &system->star, jc_key(system->star.at) >> shift == cube);
        for (size_t v = 0; v < VIEWS; v++) {
            assert_ok(jc_view_card(views[v], level, cube, &card, &err));
            assert_memory_equal(&card, &expected, sizeof card);
        }
    }
}

static bool is_nearer(struct jc_point centre, const struct jc_star *a, const struct jc_star *b)
{
    const int64_t to_a = jc_distance_sq(centre, a->at), to_b = jc_distance_sq(centre, b->at);

    return to_a != to_b ? to_a < to_b : a->id64 < b->id64;
}

/* The nearest that lies beyond `last`, which may be NULL. */
static const struct jc_star *next_nearest(const struct jc_near_query *query,
                                          const struct jc_star *last)
{
    const struct jc_star *best = NULL;

    FOR_EACH_VISIBLE (system) {
        const struct jc_star *star = &system->star;

        if ((query->classes >> jc_star_undisputed(star).star_class & 1) != 0 &&
            jc_distance_sq(query->centre, star->at) <= jc_radius_sq(query->radius_ly) &&
            (last == NULL || is_nearer(query->centre, last, star)) &&
            (best == NULL || is_nearer(query->centre, star, best)))
            best = star;
    }
    return best;
}

static void test_near_equals_brute_force(void **state)
{
    struct jc_system found[LIMIT];
    uint64_t seed = SEED;
    struct jc_error err;
    size_t count;

    (void)state;
    for (size_t i = 0; i < QUERIES; i++) {
        const uint64_t classes[] = {JC_ANY_CLASS, 1u << JC_CLASS_NEUTRON, jc_random(&seed)};
        struct jc_near_query query = {test_awkward_point(&seed), 0, classes[i % 3], 1 + i % LIMIT};
        const struct jc_star *star = NULL;

        query.radius_ly = any_radius(&seed);
        assert_ok(jc_view_near(views[i / LIMIT % 2], &query, found, &count, &err));
        for (size_t rank = 0; rank < count; rank++) {
            star = next_nearest(&query, star);
            assert_true(star != NULL && jc_star_equal(star, &found[rank].star));
        }
        assert_true(count == query.limit || next_nearest(&query, star) == NULL);
    }
}

static void test_any_fuel_turns_true_at_the_nearest_fuel(void **state)
{
    uint64_t seed = SEED;
    struct jc_error err;
    bool any;

    (void)state;
    for (uint32_t query = 0; query < 3 * QUERIES; query++) {
        const struct jc_point centre = test_awkward_point(&seed);
        const uint32_t max_ls = query % 3 * 1500;
        double nearest_ly = INFINITY;

        FOR_EACH_VISIBLE (system) {
            const struct jc_star star = jc_star_undisputed(&system->star);

            if (jc_star_has_fuel(&star, max_ls))
                nearest_ly = fmin(nearest_ly, jc_distance_ly(centre, star.at));
        }

        const double radii[] = {fmax(nearest_ly - 0.001, 0), nearest_ly + 0.001, any_radius(&seed)};
        for (size_t i = 0; i < JC_COUNT(radii); i++) {
            assert_ok(jc_view_any_fuel(views[query % 2], centre, radii[i], max_ls, &any, &err));
            assert_int_equal(any, radii[i] >= nearest_ly);
        }
    }
}

/* `extra` is 1 to compare the NUL too, and so the whole name. */
static size_t count_named(const char *text, size_t extra)
{
    size_t count = 0;

    FOR_EACH_VISIBLE (system)
        count += strncasecmp(names[system - truth], text, strlen(text) + extra) == 0;
    return count;
}

static void check_matches(const char *text, size_t extra, const struct jc_matches *matches)
{
    char name[JC_NAME_BUFFER];

    if (matches->count != JC_MIN(count_named(text, extra), LIMIT))
        fail_msg("%zu matches of \"%s\"", matches->count, text);
    for (size_t i = 0; i < matches->count; i++) {
        jc_name_spell(&matches->systems[i].name, matches->systems[i].star.id64, name);
        assert_int_equal(strncasecmp(name, text, strlen(text) + extra), 0);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(matches->systems[i].star.id64, matches->systems[j].star.id64);
    }
}

static void test_names_are_found_with_the_exact_case_first(void **state)
{
    struct jc_system found[LIMIT];
    struct jc_error err;

    (void)state;
    for (size_t i = SYSTEMS - 3 * QUERIES; i < SYSTEMS; i++) {
        struct jc_matches matches = {found, 0, LIMIT};

        assert_ok(jc_view_named(views[i % 2], names[i], &matches, &err));
        check_matches(names[i], 1, &matches);
        if ((truth[i].star.flags & JC_REMOVED) == 0)
            assert_true(jc_star_name_rank(&found[0].star) < jc_star_name_rank(&truth[i].star) ||
                        jc_system_has_name(&found[0], names[i]));
    }
}

static void test_completions_are_whole_and_ignore_compaction(void **state)
{
    struct jc_system found[2][LIMIT];
    uint64_t seed = SEED;
    struct jc_error err;

    (void)state;
    for (size_t i = SYSTEMS - 2 * QUERIES; i < SYSTEMS; i++) {
        struct jc_matches matches[] = {{found[0], 0, LIMIT}, {found[1], 0, LIMIT}};
        const uint32_t length = 1 + jc_random_below(&seed, (uint32_t)strlen(names[i]));
        char prefix[JC_NAME_BUFFER] = "";

        memcpy(prefix, names[i], length);
        for (size_t v = 0; v < VIEWS; v++) {
            assert_ok(jc_view_complete(views[v], prefix, &matches[v], &err));
            check_matches(prefix, 0, &matches[v]);
        }
        for (size_t rank = 0; rank < matches[0].count; rank++)
            assert_true(jc_system_equal(&found[0][rank], &found[1][rank]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_system_comes_back_exactly),
        cmocka_unit_test(test_boxes_equal_brute_force),
        cmocka_unit_test(test_cards_equal_brute_force),
        cmocka_unit_test(test_near_equals_brute_force),
        cmocka_unit_test(test_any_fuel_turns_true_at_the_nearest_fuel),
        cmocka_unit_test(test_names_are_found_with_the_exact_case_first),
        cmocka_unit_test(test_completions_are_whole_and_ignore_compaction),
    };

    return cmocka_run_group_tests(tests, make_views, unpin_views);
}
