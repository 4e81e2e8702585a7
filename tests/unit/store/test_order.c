#include "base/random.h"
#include "index/key.h"
#include "store/order.h"
#include "support/check.h"

static void test_an_order_gives_back_its_address_and_bounds_its_keys(void **state)
{
    uint64_t seed = 1, straddlers = 0;

    (void)state;
    for (int i = 0; i < 200000; i++) {
        const uint64_t id64 = jc_mix(seed++) >> (64 - JC_ID64_BITS), order = jc_order_of(id64);
        const struct jc_box box = jc_id64_box(id64);
        const uint64_t floor = jc_order_floor(order), district = UINT64_C(1) << 24;

        assert_int_equal(jc_order_id64(order), id64);
        assert_true(order < UINT64_C(1) << 60);
        if (jc_key(box.low) / district == jc_key(box.high) / district)
            assert_int_equal(floor, jc_key(box.low) / district * district);
        else
            assert_int_equal(floor, 0);
        straddlers += floor == 0;
    }
    assert_in_range(straddlers, 1, 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_order_gives_back_its_address_and_bounds_its_keys),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
