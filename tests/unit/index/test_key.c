#include "base/random.h"
#include "index/key.h"
#include "support/awkward.h"
#include "support/check.h"

static bool is_inside(uint64_t key, uint64_t low, uint64_t high)
{
    for (unsigned axis = 0; axis < 3; axis++)
        if (jc_morton_gather(key >> axis) < jc_morton_gather(low >> axis) ||
            jc_morton_gather(key >> axis) > jc_morton_gather(high >> axis))
            return false;
    return true;
}

static void test_bigmin_is_right_for_every_key_of_every_small_box(void **state)
{
    (void)state;
    for (uint64_t low = 0; low < 512; low++) {
        for (uint64_t high = low; high < 512; high++) {
            if (!is_inside(low, low, high))
                continue;
            for (uint64_t key = high + 1, next = high; key-- > low;) {
                next = is_inside(key, low, high) ? key : next;
                if (jc_key_next_in_box(key, low, high) != next)
                    fail_msg("key %lu in the box from %lu to %lu", key, low, high);
            }
        }
    }
}

static void test_a_point_lies_in_the_cubes_that_its_key_names(void **state)
{
    uint64_t seed = 1;

    (void)state;
    for (int i = 0; i < 10000; i++) {
        const struct jc_point at = test_awkward_point(&seed);

        for (unsigned shift = 0; shift <= JC_KEY_BITS; shift += 3)
            assert_true(jc_box_holds(jc_key_box(jc_key(at) >> shift, shift), at));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bigmin_is_right_for_every_key_of_every_small_box),
        cmocka_unit_test(test_a_point_lies_in_the_cubes_that_its_key_names),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
