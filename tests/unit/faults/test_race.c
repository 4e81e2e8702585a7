/* Generations swap while one thread commits and others plot. `make race` runs it under TSan. */
#include <stdatomic.h>
#include <unistd.h>

#include "base/thread.h"
#include "feed/inbox.h"
#include "store/compactor.h"
#include "store/ingest.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "wire/route.h"

enum { GENERATIONS = 60, PILOTS = 3 };

/* TSan does not know pthread_clockjoin_np(), and would miss every join made with it. This stands in
 * for glibc's, through a call that TSan does know. NOLINTNEXTLINE(*-parameter-name) */
int pthread_clockjoin_np(pthread_t thread, void **result, clockid_t clock,
                         const struct timespec *deadline)
{
    (void)clock, (void)deadline;
    return pthread_join(thread, result);
}

struct race {
    struct jc_store *store;
    struct jc_inbox inbox;
    atomic_bool over;
    atomic_uint routes, commits, faults;
};

static void *commit(void *context)
{
    struct race *race = context;
    struct jc_batch frames = {0};
    struct jc_spans heard;
    struct jc_report report;
    struct jc_error err;

    for (bool open = true; open;) {
        open = jc_inbox_take(&race->inbox, 1, &frames, &heard);
        for (size_t i = 0; i < frames.entries.count; i++) {
            memcpy(&report, jc_batch_record(&frames, i).bytes, sizeof report);
            race->faults +=
                jc_store_ingest(race->store, &report, 1, &(enum jc_merged){0}, &err) != JC_OK;
            race->commits++;
        }
    }
    jc_batch_release(&frames);
    return NULL;
}

/* Each change adds the next system of the row, so a view's cursor says just what it must hold. */
static bool is_sound(const struct jc_view *view)
{
    const struct jc_plot_limits limits = {.time_s = 60, .memory_bytes = 64 << 20, .threads = 2};
    const json_int_t count = (json_int_t)jc_view_cursor(view).number;
    json_t *request = json_pack("{ss so si}", "from", "Test 0", "to",
                                json_sprintf("Test %lld", count - 1), "range", 25);
    json_t *route = NULL;
    struct jc_error err;

    const bool sound = jc_wire_route(view, request, &limits, &route, &err) == JC_OK &&
                       json_integer_value(json_object_get(route, "jumps")) == count / 2 &&
                       jc_view_total(view).counts[JC_TALLY_SYSTEMS] == count;
    json_decref(route);
    json_decref(request);
    return sound;
}

static void *plot(void *context)
{
    struct race *race = context;
    struct jc_error err;

    while (!race->over) {
        struct jc_view *view;

        race->faults += jc_store_view(race->store, &view, &err) != JC_OK || !is_sound(view);
        race->routes++;
        jc_view_unpin(view);
    }
    return NULL;
}

static uint64_t generation_of(struct jc_store *store)
{
    struct jc_view *view;
    struct jc_error err;
    struct jc_head head;

    assert_ok(jc_store_current(store, &view, &head, &err));
    jc_view_unpin(view);
    return head.generation;
}

static void publish(struct race *race, uint32_t number)
{
    const struct jc_report report = life_report(number, JC_CLASS_K, 0);

    jc_inbox_put(&race->inbox, &report, sizeof report);
    while (race->commits <= number)
        usleep(1000);
}

static void test_views_stay_whole_while_generations_swap(void **state)
{
    struct jc_thread committer, pilots[PILOTS];
    struct jc_compactor *compactor;
    struct race race = {0};
    struct jc_error err;
    uint32_t number = 0;

    json_object_seed(0);
    jc_inbox_init(&race.inbox, 60);
    assert_ok(life_open(*state, JC_STORE_CREATE, &race.store, &err));
    assert_ok(jc_thread_start(&committer, commit, &race, &err));
    while (number < 2)
        publish(&race, number++);
    assert_ok(jc_compactor_start(race.store, 0.001, &compactor, &err));
    for (size_t i = 0; i < PILOTS; i++)
        assert_ok(jc_thread_start(&pilots[i], plot, &race, &err));
    while ((generation_of(race.store) < GENERATIONS || race.routes < GENERATIONS) &&
           race.faults == 0 && jc_compactor_fault(compactor).status == JC_OK)
        publish(&race, number++);

    race.over = true;
    jc_inbox_close(&race.inbox);
    jc_thread_join(&committer);
    for (size_t i = 0; i < PILOTS; i++)
        jc_thread_join(&pilots[i]);
    assert_int_equal(jc_compactor_fault(compactor).status, JC_OK);
    jc_compactor_stop(compactor);
    jc_store_close(race.store);
    jc_inbox_release(&race.inbox);
    print_message("%u routes and %u commits\n", race.routes, race.commits);
    assert_int_equal(race.faults, 0);
    assert_true(life_print(*state) != 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_views_stay_whole_while_generations_swap)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
