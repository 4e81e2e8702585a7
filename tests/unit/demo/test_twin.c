#include <string.h>

#include "base/digest.h"
#include "demo/twin.h"
#include "support/check.h"

static void assert_digest_begins(struct jc_twin_options options, const char *expected)
{
    char name[JC_DIGEST_NAME_BUFFER], *bytes;
    struct jc_error err;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);

    assert_ok(jc_twin_write(&options, out, &err));
    assert_int_equal(fclose(out), 0);

    const struct jc_digest digest = jc_digest_of(bytes, size);
    jc_digest_name(&digest, "", name);
    free(bytes);
    name[strlen(expected)] = '\0';
    assert_string_equal(name, expected);
}

/* Benchmarks and their baselines are comparable only while these hold. */
static void test_the_same_flags_give_the_same_bytes(void **state)
{
    (void)state;
    assert_digest_begins(
        (struct jc_twin_options){1, 0.02, {-300, 300, -100, 100, -300, 300}, false},
        "95ba858df2c12c38");
    assert_digest_begins(
        (struct jc_twin_options){7, 0.5, {-9700, -9400, -1000, -800, 19700, 19900}, false},
        "9e66db9ff7c9232c");
    assert_digest_begins((struct jc_twin_options){1, 1, {-1300, -900, -300, 0, 65000, 65400}, true},
                         "a6ae676abeb8c497");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_same_flags_give_the_same_bytes)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
