/* Death at every write, sync and change of name: by SIGKILL, which keeps the page cache, and by a
 * power cut, which does not. */
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "store/compact.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/life.h"
#include "support/power.h"
#include "support/saboteur.h"

static const char *const CUTS[] = {"all-lost", "some-lost"};
static uint64_t cut_seed;

static void die(void)
{
    raise(SIGKILL);
}

static void cut_power_and_die(void)
{
    power_cut(CUTS[0], 0);
    power_cut(CUTS[1], cut_seed);
    die();
}

/* Returns whether the act reached that step. If not, the power fails just after it has ended. */
static bool act_until(const char *folder, unsigned act, unsigned step, void (*end)(void))
{
    int ending;

    const pid_t child = fork();
    if (child == 0) {
        struct jc_error err;

        power_watch(folder);
        saboteur_arm((struct sabotage){CALLS_WRITING, step, .instead = end});
        const enum jc_status status = life_act(folder, act, &err);
        saboteur_disarm();
        if (status != JC_OK)
            print_error("%s\n", err.text);
        else if (end == cut_power_and_die)
            power_cut(CUTS[0], 0);
        _exit(status != JC_OK);
    }
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(ending == 0 || (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL));
    return ending != 0;
}

static void assert_recovers(const char *folder, unsigned act, uint64_t after)
{
    struct jc_error err;

    assert_ok(life_act(folder, act, &err));
    assert_int_equal(life_print(folder), after);
    jc_dir_remove(folder);
}

/* Another process has the store open, as a server would, so the dead one's locks stay behind. */
static bool crash_at(unsigned act, unsigned step, uint64_t before, uint64_t after)
{
    struct jc_store *bystander = NULL;
    uint64_t seen = before;
    struct jc_error err;

    test_folder_copy("before", "killed");
    if (act > 0)
        assert_ok(life_open("killed", JC_STORE_WRITE, &bystander, &err));
    cut_seed = act * 1000 + step;
    const bool died = act_until("killed", act, step, cut_power_and_die);
    if (act > 0) {
        jc_store_sweep(bystander);
        assert_ok(life_print_of(bystander, &seen, &err));
    }
    jc_store_close(bystander);

    const uint64_t left = life_print("killed");
    assert_true(left == after || (died && left == before && seen == before));
    for (size_t i = 0; i < (died ? JC_COUNT(CUTS) : 1); i++) {
        assert_int_equal(life_print(CUTS[i]), left);
        assert_recovers(CUTS[i], act, after);
    }

    /* Recovery is only the next act, so it dies too, at steps that spread over all of its own. */
    act_until("killed", act, step * 7 % 23 + 1, die);
    const uint64_t left_again = life_print("killed");
    assert_true(left_again == left || left_again == after);
    assert_recovers("killed", act, after);
    return died;
}

static void test_no_crash_loses_what_was_visible_or_shows_half_an_act(void **state)
{
    struct jc_error err;

    assert_int_equal(chdir(*state), 0);
    assert_int_equal(mkdir("before", 0777), 0);
    for (unsigned act = 0; act < LIFE_ACTS; act++) {
        test_folder_copy("before", "after");
        assert_ok(life_act("after", act, &err));

        const uint64_t before = life_print("before"), after = life_print("after");
        unsigned step = 1;
        while (crash_at(act, step, before, after))
            step++;
        print_message("%s: died at each of %u steps\n", life_act_name(act), step - 1);
        assert_true(step > 4);
        test_folder_copy("after", "before");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_no_crash_loses_what_was_visible_or_shows_half_an_act),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
