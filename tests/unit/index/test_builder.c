/* A generation that many changes have made is compared with one built afresh. */
#include "base/random.h"
#include "index/builder.h"
#include "index/verify.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/folder.h"

enum { SYSTEMS = 6000 };

static struct jc_system systems[SYSTEMS];

static struct jc_generation *finish(struct jc_builder *builder)
{
    struct jc_generation *generation;
    struct jc_error err;

    assert_ok(jc_builder_finish(builder, NULL, &generation, &err));
    jc_builder_close(builder);
    return generation;
}

/* Takes the first `count` systems, `stride` apart, which must share no factor with it. */
static struct jc_generation *build_afresh(const char *dir, size_t count, size_t stride)
{
    struct jc_builder *builder;
    struct jc_error err;

    assert_ok(jc_builder_open(jc_generation_empty(), dir, &builder, &err));
    for (size_t i = 0; i < count; i++)
        assert_ok(jc_builder_change(builder, NULL, &systems[i * stride % count], &err));
    return finish(builder);
}

/* Changes about one in `rarity` of the first `count` systems, and adds the next `added`. */
static void advance(struct jc_generation **generation, const char *dir, uint64_t *seed,
                    size_t count, uint32_t rarity, size_t added)
{
    struct jc_builder *builder;
    struct jc_error err;

    assert_ok(jc_builder_open(*generation, dir, &builder, &err));
    for (size_t i = 0; i < count; i++) {
        const struct jc_star before = systems[i].star;

        if (jc_random_below(seed, rarity) == 0) {
            test_awkward_change(seed, &systems[i]);
            assert_ok(jc_builder_change(builder, &before, &systems[i], &err));
        }
    }
    for (size_t i = count; i < count + added; i++)
        assert_ok(jc_builder_change(builder, NULL, &systems[i], &err));

    struct jc_generation *next = finish(builder);
    jc_generation_unpin(*generation);
    *generation = next;
}

static void assert_same_pages(const struct jc_table *a, const struct jc_table *b)
{
    struct jc_table_cursor in_a = {0}, in_b = {0};
    struct jc_error err;

    assert_ok(jc_table_seek(&in_a, a, 0, NULL, &err));
    assert_ok(jc_table_seek(&in_b, b, 0, NULL, &err));
    while (!jc_table_at_end(&in_a) && !jc_table_at_end(&in_b)) {
        const struct jc_page *page = jc_table_page(&in_a, &err);

        assert_memory_equal(page, jc_table_page(&in_b, &err), page->size);
        assert_ok(jc_table_step(&in_a, &err));
        assert_ok(jc_table_step(&in_b, &err));
    }
    assert_true(jc_table_at_end(&in_a) && jc_table_at_end(&in_b));
}

static void assert_same_systems(const struct jc_table *a, const struct jc_table *b)
{
    struct jc_table_reader in_a, in_b;
    struct jc_error err;

    assert_ok(jc_table_read_from(&in_a, a, NULL, &err));
    assert_ok(jc_table_read_from(&in_b, b, NULL, &err));
    while (in_a.has_item && in_b.has_item) {
        assert_true(jc_system_equal((void *)&in_a.item, (void *)&in_b.item));
        assert_ok(jc_table_read_next(&in_a, &err));
        assert_ok(jc_table_read_next(&in_b, &err));
    }
    assert_false(in_a.has_item || in_b.has_item);
}

static void test_incremental_agg250_equals_a_rebuild_byte_for_byte(void **state)
{
    struct jc_generation *generation = jc_generation_pin(jc_generation_empty());
    uint64_t seed = 7;
    struct jc_error err;

    test_awkward_systems(&seed, systems, SYSTEMS);
    for (size_t round = 0, count = 0; count < SYSTEMS; round++) {
        const size_t added = JC_MIN(round % 3 == 0 ? 1500u : 3u, SYSTEMS - count);

        advance(&generation, *state, &seed, count, round % 2 == 0 ? 2 : 200, added);
        count += added;
        assert_ok(jc_generation_verify(generation, *state, NULL, &err));

        struct jc_generation *fresh = build_afresh(*state, count, 1);
        assert_same_systems(&generation->tables[JC_TABLE_SYSTEMS],
                            &fresh->tables[JC_TABLE_SYSTEMS]);
        for (unsigned id = JC_TABLE_CARDS; id < JC_TABLES; id++)
            assert_same_pages(&generation->tables[id], &fresh->tables[id]);
        jc_generation_unpin(fresh);
    }
    jc_generation_unpin(generation);
}

static void test_the_same_systems_in_any_order_give_the_same_bytes(void **state)
{
    uint64_t seed = 8;

    test_awkward_systems(&seed, systems, SYSTEMS);
    struct jc_generation *first = build_afresh(*state, SYSTEMS, 1);
    struct jc_generation *second = build_afresh(*state, SYSTEMS, 1237);
    assert_true(jc_digest_equal(&first->digest, &second->digest));
    jc_generation_unpin(first);
    jc_generation_unpin(second);
}

static void test_many_small_compactions_leave_few_packs_and_little_waste(void **state)
{
    uint64_t seed = 9, size = 0, live = 0;
    struct jc_error err;

    test_awkward_systems(&seed, systems, SYSTEMS);
    struct jc_generation *generation = build_afresh(*state, SYSTEMS, 1);
    for (int round = 0; round < 120; round++)
        advance(&generation, *state, &seed, SYSTEMS, 3000, 0);
    assert_ok(jc_generation_verify(generation, *state, NULL, &err));

    for (uint32_t i = 0; i < generation->pack_count; i++) {
        size += generation->entries[i].size;
        live += generation->entries[i].live_bytes;
    }
    assert_in_range(generation->pack_count, 1, 40);
    assert_in_range(size, live, live * 3 / 2);
    jc_generation_unpin(generation);
}

static void test_verify_notices_a_change_that_lied_about_the_old_record(void **state)
{
    struct jc_builder *builder;
    uint64_t seed = 10;
    struct jc_error err;

    test_awkward_systems(&seed, systems, 50);
    struct jc_generation *base = build_afresh(*state, 50, 1);
    assert_ok(jc_builder_open(base, *state, &builder, &err));
    assert_ok(jc_builder_change(builder, NULL, &systems[0], &err));

    struct jc_generation *wrong = finish(builder);
    assert_int_equal(jc_generation_verify(wrong, *state, NULL, &err), JC_E_CORRUPT);
    assert_non_null(strstr(err.text, "agg250"));
    jc_generation_unpin(wrong);
    jc_generation_unpin(base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_incremental_agg250_equals_a_rebuild_byte_for_byte),
        test_in_folder(test_the_same_systems_in_any_order_give_the_same_bytes),
        test_in_folder(test_many_small_compactions_leave_few_packs_and_little_waste),
        test_in_folder(test_verify_notices_a_change_that_lied_about_the_old_record),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
