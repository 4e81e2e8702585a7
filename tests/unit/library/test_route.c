/* The library's route call, in a program that has given jansson an allocator of its own. */
#include <jansson.h>

#include "jetcone/jetcone.h"
#include "store/store.h"
#include "support/check.h"
#include "support/folder.h"

static unsigned allocations, failing;

static void *allocate(size_t size)
{
    return ++allocations == failing ? NULL : malloc(size);
}

/* Left to itself, jansson blames the text, or drops a letter of a name. */
static void test_a_request_is_never_misread_for_want_of_memory(void **state)
{
    static const char REQUEST[] = "{\"from\": \"A name that outgrows the buffers of the parser\", "
                                  "\"to\": \"Sol\", \"range\": 50}";
    struct jetcone_error outcome;
    struct jetcone_store *store;
    struct jetcone_view *view;
    struct jc_store *created;
    struct jc_error err;
    unsigned starved = 0;

    assert_ok(jc_store_open(*state, JC_STORE_CREATE, &created, &err));
    jc_store_close(created);
    assert_int_equal(jetcone_open(*state, &store, &outcome), JETCONE_OK);
    assert_int_equal(jetcone_pin(store, &view, &outcome), JETCONE_OK);
    do {
        char *reply;

        allocations = 0;
        failing++;
        assert_int_not_equal(jetcone_route(view, REQUEST, NULL, &reply, &outcome), JETCONE_OK);
        free(reply);
        if (strcmp(outcome.code, "out_of_memory") == 0)
            starved++;
        else
            assert_says(outcome.message, "A name that outgrows the buffers of the parser");
    } while (allocations >= failing);
    assert_true(starved > 10);
    jetcone_unpin(view);
    jetcone_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_request_is_never_misread_for_want_of_memory),
    };

    json_set_alloc_funcs(allocate, free);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
