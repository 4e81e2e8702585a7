/* The Nth call fails, for every N: once, and then for good. The sanitizers watch for leaks. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/parse.h"
#include "events/envelope.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/heard.h"
#include "support/life.h"
#include "support/listing.h"
#include "support/saboteur.h"
#include "wire/lookup.h"
#include "wire/route.h"

struct trial {
    unsigned act;
    uint64_t before, after;
};

/* What the process that met the fault goes on to show, or 0 if it must start again. */
static uint64_t print_in_hand(struct jc_store *store)
{
    struct jc_error err;
    uint64_t print = 0;

    if (store != NULL && life_print_of(store, &print, &err) != JC_OK)
        assert_non_null(strstr(err.text, "MDB_PANIC"));
    return print;
}

static bool fail_once(const struct trial *trial, struct sabotage plan)
{
    struct jc_error err = {""};
    struct jc_store *store;

    saboteur_arm(plan);
    enum jc_status status = life_open("trial", JC_STORE_CREATE, &store, &err);
    if (status == JC_OK)
        status = life_act_on(store, trial->act, &err);
    const bool struck = saboteur_disarm();
    const uint64_t shown = print_in_hand(store);
    jc_store_close(store);

    const uint64_t left = life_print("trial");
    if (left != (status == JC_OK ? trial->after : trial->before) || (shown != 0 && shown != left) ||
        (status != JC_OK && (!struck || err.text[0] == '\0')))
        fail_msg("%s, call %u: status %d, \"%s\"", life_act_name(trial->act), plan.nth, status,
                 err.text);

    /* What a failure leaves behind stays for the next try, unless that would skip its calls. */
    if (status == JC_OK || trial->act == 0 || plan.kinds & CALLS_WRITING)
        test_folder_copy("before", "trial");
    return struck;
}

static void fail_every_call(const char *folder, unsigned kinds)
{
    unsigned trials = 0;
    struct jc_error err;

    assert_int_equal(chdir(folder), 0);
    assert_int_equal(mkdir("before", 0777), 0);
    for (unsigned act = 0; act < LIFE_ACTS; act++) {
        test_folder_copy("before", "after");
        test_folder_copy("before", "trial");
        assert_ok(life_act("after", act, &err));

        const struct trial trial = {act, life_print("before"), life_print("after")};
        for (int lasting = 0; lasting < 2; lasting++)
            for (unsigned nth = 1; fail_once(&trial, (struct sabotage){kinds, nth, lasting, NULL});
                 nth++)
                trials++;
        test_folder_copy("after", "before");
    }
    print_message("%u trials\n", trials);
    assert_true(trials > 100);
}

static void test_any_write_or_open_may_fail(void **state)
{
    fail_every_call(*state, CALLS_WRITING | CALLS_OPENING);
}

static void test_any_allocation_may_fail(void **state)
{
    fail_every_call(*state, CALLS_ALLOCATING);
}

static void test_any_call_to_lmdb_may_fail(void **state)
{
    fail_every_call(*state, CALLS_TO_LMDB);
}

static enum jc_status plot(const struct jc_view *view, const json_t *request, json_t **reply,
                           struct jc_error *err)
{
    const struct jc_plot_limits limits = {.time_s = 60, .memory_bytes = 64 << 20, .threads = 1};
    const enum jc_status status = jc_wire_route(view, request, &limits, reply, err);

    json_object_del(*reply, "plan_ms");
    return status;
}

static void starve(const struct jc_view *view, jc_wire_lookup *answer, const char *text)
{
    json_t *question = json_loads(text, 0, NULL), *right = NULL;
    struct jc_error err;
    unsigned nth = 0;

    assert_ok(answer(view, question, &right, &err));
    for (bool struck = true; struck;) {
        json_t *reply = NULL;

        saboteur_arm((struct sabotage){.kinds = CALLS_ALLOCATING, .nth = ++nth});
        const enum jc_status status = answer(view, question, &reply, &err);
        struck = saboteur_disarm();
        if (status == JC_OK ? !json_equal(reply, right) : status != JC_E_NOMEM)
            fail_msg("%s, allocation %u: status %d, %s", text, nth, status,
                     status == JC_OK ? json_dumps(reply, 0) : err.text);
        json_decref(reply);
    }
    assert_true(nth > 10);
    json_decref(question);
    json_decref(right);
}

static void test_an_answer_is_right_or_out_of_memory(void **state)
{
    struct jc_store *store;
    struct jc_view *view;
    struct jc_error err;

    for (unsigned act = 0; act < 2; act++)
        assert_ok(life_act(*state, act, &err));
    assert_ok(life_open(*state, JC_STORE_READ, &store, &err));
    assert_ok(jc_store_view(store, &view, &err));
    starve(view, test_find_systems, "{\"prefix\": \"test 2\"}");
    starve(view, jc_wire_near, "{\"system\": \"Test 4\", \"limit\": \"2\"}");
    starve(view, plot, "{\"from\": \"Test 1\", \"to\": \"Test 12\", \"range\": 25}");
    jc_view_unpin(view);
    jc_store_close(store);
}

/* The feed tries again after a failure, but what it rejects is lost. */
static void test_a_message_is_never_rejected_for_want_of_memory(void **state)
{
    static struct test_heard heard;
    const struct jc_sink sink = test_sink(&heard);
    struct jc_error err;
    unsigned nth = 0;

    (void)state;
    for (bool struck = true; struck;) {
        heard = (struct test_heard){0};
        saboteur_arm((struct sabotage){.kinds = CALLS_ALLOCATING, .nth = ++nth});
        const enum jc_status status =
            jc_envelope_read(LIFE_MESSAGE, strlen(LIFE_MESSAGE), JC_FROM_FEED, &sink, 0, &err);
        struck = saboteur_disarm();
        if (status == JC_OK ? heard.accepted != 1 : status != JC_E_NOMEM)
            fail_msg("allocation %u: status %d, %s", nth, status, jc_reject_name(heard.reason));
    }
    assert_true(nth > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_any_write_or_open_may_fail),
        test_in_folder(test_any_allocation_may_fail),
        test_in_folder(test_any_call_to_lmdb_may_fail),
        test_in_folder(test_an_answer_is_right_or_out_of_memory),
        cmocka_unit_test(test_a_message_is_never_rejected_for_want_of_memory),
    };

    json_set_alloc_funcs(malloc, free); /* This program's malloc() is the saboteur's. */
    jc_json_prepare();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
