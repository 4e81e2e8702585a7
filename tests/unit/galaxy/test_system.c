#include "galaxy/permit.h"
#include "support/check.h"
#include "support/galaxy.h"

static unsigned class_of(const char *text)
{
    return jc_class_parse(text, strlen(text));
}

static void test_every_class_is_known_by_code_and_by_name(void **state)
{
    (void)state;
    for (unsigned c = JC_CLASS_O; c < JC_CLASS_COUNT; c++) {
        const char *code = jc_class_code(c);

        assert_int_equal(class_of(code), c);
        assert_int_equal(class_of(jc_class_name(c)), c);
        assert_int_equal(jc_class_is_dwarf(c), code[0] == 'D');
        assert_int_equal(jc_class_is_scoopable(c),
                         strchr("OBAFGKM", code[0]) && (code[1] == '\0' || code[1] == '_'));
    }
}

static void test_a_class_is_matched_whole_in_any_case(void **state)
{
    (void)state;
    assert_int_equal(class_of("n"), JC_CLASS_NEUTRON);
    assert_int_equal(class_of("neutron star"), JC_CLASS_NEUTRON);
    assert_string_equal(jc_class_code(class_of("AEBE")), "AeBe");
    assert_int_equal(class_of("Metal-rich body"), JC_CLASS_UNKNOWN);
    assert_int_equal(class_of("K "), JC_CLASS_UNKNOWN);
    assert_int_equal(class_of(""), JC_CLASS_UNKNOWN);
}

static void test_companions_are_rounded_up_and_the_nearest_kept(void **state)
{
    uint32_t ls[JC_COMPANIONS] = {0};

    (void)state;
    jc_companions_add(ls, JC_CLASS_K, 2000);
    jc_companions_add(ls, JC_CLASS_M, 1499.2);
    jc_companions_add(ls, JC_CLASS_G, 1500.1);
    jc_companions_add(ls, JC_CLASS_NEUTRON, 0);
    jc_companions_add(ls, JC_CLASS_L, 5);
    jc_companions_add(ls, JC_CLASS_FIRST_DWARF, -1);
    jc_companions_add(ls, JC_CLASS_FIRST_DWARF, NAN);
    jc_companions_add(ls, JC_CLASS_FIRST_DWARF, 1e30);
    assert_int_equal(ls[JC_COMPANION_SCOOP], 1500);
    assert_int_equal(ls[JC_COMPANION_NEUTRON], 1);
    assert_int_equal(ls[JC_COMPANION_DWARF], 0);
}

static void test_a_packed_system_comes_back_whole_or_not_at_all(void **state)
{
    struct jc_system system = test_system(7, (struct jc_point){-5, 77, 2000000}, JC_CLASS_L), back;
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];

    (void)state;
    system.star.flags = JC_WEAK_NAME | JC_PERMIT;
    system.star.companion_ls[JC_COMPANION_DWARF] = JC_COMPANION_MAX_LS;

    const size_t size = jc_system_pack(&system, bytes);
    assert_int_equal(jc_system_unpack(bytes, size, &back), size);
    assert_true(jc_system_equal(&back, &system));
    for (size_t cut = 0; cut < size; cut++)
        assert_int_equal(jc_system_unpack(bytes, cut, &back), 0);
}

static void test_permits_come_from_the_lists_or_the_record(void **state)
{
    struct jc_star star = test_system(1, (struct jc_point){0}, JC_CLASS_G).star;

    (void)state;
    assert_false(jc_permit_needed(&star));
    for (size_t i = 0; i < JC_LOCKED_SYSTEM_COUNT; i++)
        assert_true(jc_permit_needed(&(struct jc_star){.id64 = JC_LOCKED_SYSTEMS[i].id64}));
    for (size_t i = 0; i < JC_LOCKED_REGION_COUNT; i++) {
        star.at = JC_LOCKED_REGIONS[i].centre;
        assert_true(jc_permit_needed(&star) && !jc_permit_locks_system(&star));
    }
    star.flags |= JC_PERMIT;
    assert_true(jc_permit_locks_system(&star));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_class_is_known_by_code_and_by_name),
        cmocka_unit_test(test_a_class_is_matched_whole_in_any_case),
        cmocka_unit_test(test_companions_are_rounded_up_and_the_nearest_kept),
        cmocka_unit_test(test_a_packed_system_comes_back_whole_or_not_at_all),
        cmocka_unit_test(test_permits_come_from_the_lists_or_the_record),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
